package dev.graft.tokenize;

import dev.graft.text.Column;
import dev.graft.text.Misc;
import dev.graft.text.MultiwordToken;
import dev.graft.text.NormalForm;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Puts a sentence's words into the normal form, and takes them out of it again. */
public final class PlainWords {
  private PlainWords() {}

  /** Whether a sentence could have another normal form: a quick test, which needs no model. */
  public static boolean mayDiffer(Sentence sentence) {
    int run = 0;
    boolean lower = false;
    for (int id = 1; id <= sentence.size(); id++) {
      String form = sentence.form(id);
      for (int at = 0; at < form.length(); at++) {
        char c = form.charAt(at);
        if ((c >= 'a' && c <= 'z') || Character.isLowerCase(c)) {
          lower = true;
          run = 0;
        } else if (Character.isUpperCase(c) && ++run > Truecaser.FEWEST_CAPITALS) {
          return true;
        }
      }
      if (!NormalForm.isPlain(form) || isNote(sentence, id)) {
        return true;
      }
    }
    return !lower && run > 1;
  }

  private static boolean isNote(Sentence sentence, int id) {
    return Misc.get(sentence.get(Column.MISC, id), NormalForm.NOTE_MARK) != null;
  }

  /** A note's mark becomes a full stop, which no stage takes for part of an argument. */
  static Sentence of(Sentence sentence, UnaryOperator<String> respell) {
    StringBuilder text = new StringBuilder();
    int[] bounds = new int[2 * sentence.size()];
    boolean same = true;
    for (MultiwordToken token : Tokens.of(sentence)) {
      // "della" is "di la", but "don't" is "do" and "n't" without a gap.
      int length = 0;
      for (int id = token.first(); id <= token.last(); id++) {
        length += sentence.form(id).length();
      }
      boolean slices = length == token.form().length();
      for (int id = token.first(); id <= token.last(); id++) {
        bounds[2 * id - 2] = text.length();
        String letters = NormalForm.letters(sentence.form(id));
        text.append(isNote(sentence, id) ? "." : letters.isEmpty() ? sentence.form(id) : letters);
        bounds[2 * id - 1] = text.length();
        same &= !isNote(sentence, id) && letters.equals(sentence.form(id));
        text.append((id < token.last() ? !slices : Misc.spaceAfter(token.misc())) ? " " : "");
      }
    }
    String joined = text.toString();
    String plain = respell.apply(joined);
    if (same && plain.equals(joined)) {
      return sentence;
    }
    String[] forms = new String[sentence.size()];
    Arrays.setAll(forms, i -> plain.substring(bounds[2 * i], bounds[2 * i + 1]));
    return Arrays.equals(forms, sentence.column(Column.FORM))
        ? sentence
        : withForms(sentence, forms).build();
  }

  /** What the stages made of a sentence's normal form, with the words as they were given. */
  public static Sentence restored(Sentence given, Sentence annotated) {
    if (given.agrees(annotated, Column.FORM)) {
      return annotated;
    }
    Sentence.Builder restored = withForms(annotated, given.column(Column.FORM));
    String[] lemmas = annotated.column(Column.LEMMA);
    for (int id = 1; id <= lemmas.length; id++) {
      if (isNote(given, id) && lemmas[id - 1].equals(".") && !given.has(Column.LEMMA, id)) {
        lemmas[id - 1] = given.form(id);
        restored.column(Column.LEMMA, lemmas);
      }
    }
    return restored.build();
  }

  /** They are the same words, so their vectors and the file's own columns stay. */
  private static Sentence.Builder withForms(Sentence sentence, String[] forms) {
    return sentence.toBuilder()
        .column(Column.FORM, forms)
        .vectors(sentence.vectors())
        .extraColumns(sentence.extraColumns());
  }
}
