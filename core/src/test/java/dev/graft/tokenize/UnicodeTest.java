package dev.graft.tokenize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.text.MultiwordToken;
import dev.graft.text.NormalForm;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Any text comes through whole, as valid CoNLL-U. The regex library says what is visible. */
class UnicodeTest {
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\p{Z}\\p{Cc}\\p{Cf}&&[^\u0600-\u0605\u06dd\u070f\u08e2]]");
  private static final Pattern ROW =
      Pattern.compile("\\d+(-\\d+)?\t[^\\p{Z}\\p{Cc}]+(\t[^\\p{Z}\\p{Cc}]+){8}");
  private static final Pattern COMMENT =
      Pattern.compile(
          "# newpar|# (newdoc id|sent_id|text) = [^\\p{Cc}\\p{Z}]+( [^\\p{Cc}\\p{Z}]+)*");

  private static final String[] AWKWARD =
      (" | | |\n|\r\n|\r|\n\n|\t|\u00a0|\u2028|\u2029|\u0085|\u200b|\u200d|\u00ad|\ufeff|\u0301"
              + "|\u0600|\u202e|\0|_|#|=|\\|.|. The|,|(|)|n't|’s|'S|İ|ß|ǅ|—|😀|🇮|🏽|𝐀|中|1|www.|x://")
          .split("\\|");

  private static String randomText(Random random) {
    StringBuilder text = new StringBuilder("a");
    for (int left = random.nextInt(40); left > 0; left--) {
      if (random.nextBoolean()) {
        text.append(AWKWARD[random.nextInt(AWKWARD.length)]);
      } else {
        int c = random.nextInt(new int[] {0x80, 0x3000, 0x20000, 0x110000}[random.nextInt(4)]);
        text.appendCodePoint(Character.getType(c) == Character.SURROGATE ? '?' : c);
      }
    }
    return text.substring(text.length() > 1 && text.charAt(1) != 0xfeff ? 1 : 0);
  }

  private static String visible(CharSequence text) {
    return INVISIBLE.matcher(text).replaceAll("");
  }

  @ParameterizedTest
  @EnumSource(names = {"TEXT", "LINES", "TOKENS"})
  void noVisibleCharacterIsLostOrChanged(Format format) {
    Random random = new Random(format.ordinal());
    for (int trial = 0; trial < 400; trial++) {
      String text = randomText(random);
      int[] codePoints = text.codePoints().toArray();
      List<Sentence> sentences = Texts.tokenize(Texts.TOKENIZER, text, format);
      StringBuilder all = new StringBuilder();
      for (Sentence sentence : sentences) {
        for (MultiwordToken token : Tokens.of(sentence)) {
          int start = (int) sentence.start(token.first());
          int end = (int) sentence.end(token.last());
          String written = NormalForm.written(token.form(), token.misc());
          assertThat(written).isEqualTo(new String(codePoints, start, end - start));
          assertThat(visible(token.form())).as(text).isNotEmpty();
          StringBuilder words = new StringBuilder();
          for (int id = token.first(); id <= token.last(); id++) {
            words.append(sentence.form(id));
          }
          assertThat(words.toString()).isEqualTo(token.form());
          all.append(written);
        }
      }
      assertThat(visible(all)).isEqualTo(visible(text));
      checkConllu(sentences);
    }
  }

  private static void checkConllu(List<Sentence> sentences) {
    String conllu = Corpus.toString(sentences, Format.CONLLU);
    assertThat(conllu.split("\n"))
        .allMatch(
            line ->
                line.isEmpty() || ROW.matcher(line).matches() || COMMENT.matcher(line).matches());
    List<Sentence> read = Corpus.read(Input.of("out.conllu", conllu));
    assertThat(Corpus.toString(read, Format.CONLLU)).isEqualTo(conllu);
    assertThat(read).extracting(sentence -> sentence.comment("sent_id")).doesNotHaveDuplicates();
    for (Sentence sentence : read) {
      assertThat(sentence.text())
          .isEqualTo(sentence.toBuilder().dropComment("text").build().text());
    }
  }
}
