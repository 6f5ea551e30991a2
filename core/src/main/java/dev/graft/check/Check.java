package dev.graft.check;

import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import dev.graft.format.Annotation;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.ParagraphReader;
import dev.graft.format.SentenceReader;
import dev.graft.format.Source;
import dev.graft.pipeline.Model;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.text.Spacing;
import dev.graft.text.Standoff;
import dev.graft.text.Tokens;
import dev.graft.text.Trees;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Streams a file through the readers that every command uses, going on past their refusals. */
public final class Check {
  private final @Nullable Model model;
  private final Problems problems;
  private final Facts facts;
  private final @Nullable Distance distance;
  private final @Nullable NewLabels newLabels;

  private Check(String file, @Nullable Model model, Consumer<String> out) {
    this.model = model;
    problems = new Problems(file, out);
    facts = new Facts(out);
    distance = model == null ? null : new Distance(model);
    newLabels = model == null ? null : new NewLabels(model, problems);
  }

  /**
   * Lists an input's problems, sums its data up, and compares that with a model if there is one.
   *
   * @param out takes the report, line by line
   * @return whether there was no error
   */
  public static boolean run(Input input, @Nullable Model model, Consumer<String> out) {
    Check check = new Check(input.name(), model, out);
    Runnable summary = () -> {};
    try (Source source = input.reportingTo(check.problems).decode()) {
      if (source.format().isStandoff()) {
        summary = check.spans(source.format(), Annotation.read(input, source).texts());
      } else {
        summary = source.format().isRawText() ? check.text(source) : check.sentences(source);
      }
    } catch (GraftException e) {
      check.problems.stop(e);
    }
    check.problems.finish();
    summary.run();
    return !check.problems.hasErrors();
  }

  /** Reads the sentences, and returns what writes their summary. */
  private Runnable sentences(Source source) {
    Summary summary = new Summary(problems);
    Slips slips = new Slips(problems);
    SentenceReader reader = source.sentences();
    for (Sentence sentence = reader.read(); sentence != null; sentence = reader.read()) {
      // A word that stands for a bad line would draw warnings of its own.
      if (!problems.hasErrorFrom(sentence.origin().line())) {
        slips.check(sentence);
        if (newLabels != null) {
          newLabels.check(sentence);
        }
      }
      Trees.check(sentence, problems);
      summary.add(sentence);
      if (distance != null) {
        Tokens.of(sentence).forEach(token -> distance.add(token.form()));
      }
      problems.flush();
    }
    return () -> {
      facts.row("format", source.format().toString());
      summary.write(facts);
      if (distance != null && !summary.isEmpty()) {
        facts.heading("compared with the model");
        distance.write(summary, facts);
      }
    };
  }

  /** Without a model of the user's, the bundled one supplies the tokens. */
  private Runnable spans(Format format, List<Standoff> texts) {
    SpanCheck spans = new SpanCheck(texts, model == null ? Model.bundled() : model, problems);
    if (distance != null) {
      texts.forEach(text -> distance.add(text.text()));
    }
    return () -> {
      facts.row("format", format.toString());
      spans.write(facts);
      if (distance != null) {
        facts.heading("compared with the model");
        distance.writeForText(facts);
      }
    };
  }

  private Runnable text(Source source) {
    long paragraphs = 0;
    long words = 0;
    ParagraphReader reader =
        new ParagraphReader(source, forced -> problems.warn("a forced break", forced));
    for (Paragraph piece = reader.read(); piece != null; piece = reader.read()) {
      paragraphs += piece.newParagraph() ? 1 : 0;
      words += words(piece.text());
      Matcher garbled = Slips.garbled(piece.text());
      if (garbled.find()) {
        long line =
            piece.origin().line() + piece.text().substring(0, garbled.end()).lines().count();
        problems.warn(
            "a wrong encoding",
            new DataException(source.name(), line - 1, Slips.garbledCause(garbled.group())));
      }
      if (distance != null) {
        distance.add(piece.text());
      }
    }
    String paragraphCount = Facts.number(paragraphs);
    String wordCount = Facts.number(words);
    return () -> {
      facts.row("format", source.format().toString());
      facts.row("paragraphs", paragraphCount);
      facts.row("words between spaces", wordCount);
      if (distance != null) {
        facts.heading("compared with the model");
        distance.writeForText(facts);
      }
    };
  }

  private static int words(String text) {
    int count = 1;
    for (int i = 1; i < text.length(); i++) {
      count += Spacing.isSpace(text.charAt(i - 1)) && !Spacing.isSpace(text.charAt(i)) ? 1 : 0;
    }
    return count;
  }
}
