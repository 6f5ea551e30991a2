package dev.graft.check;

import static dev.graft.text.Printable.quote;

import dev.graft.learn.Hashing;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Column;
import dev.graft.text.Misspelling;
import dev.graft.text.Sentence;
import dev.graft.text.Spacing;
import dev.graft.text.Trees;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Warns of what Graft reads as it stands, but was probably not meant. */
final class Slips {
  /** U+FFFD, or UTF-8 that was once read as windows-1252, such as Ã© for é. */
  private static final Pattern GARBLED = Pattern.compile("\ufffd|Ã[\u00a1-\u00bf]|â€");

  /** Only so many ids and labels are remembered, so that memory stays bounded. */
  private static final int MAX_REMEMBERED = 1_000_000;

  private static final List<Column> LABELS = List.of(Column.UPOS, Column.XPOS, Column.DEPREL);

  private static final Map<String, String> SINGLE =
      Map.of("nsubj", "subject", "csubj", "subject", "obj", "object");
  private static final Pattern UNNAMED_FEATURES = Pattern.compile("conll[x0]");

  private final Problems problems;
  private final Long2LongOpenHashMap idLines = new Long2LongOpenHashMap();

  /** By the hash of a sentence's words and a stage: its line, and the checksum of its labels. */
  private final Long2LongOpenHashMap copies = new Long2LongOpenHashMap();

  private final Map<String, String> spellings = new HashMap<>();

  Slips(Problems problems) {
    this.problems = problems;
  }

  /** Finds the signs that a text was once decoded wrongly. */
  static Matcher garbled(String text) {
    return GARBLED.matcher(text);
  }

  static String garbledCause(String sample) {
    return quote(sample) + " is the mark of a wrong encoding; take the text again from its source";
  }

  void check(Sentence sentence) {
    checkId(sentence);
    checkCopies(sentence);
    checkDependents(sentence);
    checkMark(sentence);
    Misspelling wrong = Misspelling.of(sentence);
    if (wrong != null) {
      problems.warn(
          "the words differ from '# text'",
          sentence.error(wrong.id(), wrong + "; correct one of them"));
    }
    for (int id = 1; id <= sentence.size(); id++) {
      checkWord(sentence, id);
    }
    boolean parsed = false;
    for (int head : sentence.heads()) {
      parsed |= head != Sentence.NO_HEAD;
    }
    if (!parsed && !sentence.propositions().isEmpty()) {
      problems.warn(
          "predicates without a tree",
          sentence.error(
              0, "there are predicates but no heads; for train to learn the roles, add a tree"));
    }
  }

  private void checkId(Sentence sentence) {
    String id = sentence.comment("sent_id");
    if (id != null && idLines.size() < MAX_REMEMBERED) {
      long earlier = idLines.putIfAbsent(Hashing.of(id), sentence.origin().line());
      if (earlier > 0) {
        problems.warn(
            "a sent_id is used again",
            sentence.error(
                0,
                "the sentence at line %d has the same sent_id; Graft keeps them apart, but rename one for other tools"
                    .formatted(earlier)));
      }
    }
  }

  private void checkCopies(Sentence sentence) {
    long words = Hashing.of(String.join("\t", sentence.column(Column.FORM)));
    List<StageKind> unchecked = Unchecked.stages(sentence);
    for (StageKind kind : StageKind.values()) {
      if (copies.size() < MAX_REMEMBERED
          && !unchecked.contains(kind)
          && kind.learner().hasLabels(sentence)) {
        int labels = Unchecked.checksum(sentence, kind);
        long entry = (sentence.origin().line() << Integer.SIZE) | Integer.toUnsignedLong(labels);
        long earlier = copies.putIfAbsent(Hashing.mix(words, kind.ordinal()), entry);
        if (earlier != 0 && (int) earlier != labels) {
          problems.warn(
              "copies of a sentence have different labels",
              sentence.error(
                  0,
                  "the sentence at line %d has the same words but other %s; make the two agree"
                      .formatted(earlier >>> Integer.SIZE, kind.labels())));
        }
      }
    }
  }

  /** UD allows a word one subject, besides an outer one, and one object. */
  private void checkDependents(Sentence sentence) {
    Map<String, Integer> seen = new HashMap<>();
    for (int id = 1; id <= sentence.size(); id++) {
      String relation = sentence.get(Column.DEPREL, id);
      String function = SINGLE.get(Trees.baseRelation(relation));
      if (function != null && sentence.head(id) > 0 && !relation.endsWith(":outer")) {
        Integer first = seen.putIfAbsent(function + sentence.head(id), id);
        if (first != null) {
          problems.warn(
              "a word has two " + function + "s",
              sentence.error(
                  id,
                  "word %d already has the %s %s; give one of the two another head or relation"
                      .formatted(sentence.head(id), function, quote(sentence.form(first)))));
        }
      }
    }
  }

  private void checkMark(Sentence sentence) {
    if (Unchecked.hasOtherWords(sentence) && !Unchecked.stages(sentence).isEmpty()) {
      problems.warn(
          "a marked sentence has other words",
          sentence.error(
              0,
              "the words have changed, which hides whether the labels were corrected; once they are right, delete the '# unchecked' line"));
    }
  }

  private void checkWord(Sentence sentence, int id) {
    for (Column column : List.of(Column.FORM, Column.LEMMA)) {
      String text = sentence.get(column, id);
      if (text.chars().anyMatch(c -> Spacing.isSpace(c) && !Character.isSpaceChar(c))) {
        problems.warn(
            "an invisible character in a word",
            sentence.error(
                id, column + " " + quote(text) + " has an invisible character; remove it"));
      }
    }
    String features = sentence.get(Column.FEATS, id);
    // The shared tasks' features need no names.
    if (!UNNAMED_FEATURES.matcher(sentence.origin().format()).lookingAt()
        && sentence.has(Column.FEATS, id)
        && !Arrays.stream(features.split("\\|", -1))
            .allMatch(feature -> feature.indexOf('=') > 0)) {
      problems.warn(
          "a feature without a name",
          sentence.error(
              id,
              "FEATS "
                  + quote(features)
                  + " lacks a name or a value; write it as in Number=Plur|Person=3"));
    }
    if (garbled(sentence.form(id)).find()) {
      problems.warn("a wrong encoding", sentence.error(id, garbledCause(sentence.form(id))));
    }
    for (Column column : LABELS) {
      if (sentence.has(column, id)) {
        checkLabel(sentence, column, id);
      }
    }
    if (sentence.head(id) > 0 && sentence.get(Column.DEPREL, id).equals("root")) {
      problems.warn(
          "a root with a head",
          sentence.error(id, "DEPREL is root but HEAD is not 0; change one of them"));
    }
  }

  private void checkLabel(Sentence sentence, Column column, int id) {
    String label = sentence.get(column, id);
    if (label.codePoints().anyMatch(Spacing::isBlank)) {
      problems.warn(
          "a space in a label",
          sentence.error(
              id,
              column + " " + quote(label) + " has a space or an invisible character; remove it"));
    } else if (column != Column.XPOS && spellings.size() < MAX_REMEMBERED) {
      // Positional tag sets tell tags apart by case, so XPOS is left alone.
      String first = spellings.putIfAbsent(column + label.toLowerCase(Locale.ROOT), label);
      if (first != null && !first.equals(label)) {
        problems.warn(
            "a label in two spellings",
            sentence.error(
                id,
                "%s %s and the earlier %s count as two labels; spell them alike"
                    .formatted(column, quote(label), quote(first))));
      }
    }
  }
}
