package dev.graft.format.json;

import dev.graft.error.DataException;
import dev.graft.format.bytes.ByteSource;
import dev.graft.format.bytes.LineScanner;
import dev.graft.text.Origin;
import dev.graft.text.Printable;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Spacing;
import dev.graft.text.Standoff;
import dev.graft.text.Standoff.Event;
import dev.graft.text.Standoff.Stretch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads span files: a sentence a line, as its text and the offsets of its propositions. */
public final class SpanReader implements Supplier<@Nullable Standoff> {
  private final ByteSource source;
  private final LineScanner lines;

  private SpanReader(ByteSource source) {
    this.source = source;
    lines = new LineScanner(source);
  }

  /** Returns the interface, so that callers can be verified without loading Jackson. */
  public static Supplier<@Nullable Standoff> of(ByteSource source) {
    return new SpanReader(source);
  }

  @Override
  public @Nullable Standoff get() {
    while (lines.nextNonBlank()) {
      try {
        return standoff(JsonObject.of(lines, source));
      } catch (DataException e) {
        source.faults().report(e);
      }
    }
    return null;
  }

  private Standoff standoff(JsonObject json) {
    String text = json.string("text");
    if (text == null || text.chars().allMatch(Spacing::isBlank)) {
      throw json.error("text is missing or empty");
    }
    json.oneLine("text", text.replaceAll("[\r\n]", " "));
    int length = text.codePointCount(0, text.length());
    List<Event> events = new ArrayList<>();
    for (JsonObject item : json.list("propositions", JsonObject.class)) {
      String roleset = item.cell("roleset");
      if (!item.has("arguments")) {
        throw item.error("arguments is missing; a predicate that has none takes an empty list");
      }
      List<Stretch> arguments =
          item.list("arguments", JsonObject.class).stream()
              .map(argument -> stretch(argument, argument.requiredCell("role"), length))
              .toList();
      String label = roleset.equals(Sentence.BLANK) ? Proposition.UNKNOWN : roleset;
      events.add(new Event(stretch(item, label, length), arguments));
    }
    String id = json.name("id");
    return new Standoff(
        id == null || id.isBlank() ? "s" + lines.number() : json.oneLine("id", id.strip()),
        text,
        true,
        events,
        List.of(),
        new Origin(source.name(), lines.number()));
  }

  private Stretch stretch(JsonObject json, String label, int length) {
    int start = (int) json.integer("start", 0, length - 1);
    int end = (int) json.integer("end", start + 1, length);
    if (label.equals(Sentence.BLANK)) {
      throw json.error(Printable.quote(label) + " is no role; leave the argument out");
    }
    // No column format holds a label with a space.
    return new Stretch(label.replace(' ', '_'), start, end, lines.number());
  }
}
