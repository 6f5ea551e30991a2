package dev.graft.check;

import dev.graft.text.Printable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** Writes the rows of a summary. */
record Facts(Consumer<String> out) {
  private static final int SHOWN = 12;

  void heading(String title) {
    out.accept("");
    out.accept(title);
  }

  void row(String name, String value) {
    out.accept("  %-22s %s".formatted(name, value));
  }

  static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** Such as "3 of 200 words (1.5%)". */
  static String share(long part, long whole, String things) {
    return number(part) + " of " + number(whole) + " " + things + " (" + percent(part, whole) + ")";
  }

  static String percent(long part, long whole) {
    return String.format(Locale.ROOT, "%.1f%%", 100.0 * part / Math.max(1, whole));
  }

  /** The first few entries, each with its count. */
  static String list(List<Map.Entry<String, Long>> entries) {
    StringJoiner list = new StringJoiner(", ");
    for (Map.Entry<String, Long> entry : entries.subList(0, Math.min(entries.size(), SHOWN))) {
      list.add(Printable.shortened(entry.getKey(), 40) + " " + number(entry.getValue()));
    }
    return entries.size() > SHOWN ? list + ", ..." : list.toString();
  }
}
