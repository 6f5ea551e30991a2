package dev.graft.workbench.draft;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.workbench.draft.Draft.Word;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Splits and joins sentences. Corrections survive, but for arcs and roles that cross a split. */
public final class Boundaries {
  private Boundaries() {}

  /** The words before {@code at}, and the rest. */
  public static List<Draft> split(Draft draft, int at) {
    int size = draft.words().size();
    require(at > 1 && at <= size, "a sentence can be split only between two of its words");
    require(
        draft.tokenStart(at) == 0 || draft.tokenStart(at) == at,
        "a sentence cannot be split inside a token");
    return List.of(moved(draft, 1, at - 1, 0), moved(draft, at, size, 1 - at).withCorrections(0));
  }

  public static Draft join(Draft first, Draft second) {
    int size = first.words().size();
    Draft.checkSize(size + second.words().size());
    Draft left = moved(first, 1, size, 0);
    Draft right = moved(second, 1, second.words().size(), size);
    return new Draft(
        both(left.words(), right.words()),
        both(left.frames(), right.frames()),
        left.corrections() + right.corrections(),
        true,
        both(left.marks(), right.marks()),
        Set.copyOf(both(left.missing(), right.missing())));
  }

  /** The words {@code from} to {@code to}, which start and end with a token. */
  public static Draft part(Draft draft, int from, int to) {
    return moved(draft, from, to, 1 - from);
  }

  private static <T> List<T> both(Collection<T> first, Collection<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /**
   * The words {@code from} to {@code to} with their ids shifted, and the root left to the parser.
   */
  private static Draft moved(Draft draft, int from, int to, int shift) {
    List<Word> words =
        draft.words().subList(from - 1, to).stream()
            .map(word -> word.head() == 0 ? word.detached() : word)
            .toList();
    return draft.renumbered(words, id -> id >= from && id <= to ? id + shift : 0);
  }
}
