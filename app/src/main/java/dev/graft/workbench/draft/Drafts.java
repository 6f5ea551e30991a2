package dev.graft.workbench.draft;

import static dev.graft.text.Proposition.UNKNOWN;
import static dev.graft.text.Sentence.BLANK;

import dev.graft.active.Question;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Marks;
import dev.graft.text.Misc;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import dev.graft.workbench.draft.Draft.Field;
import dev.graft.workbench.draft.Draft.Frame;
import dev.graft.workbench.draft.Draft.Polarity;
import dev.graft.workbench.draft.Draft.Role;
import dev.graft.workbench.draft.Draft.Token;
import dev.graft.workbench.draft.Draft.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes drafts: of what a model proposes, of imported annotation, and of what is accepted. */
public final class Drafts {
  static final Map<Field, Column> TAGS =
      Map.of(
          Field.LEMMA, Column.LEMMA,
          Field.UPOS, Column.UPOS,
          Field.XPOS, Column.XPOS,
          Field.FEATS, Column.FEATS);

  private Drafts() {}

  /** A model's annotation, with nothing fixed. */
  public static Draft proposed(Sentence predicted, List<Question> questions) {
    return of(predicted, mostDoubtful(questions, 2 + predicted.size() / 4), Set.of());
  }

  /** Marks on everything would point at nothing. A role's question brings its roleset's along. */
  private static List<Question> mostDoubtful(List<Question> questions, int count) {
    List<Question> worst =
        questions.stream().sorted(Comparator.comparing(q -> -q.doubt())).limit(count).toList();
    return questions.stream()
        .filter(
            q ->
                worst.contains(q)
                    || (q.isRoleset()
                        && worst.stream().anyMatch(w -> w.predicate() == q.predicate())))
        .toList();
  }

  /** Annotation made elsewhere: what it knows is fixed, unless it is marked as unchecked. */
  public static Draft given(Sentence sentence) {
    Set<StageKind> checked = EnumSet.allOf(StageKind.class);
    Unchecked.stages(sentence).forEach(checked::remove);
    Draft draft = of(sentence, List.of(), checked);
    Set<Field> missing = EnumSet.noneOf(Field.class);
    if (Answers.isWhole(sentence)) {
      missing.addAll(List.of(Field.values()));
      missing.removeIf(field -> draft.words().stream().allMatch(word -> word.isFixed(field)));
    }
    return new Draft(draft.words(), draft.frames(), 0, false, List.of(), missing);
  }

  private static Draft of(Sentence sentence, List<Question> questions, Set<StageKind> checked) {
    boolean wholeRoles = checked.contains(StageKind.SRL) && Answers.hasAllRoles(sentence);
    Token[] tokens = new Token[sentence.size() + 1];
    for (MultiwordToken token : sentence.multiwordTokens()) {
      tokens[token.first()] =
          new Token(token.form(), token.last() - token.first() + 1, token.misc());
    }
    Sentence plain =
        GivenSpans.drop(sentence.toBuilder())
            .dropMisc(Marks.ARC_CONFIDENCE)
            .dropMisc(Marks.ROLE_CONFIDENCE)
            .dropMisc(Answers.NO_PREDICATE)
            .build();
    List<Word> words = new ArrayList<>();
    for (int id = 1; id <= sentence.size(); id++) {
      Set<Field> fixed = known(sentence, id, checked);
      if (wholeRoles || Misc.get(sentence.get(Column.MISC, id), Answers.NO_PREDICATE) != null) {
        fixed.add(Field.PREDICATE);
      }
      words.add(
          new Word(
              sentence.form(id),
              sentence.get(Column.LEMMA, id),
              sentence.get(Column.UPOS, id),
              sentence.get(Column.XPOS, id),
              sentence.get(Column.FEATS, id),
              sentence.head(id),
              sentence.get(Column.DEPREL, id),
              plain.get(Column.MISC, id),
              tokens[id],
              fixed,
              isAsked(questions, 0, id)));
    }
    List<Frame> frames =
        sentence.propositions().stream()
            .map(p -> frame(p, sentence, questions, checked.contains(StageKind.SRL)))
            .toList();
    return new Draft(words, frames, 0, false, List.of(), Set.of());
  }

  private static Set<Field> known(Sentence sentence, int id, Set<StageKind> checked) {
    Set<Field> fixed = EnumSet.noneOf(Field.class);
    if (checked.contains(StageKind.TAG)) {
      TAGS.forEach(
          (field, column) -> {
            // A blank among other words' features says that this word has none.
            if (field == Field.FEATS ? sentence.has(column) : sentence.has(column, id)) {
              fixed.add(field);
            }
          });
    }
    if (checked.contains(StageKind.PARSE) && sentence.head(id) != Sentence.NO_HEAD) {
      fixed.add(Field.HEAD);
      if (sentence.has(Column.DEPREL, id)) {
        fixed.add(Field.DEPREL);
      }
    }
    return fixed;
  }

  private static Frame frame(
      Proposition proposition, Sentence sentence, List<Question> questions, boolean checked) {
    int size = sentence.size();
    int predicate = proposition.predicate();
    boolean closed = checked && isClosed(proposition);
    @Nullable Argument[] arguments = new Argument[size + 1];
    proposition.arguments().forEach(argument -> arguments[argument.word()] = argument);
    List<Role> roles = new ArrayList<>();
    for (int id = 1; id <= size; id++) {
      Argument argument = arguments[id];
      boolean asked = isAsked(questions, predicate, id);
      if (argument == null && (asked || (checked && !closed))) {
        roles.add(new Role(id, BLANK, "", checked, asked, null));
      } else if (argument != null && !argument.role().equals(UNKNOWN)) {
        Span span = checked ? GivenSpans.of(sentence, predicate, id) : null;
        roles.add(new Role(id, argument.role(), meaning(argument), checked, asked, span));
      }
    }
    return new Frame(
        predicate,
        proposition.roleset(),
        Objects.requireNonNullElse(proposition.meaning(), ""),
        checked && !proposition.roleset().equals(UNKNOWN),
        isAsked(questions, predicate, 0),
        closed,
        roles,
        !checked || !GivenSpans.isConfirmed(sentence, predicate)
            ? null
            : GivenSpans.isNegated(sentence, predicate) ? Polarity.NEGATED : Polarity.AFFIRMED);
  }

  private static String meaning(Argument argument) {
    String meaning = argument.meaning();
    return Objects.requireNonNullElse(
        meaning == null ? Roles.modifierMeaning(argument.role()) : meaning, "");
  }

  static boolean isClosed(Proposition proposition) {
    return proposition.arguments().stream().noneMatch(argument -> argument.role().equals(UNKNOWN));
  }

  private static boolean isAsked(List<Question> questions, int predicate, int word) {
    return questions.stream().anyMatch(q -> q.predicate() == predicate && q.word() == word);
  }

  /** The draft with every value fixed, but for what an import came without. */
  public static Draft accepted(Draft draft, boolean withRoles) {
    boolean roles = withRoles && !draft.missing().contains(Field.PREDICATE);
    Field[] fields =
        Stream.of(Field.values())
            .filter(field -> field == Field.PREDICATE ? roles : !draft.missing().contains(field))
            .toArray(Field[]::new);
    List<Word> words = draft.words().stream().map(word -> word.fixing(fields)).toList();
    List<Frame> frames = new ArrayList<>();
    for (Frame frame : draft.frames()) {
      List<Role> kept =
          frame.roles().stream().map(role -> role.with(role.role(), role.meaning(), true)).toList();
      frames.add(
          roles
              ? new Frame(
                  frame.word(),
                  frame.roleset(),
                  frame.meaning(),
                  true,
                  frame.asked() && frame.polarity() == null,
                  true,
                  kept,
                  frame.polarity())
              : frame);
    }
    return draft.with(words, frames);
  }
}
