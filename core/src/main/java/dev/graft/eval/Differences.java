package dev.graft.eval;

import dev.graft.text.Column;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Consumer;

/** Lists where two annotations of one text differ, a line for each decision. */
public final class Differences {
  private Differences() {}

  /** Sentences whose words or breaks differ get one line, and their labels are not compared. */
  public static void list(
      Iterator<Sentence> first, Iterator<Sentence> second, Consumer<String> out) {
    while (first.hasNext() && second.hasNext()) {
      Sentence one = first.next();
      Sentence other = second.next();
      if (Arrays.equals(one.column(Column.FORM), other.column(Column.FORM))) {
        for (Judgement own : Judgement.of(one, other)) {
          if (own.differs()) {
            String word = Printable.quote(one.form(own.word()));
            String cause = "%s, %s: %s | %s".formatted(word, own.kind(), own.first(), own.second());
            out.accept(one.error(own.word(), Printable.of(cause)).getMessage());
          }
        }
      } else {
        catchUp(one, first, other, second);
        out.accept(one.error(0, "the words or the sentence breaks differ").getMessage());
      }
    }
    Iterator<Sentence> longer = first.hasNext() ? first : second;
    if (longer.hasNext()) {
      throw longer.next().error(0, "the other file ends before this sentence");
    }
  }

  /** Reads on in both until they end a sentence at the same place. */
  private static void catchUp(
      Sentence one, Iterator<Sentence> first, Sentence other, Iterator<Sentence> second) {
    String left = letters(one);
    String right = letters(other);
    while (!left.equals(right)) {
      if (right.startsWith(left) && first.hasNext()) {
        left += letters(first.next());
      } else if (left.startsWith(right) && second.hasNext()) {
        right += letters(second.next());
      } else {
        throw one.error(
            0,
            "the text differs from that at " + other.origin().file() + ":" + other.origin().line());
      }
    }
  }

  private static String letters(Sentence sentence) {
    StringBuilder letters = new StringBuilder();
    Tokens.of(sentence).forEach(token -> letters.append(token.form().replaceAll("\\h", "")));
    return letters.toString();
  }
}
