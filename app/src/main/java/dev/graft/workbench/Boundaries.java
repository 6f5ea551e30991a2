package dev.graft.workbench;

import static dev.graft.workbench.Refusals.require;

import dev.graft.text.Sentence;
import dev.graft.workbench.Draft.Field;
import dev.graft.workbench.Draft.Frame;
import dev.graft.workbench.Draft.Role;
import dev.graft.workbench.Draft.Word;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Splits and joins sentences. Corrections survive, but for arcs and roles that cross a split. */
final class Boundaries {
  private Boundaries() {}

  /** The words before {@code at}, and the rest. */
  static List<Draft> split(Draft draft, int at) {
    int size = draft.words().size();
    require(at > 1 && at <= size, "a sentence can be split only between two of its words");
    for (int id = 1; id < at; id++) {
      Draft.Token token = draft.word(id).token();
      require(
          token == null || id + token.words() <= at, "a sentence cannot be split inside a token");
    }
    return List.of(moved(draft, 1, at - 1, 0), moved(draft, at, size, 1 - at));
  }

  static Draft join(Draft first, Draft second) {
    int size = first.words().size();
    Draft left = moved(first, 1, size, 0);
    Draft right = moved(second, 1, second.words().size(), size);
    Draft joined =
        new Draft(
            Stream.concat(left.words().stream(), right.words().stream()).toList(),
            Stream.concat(left.frames().stream(), right.frames().stream()).toList(),
            first.corrections() + second.corrections(),
            true);
    joined.check();
    return joined;
  }

  /**
   * The words {@code from} to {@code to} with their ids shifted, and the root left to the parser.
   */
  private static Draft moved(Draft draft, int from, int to, int shift) {
    List<Word> words = new ArrayList<>();
    for (Word word : draft.words().subList(from - 1, to)) {
      if (word.head() >= from && word.head() <= to) {
        words.add(word.withArc(word.head() + shift, word.deprel(), word.fixed()));
      } else {
        Set<Field> fixed = new HashSet<>(word.fixed());
        fixed.removeAll(Set.of(Field.HEAD, Field.DEPREL));
        words.add(word.withArc(Sentence.NO_HEAD, Sentence.BLANK, fixed));
      }
    }
    List<Frame> frames = new ArrayList<>();
    for (Frame f : draft.frames()) {
      if (f.word() >= from && f.word() <= to) {
        List<Role> roles =
            f.roles().stream()
                .filter(r -> r.word() >= from && r.word() <= to)
                .map(r -> new Role(r.word() + shift, r.role(), r.meaning(), r.fixed(), r.asked()))
                .toList();
        frames.add(
            new Frame(
                f.word() + shift,
                f.roleset(),
                f.meaning(),
                f.fixed(),
                f.asked(),
                f.closed(),
                roles));
      }
    }
    return new Draft(words, frames, from == 1 ? draft.corrections() : 0, true);
  }
}
