package dev.graft.tag;

import dev.graft.learn.Hashing;
import dev.graft.learn.Labels;
import dev.graft.learn.linear.Factors;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The numbered pairs of a UPOS and an XPOS, either of which is blank throughout if the first
 * training data lacked it. Choosing both at once is more accurate than choosing either alone.
 */
final class WordClasses {
  static final List<Column> COLUMNS = List.of(Column.UPOS, Column.XPOS);
  static final WordClasses EMPTY = new WordClasses(Labels.EMPTY);

  private final Labels names;
  private final String[][] values;
  private final int[][] parts;
  private final Labels partNames;
  private final long[] fine;
  private final int[] all;
  private final int coarsePart;

  private WordClasses(Labels names) {
    this.names = names;
    values = new String[names.size()][];
    fine = new long[names.size()];
    all = new int[names.size()];
    List<String> halves = new ArrayList<>();
    for (int id = 0; id < names.size(); id++) {
      String name = names.name(id);
      int tab = name.indexOf('\t');
      values[id] = new String[] {name.substring(0, tab), name.substring(tab + 1)};
      fine[id] = Hashing.of(values[id][values[id][1].equals(Sentence.BLANK) ? 0 : 1]);
      all[id] = id;
      halves.add(name.substring(0, tab + 1));
      halves.add(name.substring(tab));
    }
    partNames = Labels.EMPTY.plus(halves);
    parts = new int[names.size()][];
    for (int id = 0; id < names.size(); id++) {
      parts[id] =
          new int[] {partNames.id(halves.get(2 * id)), partNames.id(halves.get(2 * id + 1))};
    }
    coarsePart = has(Column.UPOS) ? 0 : 1;
  }

  static String name(String upos, String xpos) {
    return upos + "\t" + xpos;
  }

  WordClasses plus(Collection<String> more) {
    return new WordClasses(names.plus(more));
  }

  int size() {
    return names.size();
  }

  int[] all() {
    return all;
  }

  int id(String name) {
    return names.id(name);
  }

  String value(int id, Column column) {
    return values[id][column == Column.UPOS ? 0 : 1];
  }

  /** The values of a column; none if the classes lack it. */
  List<String> values(Column column) {
    return IntStream.range(0, size())
        .mapToObj(id -> value(id, column))
        .filter(value -> !value.equals(Sentence.BLANK))
        .distinct()
        .toList();
  }

  boolean has(Column column) {
    return size() > 0 && !value(0, column).equals(Sentence.BLANK);
  }

  /** A number for a class's UPOS, or its XPOS if there is none; -1 for -1. */
  int coarse(int id) {
    return id < 0 ? -1 : parts[id][coarsePart];
  }

  /** The hash of a class's XPOS, or of its UPOS if there is none. */
  long fine(int id) {
    return fine[id];
  }

  int parts() {
    return partNames.size();
  }

  /** The numbers of a class's UPOS and XPOS among the parts. */
  int[] partsOf(int id) {
    return parts[id];
  }

  Factors factors() {
    return new Factors(parts);
  }

  /** The classes that agree best with a word's given tags, or null if they tell nothing. */
  int @Nullable [] matching(String upos, String xpos) {
    boolean hasUpos = has(Column.UPOS) && !upos.equals(Sentence.BLANK);
    boolean hasXpos = has(Column.XPOS) && !xpos.equals(Sentence.BLANK);
    int both = id(name(hasUpos ? upos : Sentence.BLANK, hasXpos ? xpos : Sentence.BLANK));
    if (both >= 0) {
      return new int[] {both};
    }
    int[] found = hasUpos ? with(Column.UPOS, upos) : new int[0];
    found = found.length == 0 && hasXpos ? with(Column.XPOS, xpos) : found;
    return found.length == 0 ? null : found;
  }

  private int[] with(Column column, String value) {
    return IntStream.range(0, size()).filter(id -> value(id, column).equals(value)).toArray();
  }

  void write(SectionWriter out) {
    names.write(out);
  }

  static WordClasses read(SectionReader in) {
    return new WordClasses(
        Labels.read(in, tags -> tags.length == 2 && !tags[0].isEmpty() && !tags[1].isEmpty()));
  }
}
