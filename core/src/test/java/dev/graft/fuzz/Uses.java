package dev.graft.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.check.Check;
import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import dev.graft.eval.Evaluation;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Losses;
import dev.graft.format.Source;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.io.ByteArrayInputStream;
import java.util.List;

/** What the targets of the text readers ask of an input. */
final class Uses {
  private Uses() {}

  static Input input(String name, byte[] bytes) {
    return Input.of(name, new ByteArrayInputStream(bytes));
  }

  /** A refusal names the input, on one short line that cannot steer a terminal. */
  static void checkRefusal(GraftException e, String name) {
    assertThat(e.getMessage()).startsWith(name).hasSizeLessThan(1000).matches("\\P{Cc}+");
  }

  /** An input is refused, or its sentences can be written and scored; and check agrees. */
  static void sentences(String name, byte[] bytes) {
    boolean sound =
        Check.run(input(name, bytes), null, line -> assertThat(line).matches("\\P{Cc}*"));
    List<Sentence> sentences;
    try (Source source = input(name, bytes).decode()) {
      if (source.format().isRawText()) {
        return;
      }
      sentences = Corpus.read(source.sentences());
    } catch (GraftException e) {
      checkRefusal(e, name);
      assertThat(sound).as("check finds an error too").isFalse();
      return;
    }
    write(sentences);
    try {
      Evaluation.of(sentences, sentences);
      assertThat(sound).as("check finds no error either").isTrue();
    } catch (DataException e) {
      assertThat(sound).as("check finds an error too").isFalse();
      checkRefusal(e, name);
    }
  }

  /** Graft must be able to read what it wrote, and find the same words. */
  static void write(List<Sentence> sentences) {
    for (Format format : Format.values()) {
      if (format.isStandoff()) {
        continue;
      }
      sentences.forEach(new Losses(format)::add);
      String written = Corpus.toString(sentences, format);
      if (format == Format.CONLLU || format == Format.JSONL) {
        List<Sentence> read = Corpus.read(Input.of("written", written).withFormat(format));
        assertThat(words(read)).isEqualTo(words(sentences));
      }
    }
  }

  private static List<List<String>> words(List<Sentence> sentences) {
    return sentences.stream().map(sentence -> List.of(sentence.column(Column.FORM))).toList();
  }
}
