package dev.graft.format;

import static dev.graft.text.Printable.quote;

import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import dev.graft.format.bytes.LineScanner;
import dev.graft.text.Origin;
import dev.graft.text.Roles;
import dev.graft.text.Standoff;
import dev.graft.text.Standoff.Event;
import dev.graft.text.Standoff.Stretch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * Reads brat's standoff format: an {@code .ann} file and the {@code .txt} beside it. An event's
 * trigger is a predicate, and so is the first argument of a relation, whose type is then the role.
 */
final class BratReader {
  private record Line(long number, String id, List<String> fields, String quoted) {}

  /** A text-bound annotation, which has several fragments if it is discontinuous. */
  private record Entity(List<Stretch> fragments, String quoted) {}

  private final Source source;
  private final List<Line> lines = new ArrayList<>();
  private final Map<String, Entity> entities = new LinkedHashMap<>();

  /** The id of each event's trigger. */
  private final Map<String, String> triggers = new HashMap<>();

  private final Map<String, Set<Stretch>> arguments = new LinkedHashMap<>();
  private final Set<String> used = new LinkedHashSet<>();

  private BratReader(Source source) {
    this.source = source;
  }

  static Standoff read(Input input, Source source) {
    Path file = input.path();
    if (file == null) {
      throw new GraftException(
          source.name() + ": brat's annotation needs the .txt file beside it, so name the file");
    }
    String stem = String.valueOf(file.getFileName()).replaceFirst("(?i)\\.\\w+(\\.gz)?$", "");
    Input beside = Input.of(file.resolveSibling(stem + ".txt")).withCharset(input.charset);
    try (Source text = beside.withFormat(Format.TEXT).decode()) {
      return new BratReader(source).read(stem, IOUtils.toString(text.reader()));
    } catch (IOException e) {
      throw source.failure(e);
    }
  }

  private Standoff read(String id, String saved) {
    for (LineScanner scanner = new LineScanner(source); scanner.nextNonBlank(); ) {
      String[] cells = scanner.text().split("\t", 3);
      if (cells.length > 1 && cells[0].matches("[TERAMN#*]\\S*")) {
        List<String> fields = List.of(cells[1].strip().split("[ ;]+", -1));
        lines.add(new Line(scanner.number(), cells[0], fields, cells.length > 2 ? cells[2] : ""));
      } else {
        source.faults().report(scanner.error("a line of brat starts with an id and a tab"));
      }
    }
    each('T', this::entity);
    // An editor may since have changed the line ends, and brat counts a byte order mark.
    String unix = saved.replace("\r\n", "\n");
    String text =
        Collections.min(
            List.of(saved, unix, unix.replace("\n", "\r\n"), " " + saved),
            Comparator.comparingInt(candidate -> misquoted(candidate).size()));
    for (Entity entity : misquoted(text)) {
      String cause = "%s.txt does not have %s at these offsets".formatted(id, quote(entity.quoted));
      source.faults().report(error(entity.fragments.get(0).line(), cause));
      entities.replaceAll((key, own) -> own.equals(entity) ? new Entity(List.of(), "") : own);
    }
    each('E', line -> triggers.put(line.id, pair(line, 0)[1]));
    each('E', this::event);
    each('R', line -> link(line, pair(line, 1)[1], line.fields.get(0), pair(line, 2)[1]));
    List<Event> events = new ArrayList<>();
    arguments.forEach(
        (trigger, own) ->
            fragments(trigger).limit(1).forEach(at -> events.add(new Event(at, List.copyOf(own)))));
    List<Stretch> unattached =
        entities.keySet().stream()
            .filter(key -> !used.contains(key))
            .flatMap(key -> fragments(key).limit(1))
            .toList();
    return new Standoff(id, text, false, events, unattached, new Origin(source.name(), 1));
  }

  private void each(char kind, Consumer<Line> reader) {
    for (Line line : lines) {
      try {
        if (line.id.charAt(0) == kind) {
          reader.accept(line);
        }
      } catch (DataException e) {
        source.faults().report(e);
      }
    }
  }

  private void entity(Line line) {
    List<Stretch> fragments = new ArrayList<>();
    if (!String.join(" ", line.fields).matches("\\S+(?: \\d{1,9} \\d{1,9})++")) {
      throw error(line.number, "a span needs a type, a start and an end, as in 'Party 0 9'");
    }
    for (int i = 1; i < line.fields.size(); i += 2) {
      int start = Integer.parseInt(line.fields.get(i));
      int end = Integer.parseInt(line.fields.get(i + 1));
      if (end <= start) {
        throw error(line.number, "the span must end after its start");
      }
      fragments.add(new Stretch(line.fields.get(0), start, end, line.number));
    }
    if (entities.putIfAbsent(line.id, new Entity(fragments, line.quoted)) != null) {
      throw error(line.number, "the id " + quote(line.id) + " is used twice");
    }
  }

  /** The entities whose offsets do not give the words that they quote. */
  private List<Entity> misquoted(String text) {
    int[] letters = text.codePoints().toArray();
    List<Entity> wrong = new ArrayList<>();
    for (Entity entity : entities.values()) {
      if (entity.fragments.stream().anyMatch(part -> part.end() > letters.length)) {
        wrong.add(entity);
        continue;
      }
      String found =
          entity.fragments.stream()
              .map(part -> new String(letters, part.start(), part.end() - part.start()))
              .collect(Collectors.joining(" "));
      if (!entity.quoted.isEmpty() && !spaced(found).equals(spaced(entity.quoted))) {
        wrong.add(entity);
      }
    }
    return wrong;
  }

  private static String spaced(String text) {
    return text.replaceAll("[\\h\\v]+", " ").strip();
  }

  private void event(Line line) {
    String trigger = resolve(line, pair(line, 0)[1]);
    arguments.computeIfAbsent(trigger, first -> new LinkedHashSet<>());
    for (int i = 1; i < line.fields.size(); i++) {
      String[] pair = pair(line, i);
      // brat numbers a role that comes again: Theme, Theme2.
      String bare = pair[0].replaceFirst("\\d+$", "");
      boolean again = line.fields.stream().skip(1).anyMatch(other -> other.startsWith(bare + ":"));
      link(line, trigger, again ? bare : pair[0], pair[1]);
    }
  }

  private void link(Line line, String predicate, String name, String argument) {
    String upper = name.toUpperCase(Locale.ROOT);
    String role = Roles.spelling(upper) == null ? name : upper;
    List<Stretch> parts = fragments(resolve(line, argument)).toList();
    Set<Stretch> own =
        arguments.computeIfAbsent(resolve(line, predicate), first -> new LinkedHashSet<>());
    for (int i = 0; i < parts.size(); i++) {
      Stretch part = parts.get(i);
      own.add(new Stretch(i == 0 ? role : "C-" + role, part.start(), part.end(), part.line()));
    }
  }

  /** The id of an entity, which for an event is its trigger. */
  private String resolve(Line line, String id) {
    String entity = triggers.getOrDefault(id, id);
    if (!entities.containsKey(entity)) {
      throw error(line.number, "there is no span " + quote(entity));
    }
    used.add(entity);
    return entity;
  }

  private Stream<Stretch> fragments(String id) {
    return Stream.ofNullable(entities.get(id)).flatMap(entity -> entity.fragments.stream());
  }

  private String[] pair(Line line, int index) {
    String field = index < line.fields.size() ? line.fields.get(index) : "";
    int colon = field.lastIndexOf(':');
    if (colon < 1) {
      throw error(line.number, "expected a name and an id, as in 'Agent:T1', not " + quote(field));
    }
    return new String[] {field.substring(0, colon), field.substring(colon + 1)};
  }

  private DataException error(long line, String cause) {
    return new DataException(source.name(), line, cause);
  }
}
