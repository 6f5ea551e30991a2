package dev.graft.pipeline;

import dev.graft.learn.Labels;
import dev.graft.stage.Annotator;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Stores sentences that have labels and no words, with each distinct label written once. */
final class LabelCodec {
  private static final List<Column> COLUMNS =
      List.of(Column.LEMMA, Column.UPOS, Column.XPOS, Column.FEATS, Column.DEPREL, Column.MISC);

  private LabelCodec() {}

  /** All that a sentence says, as fields. Sentences that say the same have equal lists. */
  static List<String> fields(Sentence labels) {
    List<String> fields = new ArrayList<>(List.of(Integer.toString(labels.size())));
    for (Column column : COLUMNS) {
      fields.add(Boolean.toString(labels.has(column)));
      fields.addAll(labels.has(column) ? List.of(labels.column(column)) : List.of());
    }
    IntStream.of(labels.heads()).forEach(head -> fields.add(Integer.toString(head)));
    for (Proposition each : labels.propositions()) {
      Collections.addAll(
          fields, "" + each.predicate(), each.roleset(), "" + each.arguments().size());
      each.arguments().forEach(own -> Collections.addAll(fields, "" + own.word(), own.role()));
    }
    return fields;
  }

  static void write(List<Sentence> all, SectionWriter out) {
    List<List<String>> rows = all.stream().map(LabelCodec::fields).toList();
    Labels names = Labels.EMPTY.plus(rows.stream().flatMap(List::stream).toList());
    names.write(out);
    out.writeInt(rows.size());
    rows.forEach(row -> out.writeInts(row.stream().mapToInt(names::id).toArray()));
  }

  static List<Sentence> read(SectionReader in) {
    Labels names = Labels.read(in, parts -> !parts[0].isEmpty());
    List<Sentence> all = new ArrayList<>();
    for (int left = in.readCount(Integer.BYTES); left > 0; left--) {
      all.add(new Row(in, names, IntBuffer.wrap(in.readInts())).sentence());
    }
    return all;
  }

  private record Row(SectionReader in, Labels names, IntBuffer ids) {
    private static final String FAULT = "a remembered sentence is malformed";

    Sentence sentence() {
      int size = number(1, ids.remaining());
      Sentence.Builder labels = Annotator.wordless(Sentence.of(new String[size]).build());
      for (Column column : COLUMNS) {
        if (Boolean.parseBoolean(next())) {
          String[] values = new String[size];
          Arrays.setAll(values, i -> column == Column.LEMMA ? next() : in.requireField(next()));
          labels.column(column, values);
        }
      }
      int[] heads = IntStream.range(0, size).map(i -> number(Sentence.NO_HEAD, size)).toArray();
      in.require(Trees.wordInCycle(heads) == 0, FAULT);
      List<Proposition> propositions = new ArrayList<>();
      while (ids.hasRemaining()) {
        int predicate = number(1, size);
        String roleset = in.requireField(next());
        List<Proposition.Argument> arguments = new ArrayList<>();
        for (int left = number(0, ids.remaining()); left > 0; left--) {
          arguments.add(new Proposition.Argument(number(1, size), in.requireField(next())));
        }
        propositions.add(new Proposition(predicate, roleset, arguments));
      }
      return labels.heads(heads).propositions(propositions).build();
    }

    private String next() {
      int id = ids.hasRemaining() ? ids.get() : -1;
      in.require(id >= 0 && id < names.size(), FAULT);
      return names.name(id);
    }

    private int number(int least, int most) {
      String text = next();
      in.require(text.matches("-?[0-9]{1,9}"), FAULT);
      int value = Integer.parseInt(text);
      in.require(value >= least && value <= most, FAULT);
      return value;
    }
  }
}
