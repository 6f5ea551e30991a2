package dev.graft.workbench.draft;

import static dev.graft.text.Proposition.UNKNOWN;
import static dev.graft.text.Sentence.BLANK;

import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Column;
import dev.graft.text.Misc;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import dev.graft.workbench.draft.Draft.Field;
import dev.graft.workbench.draft.Draft.Frame;
import dev.graft.workbench.draft.Draft.Role;
import dev.graft.workbench.draft.Draft.Token;
import dev.graft.workbench.draft.Draft.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the annotator has fixed in a draft, as a sentence: to parse around, or to learn from. */
public final class Answers {
  /** The key in MISC at a word that is known to be no predicate, where others are not known. */
  public static final String NO_PREDICATE = "Predicate";

  private Answers() {}

  /** The tokens with their fixed tags and arcs. Everything else is unknown. */
  static Sentence constraints(Draft draft) {
    List<MultiwordToken> tokens = new ArrayList<>();
    for (int id = 1; id <= draft.words().size(); id++) {
      Token token = draft.word(id).token();
      if (token != null) {
        tokens.add(new MultiwordToken(id, id + token.words() - 1, token.form(), token.misc()));
      }
    }
    return Sentence.of(draft.words().stream().map(Word::form).toArray(String[]::new))
        .column(Column.MISC, draft.words().stream().map(Word::misc).toArray(String[]::new))
        .column(Column.LEMMA, fixed(draft, Field.LEMMA))
        .column(Column.UPOS, fixed(draft, Field.UPOS))
        .column(Column.XPOS, fixed(draft, Field.XPOS))
        .column(Column.FEATS, fixed(draft, Field.FEATS))
        .column(Column.DEPREL, fixed(draft, Field.DEPREL))
        .heads(
            draft.words().stream()
                .mapToInt(
                    word -> word.fixed().contains(Field.HEAD) ? word.head() : Sentence.NO_HEAD)
                .toArray())
        .multiwordTokens(tokens)
        .build();
  }

  private static String[] fixed(Draft draft, Field field) {
    return draft.words().stream()
        .map(word -> word.fixed().contains(field) ? word.get(field) : BLANK)
        .toArray(String[]::new);
  }

  /** A frame's fixed roleset and roles. The others are {@code ?}. */
  static Proposition constraints(Frame frame, int size) {
    List<Argument> arguments = new ArrayList<>();
    for (int id = 1; id <= size; id++) {
      Role role = frame.role(id);
      if (role != null && role.fixed() && !role.role().equals(BLANK)) {
        arguments.add(new Argument(id, role.role()));
      } else if (role == null ? !frame.closed() : !role.fixed()) {
        arguments.add(new Argument(id, UNKNOWN));
      }
    }
    return new Proposition(frame.word(), frame.fixed() ? frame.roleset() : UNKNOWN, arguments);
  }

  /** Whether the annotator has said anything that makes this word a predicate. */
  static boolean isVouchedFor(Draft draft, Frame frame) {
    return frame.fixed()
        || draft.word(frame.word()).fixed().contains(Field.PREDICATE)
        || frame.roles().stream().anyMatch(Role::fixed);
  }

  /**
   * What may be learnt from a draft: its fixed values, and no prediction.
   *
   * @param original the sentence that gives the comments
   * @param whole whether the annotator has accepted all of it, and so the tokens too
   */
  public static Sentence annotation(Draft draft, Sentence original, boolean whole) {
    int size = draft.words().size();
    List<Proposition> propositions =
        draft.frames().stream()
            .filter(frame -> isVouchedFor(draft, frame))
            .sorted(Comparator.comparingInt(Frame::word))
            .map(frame -> constraints(frame, size))
            .toList();
    boolean allPredicates =
        IntStream.rangeClosed(1, size)
            .allMatch(id -> draft.word(id).fixed().contains(Field.PREDICATE));
    String[] misc = new String[size];
    for (int id = 1; id <= size; id++) {
      Word word = draft.word(id);
      boolean denied = !allPredicates && word.isFixed(Field.PREDICATE) && draft.frame(id) == null;
      misc[id - 1] = denied ? Misc.with(word.misc(), NO_PREDICATE, "No") : word.misc();
    }
    Sentence bare =
        constraints(draft).toBuilder()
            .column(Column.MISC, misc)
            .comments(original.comments())
            .dropComment("text")
            .dropComment(Unchecked.COMMENT)
            .propositions(allPredicates || !propositions.isEmpty() ? propositions : null)
            .build();
    Sentence sentence = bare.toBuilder().comment("text", bare.text()).build();
    return whole || draft.retokenized()
        ? sentence
        : Unchecked.mark(sentence, List.of(StageKind.TOKENIZE));
  }

  /** Whether the annotator has confirmed or corrected anything. */
  public static boolean hasAny(Draft draft) {
    return draft.retokenized()
        || draft.frames().stream().anyMatch(frame -> isVouchedFor(draft, frame))
        || draft.words().stream().anyMatch(word -> !word.fixed().isEmpty());
  }

  /** Whether a sentence has checked annotation beyond its tokens. */
  public static boolean hasAny(Sentence sentence) {
    List<StageKind> unchecked = Unchecked.stages(sentence);
    return (!sentence.propositions().isEmpty() && !unchecked.contains(StageKind.SRL))
        || Stream.of(StageKind.TAG, StageKind.PARSE)
            .anyMatch(kind -> !unchecked.contains(kind) && kind.learner().hasLabels(sentence));
  }

  /** Whether a sentence has a whole, checked tree, and no role that is still unknown. */
  public static boolean isWhole(Sentence sentence) {
    List<StageKind> unchecked = Unchecked.stages(sentence);
    return !unchecked.contains(StageKind.PARSE)
        && !unchecked.contains(StageKind.SRL)
        && IntStream.rangeClosed(1, sentence.size())
            .allMatch(
                id -> sentence.head(id) != Sentence.NO_HEAD && sentence.has(Column.DEPREL, id))
        && sentence.propositions().stream().allMatch(Drafts::isClosed);
  }
}
