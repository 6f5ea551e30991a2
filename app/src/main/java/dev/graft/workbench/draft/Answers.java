package dev.graft.workbench.draft;

import static dev.graft.text.Proposition.UNKNOWN;
import static dev.graft.text.Sentence.BLANK;

import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Marks;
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

  /** The comment that names who annotated a sentence. */
  public static final String ANNOTATOR = "annotator";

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

  /** A draft's words with the frames that the annotator has spoken for, and their spans. */
  static Sentence withRoles(Sentence words, Draft draft) {
    String[] misc = words.column(Column.MISC);
    List<Proposition> propositions = new ArrayList<>();
    for (Frame frame : draft.frames()) {
      if (isVouchedFor(draft, frame)) {
        propositions.add(constraints(frame, misc.length));
      }
      for (Role role : frame.roles()) {
        if (role.span() != null) {
          misc[role.word() - 1] = GivenSpans.with(misc[role.word() - 1], frame.word(), role.span());
        }
      }
      if (frame.polarity() != null) {
        String value =
            frame.polarity() == Draft.Polarity.NEGATED ? GivenSpans.NEGATED : GivenSpans.AFFIRMED;
        misc[frame.word() - 1] = Misc.with(misc[frame.word() - 1], GivenSpans.CONFIRMED, value);
      }
    }
    propositions.sort(Comparator.comparingInt(Proposition::predicate));
    return words.toBuilder().column(Column.MISC, misc).propositions(propositions).build();
  }

  /** A draft's tokens and fixed values, with another sentence's comments. */
  public static Sentence words(Draft draft, Sentence original) {
    Sentence bare =
        constraints(draft).toBuilder()
            .comments(original.comments())
            .dropComment("text")
            .dropComment(Unchecked.COMMENT)
            .build();
    return bare.toBuilder().comment("text", bare.text()).build();
  }

  /** Whether the annotator has changed a fact, and has yet to confirm it. */
  public static boolean isPending(Draft draft, int id) {
    Frame frame = draft.frame(id);
    return frame != null && frame.polarity() != null && frame.asked();
  }

  /** Whether the annotator has made a word a predicate or chosen its sense, and said no more. */
  public static boolean isAdded(Draft draft, int id) {
    Frame frame = draft.frame(id);
    return frame != null
        && (!frame.fixed() || frame.asked())
        && draft.word(id).isFixed(Field.PREDICATE)
        && frame.roles().stream().noneMatch(Role::fixed);
  }

  /** Whether annotation has a word's whole fact. */
  public static boolean settles(Sentence annotation, int id) {
    return !Unchecked.stages(annotation).contains(StageKind.SRL)
        && annotation.propositions().stream()
            .anyMatch(
                own ->
                    own.predicate() == id
                        && (GivenSpans.isConfirmed(annotation, id) || Drafts.isClosed(own)));
  }

  public static boolean isDenied(Sentence sentence, int id) {
    return Misc.get(sentence.get(Column.MISC, id), NO_PREDICATE) != null;
  }

  /** Whether a sentence has every predicate, and every role of each. */
  public static boolean hasAllRoles(Sentence sentence) {
    return sentence.hasRoles()
        && sentence.comment(Marks.PARTIAL) == null
        && sentence.propositions().stream().allMatch(Drafts::isClosed);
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
    Sentence labelled = withRoles(words(draft, original), draft);
    boolean allPredicates =
        IntStream.rangeClosed(1, size)
            .allMatch(id -> draft.word(id).fixed().contains(Field.PREDICATE));
    String[] misc = labelled.column(Column.MISC);
    for (int id = 1; id <= size; id++) {
      Word word = draft.word(id);
      boolean denied = !allPredicates && word.isFixed(Field.PREDICATE) && draft.frame(id) == null;
      misc[id - 1] = denied ? Misc.with(misc[id - 1], NO_PREDICATE, "No") : misc[id - 1];
    }
    Sentence.Builder answers =
        labelled.toBuilder().column(Column.MISC, misc).dropComment(Marks.PARTIAL);
    if (!allPredicates && labelled.propositions().isEmpty()) {
      answers.propositions(null);
    }
    if (!allPredicates
        && (!labelled.propositions().isEmpty() || GivenSpans.deniesPredicate(answers.build()))) {
      answers.comment(Marks.PARTIAL, Marks.SOME_PREDICATES);
    }
    Sentence sentence = Offsets.carried(answers.build(), List.of(original));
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
    boolean roles = !sentence.propositions().isEmpty() || GivenSpans.deniesPredicate(sentence);
    return (roles && !unchecked.contains(StageKind.SRL))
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
        && (!sentence.hasRoles() || hasAllRoles(sentence));
  }
}
