package dev.graft.tag;

import dev.graft.learn.Lexicon;
import dev.graft.learn.Progress;
import dev.graft.stage.Annotator;
import dev.graft.stage.Request;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fills in UPOS, XPOS, FEATS and lemmas, or those of them that its training data had. */
public final class Tagger implements Annotator {
  /** The columns that hold a value from a closed set. */
  static final List<Column> TAGS = List.of(Column.UPOS, Column.XPOS, Column.FEATS);

  final ClassTagger classTagger;

  /** For FEATS, and for a tag column that the word classes lack or hold in another tag set. */
  final Map<Column, ColumnTagger> columnTaggers;

  final @Nullable Lemmatizer lemmatizer;

  Tagger(
      ClassTagger classTagger,
      Map<Column, ColumnTagger> columnTaggers,
      @Nullable Lemmatizer lemmatizer) {
    this.classTagger = classTagger;
    this.columnTaggers = columnTaggers;
    this.lemmatizer = lemmatizer;
  }

  /** Whether this tagger fills in a column. */
  public boolean fills(Column column) {
    return column == Column.LEMMA
        ? lemmatizer != null
        : columnTaggers.containsKey(column) || classColumns().contains(column);
  }

  /**
   * This tagger with what unlabelled text shows of its words, in place of any earlier text. That
   * makes it a better prior for adapting to the text's domain, and is of no use without adapting.
   */
  public Tagger withRawText(Iterator<Sentence> text, Progress progress) {
    Lexicon usage = WordUsage.learn(text, classTagger.with(null), progress);
    return new Tagger(
        new ClassTagger(
            classTagger.classes,
            classTagger.lexicon,
            usage,
            classTagger.model,
            classTagger.network),
        columnTaggers,
        lemmatizer);
  }

  /** The columns that are read off the word classes. */
  List<Column> classColumns() {
    List<Column> columns = new ArrayList<>();
    for (Column column : WordClasses.COLUMNS) {
      if (classTagger.classes.has(column) && !columnTaggers.containsKey(column)) {
        columns.add(column);
      }
    }
    return columns;
  }

  @Override
  public List<Sentence> annotate(List<Sentence> batch, Request request) {
    Run run = new Run(request.keep());
    List<Sentence> tagged = new ArrayList<>(batch.size());
    for (Classified classified :
        classTagger.decoder().decode(batch, request.keep() ? run.classColumns : List.of())) {
      tagged.add(run.tag(classified));
    }
    return tagged;
  }

  /** The scratch space for a batch. */
  private final class Run {
    private final boolean keep;
    private final List<Column> classColumns = classColumns();

    private final Map<Column, ColumnTagger.Decoder> decoders = new LinkedHashMap<>();
    private final Lemmatizer.@Nullable Decoder lemmas =
        lemmatizer == null ? null : lemmatizer.decoder();

    Run(boolean keep) {
      this.keep = keep;
      for (Map.Entry<Column, ColumnTagger> entry : columnTaggers.entrySet()) {
        decoders.put(entry.getKey(), entry.getValue().decoder());
      }
    }

    Sentence tag(Classified classified) {
      Sentence sentence = classified.sentence;
      Sentence.Builder builder = sentence.toBuilder();
      for (Column column : classColumns) {
        set(builder, sentence, column, classified.column(column));
      }
      for (Map.Entry<Column, ColumnTagger.Decoder> entry : decoders.entrySet()) {
        Column column = entry.getKey();
        String[] given = keep ? known(sentence, column, sentence.has(column)) : null;
        set(builder, sentence, column, entry.getValue().decode(classified, given));
      }
      if (lemmas != null) {
        set(builder, sentence, Column.LEMMA, lemmas.decode(classified));
      }
      return builder.build();
    }

    private void set(Sentence.Builder builder, Sentence input, Column column, String[] values) {
      boolean changed = !keep;
      for (int i = 0; keep && i < values.length; i++) {
        values[i] = input.has(column, i + 1) ? input.get(column, i + 1) : values[i];
        changed |= !values[i].equals(input.get(column, i + 1));
      }
      if (changed) {
        builder.column(column, values);
      }
    }
  }

  /**
   * A column's values, with {@link ColumnTagger#UNKNOWN} for those that are missing.
   *
   * @param annotated whether the column is in use, so that a tagged word's blank FEATS means none
   */
  static String[] known(Sentence sentence, Column column, boolean annotated) {
    String[] values = sentence.column(column);
    for (int id = 1; id <= values.length; id++) {
      boolean none =
          column == Column.FEATS
              && annotated
              && (sentence.has(Column.UPOS, id) || sentence.has(Column.XPOS, id));
      if (!none && !sentence.has(column, id)) {
        values[id - 1] = ColumnTagger.UNKNOWN;
      }
    }
    return values;
  }

  @Override
  public void write(SectionWriter out) {
    classTagger.write(out);
    TAGS.forEach(column -> out.writeOptional(columnTaggers.get(column), ColumnTagger::write));
    out.writeOptional(lemmatizer, Lemmatizer::write);
    out.writeOptional(classTagger.network, ClassNetwork::write);
  }

  static Tagger read(SectionReader in) {
    ClassTagger classTagger = ClassTagger.read(in);
    Map<Column, ColumnTagger> columnTaggers = new LinkedHashMap<>();
    for (Column column : TAGS) {
      if (in.readBoolean()) {
        columnTaggers.put(column, ColumnTagger.read(in));
      }
    }
    Lemmatizer lemmatizer = in.readBoolean() ? Lemmatizer.read(in) : null;
    ClassNetwork network = in.hasLastPart() ? ClassNetwork.read(in, classTagger.classes) : null;
    return new Tagger(classTagger.with(network), columnTaggers, lemmatizer);
  }

  /** The values that the tagger knows for a tag column. */
  public List<String> values(Column column) {
    ColumnTagger columnTagger = columnTaggers.get(column);
    if (columnTagger != null) {
      return columnTagger.values().names();
    }
    return column == Column.FEATS ? List.of() : classTagger.classes.values(column);
  }

  @Override
  public Map<String, String> describe() {
    Map<String, String> facts = new LinkedHashMap<>();
    for (Column column : TAGS) {
      if (fills(column)) {
        facts.put(column + " values", String.valueOf(values(column).size()));
      }
    }
    if (lemmatizer != null) {
      facts.put("lemma rules", String.valueOf(lemmatizer.scripts()));
    }
    if (classTagger.network != null) {
      facts.put("network", classTagger.network.trunk().describe());
    }
    return facts;
  }
}
