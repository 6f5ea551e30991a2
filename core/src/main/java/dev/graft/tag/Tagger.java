package dev.graft.tag;

import static java.util.Objects.requireNonNull;

import dev.graft.learn.Lexicon;
import dev.graft.learn.Progress;
import dev.graft.stage.Annotator;
import dev.graft.stage.Request;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fills in UPOS, XPOS, FEATS and lemmas, or those of them that its training data had. */
public final class Tagger implements Annotator {
  /** The columns that hold a value from a closed set. */
  static final List<Column> TAGS = List.of(Column.UPOS, Column.XPOS, Column.FEATS);

  final ClassTagger classTagger;

  /** For FEATS, and for a tag column that the word classes lack or hold in another tag set. */
  final Map<Column, ColumnTagger> columnTaggers;

  final @Nullable Lemmatizer lemmatizer;

  /** Whether later stages see the classes' own tags where the output has another tag set. */
  private final boolean translatesLast;

  Tagger(
      ClassTagger classTagger,
      Map<Column, ColumnTagger> columnTaggers,
      @Nullable Lemmatizer lemmatizer) {
    this(classTagger, columnTaggers, lemmatizer, true);
  }

  private Tagger(
      ClassTagger classTagger,
      Map<Column, ColumnTagger> columnTaggers,
      @Nullable Lemmatizer lemmatizer,
      boolean translatesLast) {
    this.classTagger = classTagger;
    this.columnTaggers = columnTaggers;
    this.lemmatizer = lemmatizer;
    this.translatesLast = translatesLast;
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

  /** A smaller and faster tagger, without the tags' weights that are under a threshold. */
  public Tagger pruned(float threshold) {
    Map<Column, ColumnTagger> columns = new LinkedHashMap<>(columnTaggers);
    columns.replaceAll((column, own) -> own.pruned(threshold));
    return new Tagger(classTagger.pruned(threshold), columns, lemmatizer, translatesLast);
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

  @Override
  public Tagger inner() {
    Map<Column, ColumnTagger> own = new LinkedHashMap<>(columnTaggers);
    return own.keySet().removeAll(translated()) ? new Tagger(classTagger, own, lemmatizer) : this;
  }

  private Set<Column> translated() {
    return WordClasses.COLUMNS.stream()
        .filter(
            column ->
                translatesLast
                    && classTagger.classes.has(column)
                    && columnTaggers.containsKey(column))
        .collect(Collectors.toSet());
  }

  @Override
  public List<Sentence> finish(List<Sentence> input, List<Sentence> annotated, Request request) {
    List<Classified> classified = classTagger.decoder().read(annotated);
    List<Sentence> finished = new ArrayList<>(annotated);
    for (Column column : translated()) {
      ColumnTagger.Decoder decoder = requireNonNull(columnTaggers.get(column)).decoder();
      for (int i = 0; i < finished.size(); i++) {
        String[] given = request.keep() ? known(input.get(i), column, false) : null;
        finished.set(
            i,
            finished.get(i).toBuilder()
                .column(column, decoder.decode(classified.get(i), given))
                .build());
      }
    }
    return finished;
  }

  /** This tagger with the tag sets of one that was adapted from it or from its source. */
  public Tagger withTagSetsOf(Tagger adapted) {
    Map<Column, ColumnTagger> changed = new LinkedHashMap<>(columnTaggers);
    for (Column column : TAGS) {
      if (adapted.hasOtherSet(this, column)) {
        changed.compute(column, (key, own) -> adapted.columnTaggers.get(key));
      }
    }
    return changed.equals(columnTaggers) ? this : new Tagger(classTagger, changed, lemmatizer);
  }

  /** Whether its values for a column are not just an earlier tagger's and some more. */
  public boolean hasOtherSet(Tagger earlier, Column column) {
    return fills(column) != earlier.fills(column)
        || !Set.copyOf(values(column)).containsAll(earlier.values(column));
  }

  @Override
  public List<Sentence> labels(List<Sentence> corrected) {
    List<Sentence> all = new ArrayList<>();
    for (Sentence sentence : corrected) {
      String[] rules = sentence.column(Column.LEMMA);
      Arrays.setAll(
          rules,
          i ->
              sentence.has(Column.LEMMA, i + 1)
                  ? Lemmatizer.Rule.between(new Form(sentence.form(i + 1)), rules[i]).name()
                  : Sentence.BLANK);
      Sentence.Builder labels = Annotator.wordless(sentence).column(Column.LEMMA, rules);
      TAGS.forEach(column -> labels.column(column, sentence.column(column)));
      all.add(labels.build());
    }
    return all;
  }

  /** A changed word is tagged afresh. */
  @Override
  public Sentence recalled(Sentence annotated, Sentence labels, int changed, Request request) {
    Sentence.Builder recalled = annotated.toBuilder();
    for (Column column : List.of(Column.LEMMA, Column.UPOS, Column.XPOS, Column.FEATS)) {
      String[] values = labels.column(column);
      if (column == Column.LEMMA) {
        Arrays.setAll(
            values, i -> Lemmatizer.Rule.lemma(values[i], new Form(annotated.form(i + 1))));
      }
      if (changed > 0) {
        values[changed - 1] = Sentence.BLANK;
      }
      if (fills(column)) {
        recalled.column(column, values);
      }
    }
    return recalled.build();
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
    out.writeBoolean(translatesLast);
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
    boolean translatesLast = in.version() > 2 && in.readBoolean();
    ClassNetwork network = in.hasLastPart() ? ClassNetwork.read(in, classTagger.classes) : null;
    return new Tagger(classTagger.with(network), columnTaggers, lemmatizer, translatesLast);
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
