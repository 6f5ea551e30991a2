package dev.graft.spark;

import static org.apache.spark.sql.types.DataTypes.FloatType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import dev.graft.text.Surface;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A sentence as a nested row, under the names of JSON Lines. What is unknown is null. */
final class SentenceRows {
  private static final StructType WORD =
      new StructType()
          .add("id", IntegerType)
          .add("form", StringType)
          .add("lemma", StringType)
          .add("upos", StringType)
          .add("xpos", StringType)
          .add("feats", StringType)
          .add("head", IntegerType)
          .add("deprel", StringType)
          .add("start", LongType)
          .add("end", LongType)
          .add("confidence", FloatType);

  private static final StructType ARGUMENT =
      new StructType()
          .add("role", StringType)
          .add("head", IntegerType)
          .add("span", createArrayType(IntegerType))
          .add("text", StringType)
          .add("start", LongType)
          .add("end", LongType)
          .add("confidence", FloatType);

  private static final StructType PROPOSITION =
      new StructType()
          .add("predicate", IntegerType)
          .add("text", StringType)
          .add("roleset", StringType)
          .add("meaning", StringType)
          .add("arguments", createArrayType(ARGUMENT));

  static final StructType SENTENCE =
      new StructType()
          .add("id", StringType)
          .add("text", StringType)
          .add("words", createArrayType(WORD))
          .add("propositions", createArrayType(PROPOSITION));

  private SentenceRows() {}

  static Row of(Sentence sentence) {
    Surface surface = new Surface(sentence);
    Confidence confidence = sentence.confidence();
    Row[] words = new Row[sentence.size()];
    for (int id = 1; id <= words.length; id++) {
      words[id - 1] =
          RowFactory.create(
              id,
              sentence.form(id),
              known(sentence, Column.LEMMA, id),
              known(sentence, Column.UPOS, id),
              known(sentence, Column.XPOS, id),
              known(sentence, Column.FEATS, id),
              sentence.head(id) < 0 ? null : sentence.head(id),
              known(sentence, Column.DEPREL, id),
              surface.start(id),
              surface.end(id),
              confidence == null ? null : known(confidence.arcs()[id - 1]));
    }
    Row[] propositions =
        sentence.propositions().stream().map(p -> of(p, sentence, surface)).toArray(Row[]::new);
    return RowFactory.create(
        sentence.comment("sent_id"),
        surface.text(),
        words,
        sentence.hasRoles() ? propositions : null);
  }

  private static Row of(Proposition proposition, Sentence sentence, Surface surface) {
    List<Span> spans = Span.of(sentence, proposition);
    List<Row> arguments = new ArrayList<>();
    for (int i = 0; i < spans.size(); i++) {
      Proposition.Argument argument = proposition.arguments().get(i);
      Span span = spans.get(i);
      if (Roles.isScored(argument.role())) {
        arguments.add(
            RowFactory.create(
                argument.role(),
                argument.word(),
                new Integer[] {span.first(), span.last()},
                surface.text(span.first(), span.last()),
                surface.start(span.first()),
                surface.end(span.last()),
                known(argument.confidence())));
      }
    }
    int predicate = proposition.predicate();
    return RowFactory.create(
        predicate,
        surface.text(predicate, predicate),
        proposition.roleset().equals(Proposition.UNKNOWN) ? null : proposition.roleset(),
        proposition.meaning(),
        arguments.toArray(Row[]::new));
  }

  private static @Nullable String known(Sentence sentence, Column column, int id) {
    return sentence.has(column, id) ? sentence.get(column, id) : null;
  }

  private static @Nullable Float known(float probability) {
    return Float.isNaN(probability) ? null : probability;
  }
}
