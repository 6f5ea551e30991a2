package dev.graft.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.error.GraftException;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.ParagraphReader;
import dev.graft.format.Samples;
import dev.graft.format.Source;
import dev.graft.stage.Training;
import dev.graft.text.MultiwordToken;
import dev.graft.text.NormalForm;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.text.Spacing;
import dev.graft.text.Tokens;
import dev.graft.tokenize.Tokenizer;
import dev.graft.tokenize.TokenizerLearner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Raw text through the tokenizer: each token is its slice, and only blanks lie between them. */
final class TextTarget implements Target {
  private static final List<Format> FORMATS = List.of(Format.TEXT, Format.LINES, Format.TOKENS);

  private static final List<Sentence> TREEBANK =
      Samples.read("in", (Samples.TREES + Samples.ROLES).repeat(3));
  static final Tokenizer TOKENIZER =
      new TokenizerLearner().train(TREEBANK, List.of(), Training.DEFAULT);

  @Override
  public List<byte[]> seeds() {
    return Stream.of(
            Corpus.toString(TREEBANK, Format.TEXT),
            "See Art. 12(3)(b),\r\nFig. 2 et al.\r\n\r\nIL-2 at https://x.example/a?b=c isn't.",
            "“Cafe\u0301” — 10\u00a0km 👩\u200d🔬 𝐀 中文。 \u0600١٢ so\u00adft… a@b.example")
        .map(text -> text.getBytes(UTF_8))
        .toList();
  }

  @Override
  public void run(byte[] input) {
    Format format = FORMATS.get(input.length % FORMATS.size());
    List<Sentence> sentences = new ArrayList<>();
    int[] text;
    try (Source whole = Uses.input("in", input).withFormat(format).decode();
        ParagraphReader reader =
            new ParagraphReader(Uses.input("in", input).withFormat(format).decode(), note -> {})) {
      for (Paragraph piece = reader.read(); piece != null; piece = reader.read()) {
        sentences.addAll(TOKENIZER.tokenize(piece));
      }
      text = IOUtils.toString(whole.reader()).codePoints().toArray();
    } catch (GraftException e) {
      Uses.checkRefusal(e, "in");
      return;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    checkSlices(text, sentences);
  }

  static void checkSlices(int[] text, List<Sentence> sentences) {
    int end = 0;
    for (Sentence sentence : sentences) {
      for (MultiwordToken token : Tokens.of(sentence)) {
        int start = (int) sentence.start(token.first());
        assertThat(new String(text, end, start - end).codePoints()).allMatch(Spacing::isBlank);
        end = (int) sentence.end(token.last());
        assertThat(NormalForm.written(token.form(), token.misc()))
            .isEqualTo(new String(text, start, end - start));
      }
    }
    assertThat(new String(text, end, text.length - end).codePoints()).allMatch(Spacing::isBlank);
    Uses.write(sentences);
  }
}
