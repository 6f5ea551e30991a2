package dev.graft.cli.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.graft.eval.Bootstrap;
import dev.graft.eval.Counts;
import dev.graft.eval.Score;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** An evaluation as one JSON object, with scores in percent as the tables show them. */
public final class EvalJson {
  private EvalJson() {}

  public static String of(EvalReport report) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeStringField("scorer", report.scorer());
      for (EvalReport.Section section : report.sections()) {
        json.writeObjectFieldStart(section.key());
        for (Score score : section.scores()) {
          write(score, json);
        }
        json.writeEndObject();
      }
      if (!report.tests().isEmpty()) {
        json.writeObjectFieldStart("bootstrap");
        for (Bootstrap test : report.tests()) {
          write(test, json);
        }
        json.writeEndObject();
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + "\n";
  }

  private static void write(Score score, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart(score.name());
    json.writeNumberField("precision", Score.rounded(score.precision()));
    json.writeNumberField("recall", Score.rounded(score.recall()));
    json.writeNumberField("f1", Score.rounded(score.f1()));
    if (!Double.isNaN(score.alignedAccuracy())) {
      json.writeNumberField("aligned_accuracy", Score.rounded(score.alignedAccuracy()));
    }
    Counts counts = score.counts();
    if (counts != null) {
      json.writeNumberField("correct", counts.correct());
      json.writeNumberField("system", counts.system());
      json.writeNumberField("gold", counts.gold());
    }
    json.writeEndObject();
  }

  private static void write(Bootstrap test, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart(test.name());
    json.writeNumberField("system", Score.rounded(test.first()));
    json.writeNumberField("other", Score.rounded(test.second()));
    json.writeNumberField("gain", Score.rounded(test.difference()));
    json.writeNumberField("low", Score.rounded(test.low()));
    json.writeNumberField("high", Score.rounded(test.high()));
    json.writeNumberField("p", test.p());
    json.writeNumberField("units", test.units());
    json.writeBooleanField("significant", test.isSignificant());
    json.writeEndObject();
  }
}
