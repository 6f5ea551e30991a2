package dev.graft.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.check.Check;
import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import dev.graft.eval.Evaluation;
import dev.graft.format.Annotation;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Losses;
import dev.graft.format.ParagraphReader;
import dev.graft.format.Source;
import dev.graft.text.Column;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.text.Standoff;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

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

  /** Raw text is refused, or its sentences can be written, with offsets that run forwards. */
  static void documents(String name, byte[] bytes) {
    List<Sentence> sentences = new ArrayList<>();
    try (Source source = input(name, bytes).decode()) {
      if (!source.format().isRawText()) {
        return;
      }
      ParagraphReader reader = new ParagraphReader(source, note -> {});
      for (Paragraph piece = reader.read(); piece != null; piece = reader.read()) {
        sentences.addAll(TextTarget.TOKENIZER.tokenize(piece));
      }
    } catch (GraftException e) {
      checkRefusal(e, name);
      // The readers word a failure of their libraries as damage, and must not hide their own so.
      assertThat(e.getSuppressed())
          .filteredOn(cause -> cause instanceof RuntimeException)
          .noneMatch(Uses::isOwn);
      return;
    }
    for (Sentence sentence : sentences) {
      for (int id = 1; id <= sentence.size(); id++) {
        assertThat(sentence.start(id)).isBetween(0L, sentence.end(id));
      }
    }
    write(sentences);
  }

  private static boolean isOwn(Throwable failure) {
    return Stream.of(failure.getStackTrace())
        .map(StackTraceElement::getClassName)
        .filter(name -> !name.startsWith("java.") && !name.startsWith("jdk."))
        .findFirst()
        .orElse("")
        .startsWith("dev.graft.");
  }

  /** Span annotation is refused, or each of its spans lies in its text. */
  static void spans(Input input) {
    List<Standoff> texts;
    try {
      texts = Annotation.read(input).texts();
    } catch (GraftException e) {
      checkRefusal(e, input.name());
      return;
    }
    for (Standoff text : texts) {
      int length = text.text().codePointCount(0, text.text().length());
      for (Standoff.Event event : text.events()) {
        assertThat(Stream.concat(Stream.of(event.predicate()), event.arguments().stream()))
            .allMatch(
                span -> 0 <= span.start() && span.start() < span.end() && span.end() <= length);
      }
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
