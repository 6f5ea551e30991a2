package dev.graft.parse;

import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import dev.graft.text.WordVectors;
import it.unimi.dsi.fastutil.floats.FloatArrays;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Makes any parser read from right to left.
 *
 * @param forward a parser that has learnt from sentences in {@link #reverse}
 */
public record ReversedParser(Parser forward) implements Parser {
  public static final String KIND = "reversed";

  private static final List<Column> READ =
      List.of(Column.LEMMA, Column.UPOS, Column.XPOS, Column.FEATS, Column.DEPREL);

  /** What a parser reads of each sentence, last word first. */
  public static List<Sentence> reverse(List<Sentence> sentences) {
    return sentences.stream().map(ReversedParser::reverse).toList();
  }

  private static Sentence reverse(Sentence sentence) {
    Sentence.Builder builder = Sentence.of(reverse(sentence, Column.FORM));
    for (Column column : READ) {
      builder.column(column, reverse(sentence, column));
    }
    WordVectors vectors = sentence.vectors();
    return builder
        .heads(reverseHeads(sentence))
        .vectors(vectors == null ? null : vectors.reversed())
        .build();
  }

  private static String[] reverse(Sentence sentence, Column column) {
    return ObjectArrays.reverse(sentence.column(column));
  }

  private static int[] reverseHeads(Sentence sentence) {
    int size = sentence.size();
    int[] heads = new int[size];
    for (int id = 1; id <= size; id++) {
      int head = sentence.head(id);
      heads[size - id] = head > 0 ? size + 1 - head : head;
    }
    return heads;
  }

  @Override
  public List<Sentence> annotate(List<Sentence> batch, Request request) {
    if (request.keep()) {
      // A fault has to be named by the input's own ids and lines.
      batch.forEach(Trees::check);
    }
    List<Sentence> parsed = forward.annotate(reverse(batch), request);
    return IntStream.range(0, batch.size())
        .mapToObj(i -> restore(batch.get(i), parsed.get(i), request))
        .toList();
  }

  private static Sentence restore(Sentence sentence, Sentence parsed, Request request) {
    Confidence sure = parsed.confidence();
    if (sure != null) {
      float[] arcs = FloatArrays.reverse(sure.arcs().clone());
      sure =
          new Confidence(
              sure.logLikelihood(),
              sure.average(),
              sure.lowest(),
              sure.highest(),
              sure.margin(),
              arcs);
    }
    return new Tree(reverseHeads(parsed), reverse(parsed, Column.DEPREL), sure)
        .onto(sentence, request.keep());
  }

  @Override
  public Parser adapt(List<Sentence> data, List<Sentence> dev, Training training) {
    return new ReversedParser(forward.adapt(reverse(data), reverse(dev), training));
  }

  @Override
  public List<String> relations() {
    return forward.relations();
  }

  @Override
  public Map<String, String> describe() {
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put("direction", "right to left");
    lines.putAll(forward.describe());
    return lines;
  }

  @Override
  public void write(SectionWriter out) {
    out.writeString(KIND);
    forward.write(out);
  }
}
