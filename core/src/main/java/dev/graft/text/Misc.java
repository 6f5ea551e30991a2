package dev.graft.text;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The {@code Key=value|Key=value} lists of the MISC column. */
public final class Misc {
  private Misc() {}

  public static @Nullable String get(String misc, String key) {
    if (misc.length() <= key.length()) {
      return null;
    }
    for (int at = misc.indexOf(key); at >= 0; at = misc.indexOf(key, at + 1)) {
      int equals = at + key.length();
      if ((at == 0 || misc.charAt(at - 1) == '|') && misc.startsWith("=", equals)) {
        int end = misc.indexOf('|', equals);
        return misc.substring(equals + 1, end < 0 ? misc.length() : end);
      }
    }
    return null;
  }

  /** The list with this entry at its end, in place of any other with that key. */
  public static String with(String misc, String key, String value) {
    String rest = without(misc, key);
    return (rest.equals(Sentence.BLANK) ? "" : rest + "|") + key + "=" + value;
  }

  public static String without(String misc, String key) {
    if (get(misc, key) == null) {
      return misc;
    }
    StringJoiner rest = new StringJoiner("|").setEmptyValue(Sentence.BLANK);
    for (String entry : misc.split("\\|", -1)) {
      if (!entry.startsWith(key + "=")) {
        rest.add(entry);
      }
    }
    return rest.toString();
  }

  /** Whether white space follows the token that has this list. */
  public static boolean spaceAfter(String misc) {
    return !"No".equals(get(misc, "SpaceAfter"));
  }
}
