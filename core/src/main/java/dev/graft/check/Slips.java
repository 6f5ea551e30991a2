package dev.graft.check;

import static dev.graft.text.Printable.quote;

import dev.graft.learn.Hashing;
import dev.graft.text.Column;
import dev.graft.text.Misspelling;
import dev.graft.text.Sentence;
import dev.graft.text.Spacing;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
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

  private final Problems problems;
  private final Long2LongOpenHashMap idLines = new Long2LongOpenHashMap();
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

  private void checkWord(Sentence sentence, int id) {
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
