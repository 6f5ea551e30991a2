package dev.graft.tag;

import dev.graft.eval.Counts;
import dev.graft.eval.Scorer;
import dev.graft.learn.Dictionary;
import dev.graft.learn.Setting;
import dev.graft.neural.NetworkTraining;
import dev.graft.neural.Sharing;
import dev.graft.stage.Learner;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Trains and adapts a {@link Tagger}, for each column on the words that have it. */
public final class TaggerLearner implements Learner<Tagger> {
  static final Setting COST =
      new Setting("tag.cost", 0.03, 1e-4, 100, "the SVM's C: higher fits the data closer");
  static final Setting EPOCHS = new Setting("tag.epochs", 8, 1, 1000, "passes over the data");

  /** XPOS is part of the word classes if this share of the words with UPOS have it. */
  private static final double NEARLY_ALL = 0.9;

  /** Up to so many, the prior keeps a tagger from fitting its data. */
  private static final int FEW_WORDS = 10_000;

  @Override
  public boolean hasLabels(Sentence sentence) {
    return sentence.has(Column.LEMMA) || Tagger.TAGS.stream().anyMatch(sentence::has);
  }

  @Override
  public Sentence blank(Sentence gold) {
    Sentence.Builder blank = gold.toBuilder().clear(Column.LEMMA);
    Tagger.TAGS.forEach(blank::clear);
    return blank.build();
  }

  @Override
  public List<Map.Entry<String, Counts>> score(Sentence gold, Sentence system, Scorer scorer) {
    Column column = gold.has(Column.UPOS) ? Column.UPOS : Column.XPOS;
    int known = 0;
    int right = 0;
    for (int id = 1; id <= gold.size(); id++) {
      if (gold.has(column, id)) {
        known++;
        right += gold.get(column, id).equals(system.get(column, id)) ? 1 : 0;
      }
    }
    return List.of(Map.entry("tag accuracy", new Counts(right, known, known)));
  }

  @Override
  public Tagger train(List<Sentence> data, List<Sentence> dev, Training training) {
    return learn(new Tagger(ClassTagger.empty(), Map.of(), null), columns(data), data, training);
  }

  /** A head on a shared trunk, and then a tagger over it, for the gold sentences of a run. */
  public static Sharing share(NetworkTraining run, List<Sentence> gold, Training training) {
    List<Column> columns = columns(gold);
    ClassLearner.Labelled labelled = ClassLearner.label(ClassTagger.empty(), gold, columns);
    TagHead head =
        TagHead.random(
            run.trunk.outputs(), run.recipe.labelUnits(), labelled.classes(), run.random);
    Tagger start =
        new Tagger(ClassTagger.empty().with(new ClassNetwork(run.trunk, head)), Map.of(), null);
    return new Sharing(
        List.of(head.objective(labelled.classes(), labelled.gold())),
        heldOut -> Counts.ZERO,
        data -> learn(start, columns, data.train(), training));
  }

  /** Those that make up a new tagger's word classes. */
  private static List<Column> columns(List<Sentence> data) {
    long upos = count(data, Column.UPOS, Column.UPOS);
    List<Column> columns = new ArrayList<>();
    if (upos > 0) {
      columns.add(Column.UPOS);
    }
    long xpos = count(data, Column.XPOS, upos > 0 ? Column.UPOS : Column.XPOS);
    if (xpos > NEARLY_ALL * upos) {
      columns.add(Column.XPOS);
    }
    return columns;
  }

  /** The number of words that have both columns. */
  private static long count(List<Sentence> data, Column first, Column second) {
    return data.stream()
        .mapToLong(
            sentence ->
                IntStream.rangeClosed(1, sentence.size())
                    .filter(id -> sentence.has(first, id) && sentence.has(second, id))
                    .count())
        .sum();
  }

  @Override
  public Tagger adapt(Tagger prior, List<Sentence> data, List<Sentence> dev, Training training) {
    List<Column> columns = new ArrayList<>();
    Map<Column, ColumnTagger> columnTaggers = new LinkedHashMap<>(prior.columnTaggers);
    for (Column column : WordClasses.COLUMNS) {
      List<String> tags = tags(data, column);
      if (tags.isEmpty() || covers(prior.values(column), tags)) {
        if (!tags.isEmpty() && !columnTaggers.containsKey(column)) {
          columns.add(column);
        }
        continue;
      }
      // Another tag set replaces the prior's, whose classes go on to serve as its evidence.
      columnTaggers.remove(column);
      if (covers(prior.classTagger.classes.values(column), tags)) {
        columns.add(column);
      } else if (prior.fills(column)) {
        training.progress().note("tag: the data has another " + column + " tag set; using that");
      }
    }
    List<String> features = features(tags(data, Column.FEATS));
    if (!features.isEmpty()
        && !covers(features(prior.values(Column.FEATS)), features)
        && columnTaggers.remove(Column.FEATS) != null) {
      training.progress().note("tag: the data has another set of FEATS; using that");
    }
    Tagger adapted =
        learn(
            new Tagger(prior.classTagger, columnTaggers, prior.lemmatizer),
            columns,
            data,
            training);
    for (Column column : Tagger.TAGS) {
      Set<String> added = new HashSet<>(adapted.values(column));
      added.removeAll(new HashSet<>(prior.values(column)));
      if (!added.isEmpty()) {
        training.progress().note("tag: new " + column + " values: " + added.size());
      }
    }
    return adapted;
  }

  private static List<String> tags(List<Sentence> data, Column column) {
    return data.stream()
        .flatMap(sentence -> Arrays.stream(sentence.column(column)))
        .filter(tag -> !tag.equals(Sentence.BLANK))
        .toList();
  }

  static List<String> features(List<String> lists) {
    return lists.stream().flatMap(list -> Stream.of(list.split("\\|"))).toList();
  }

  /** Unrelated tag sets share little but punctuation: well under a third of the words. */
  private static boolean covers(List<String> tagSet, List<String> tags) {
    return 3 * tags.stream().filter(new HashSet<>(tagSet)::contains).count() > tags.size();
  }

  /** Learns the word classes from {@code columns}, and then each other column that has values. */
  private static Tagger learn(
      Tagger prior, List<Column> columns, List<Sentence> data, Training training) {
    Svm svm =
        new Svm(
            training.settings().get(COST),
            training.settings().getInt(EPOCHS),
            Svm.evidence(data),
            training);

    List<Sentence> lessons = FewTags.lessons(prior, data);
    boolean same =
        prior.classTagger.classes.size() > 0
            && columns.stream().allMatch(column -> tags(lessons, column).isEmpty());
    ClassTagger classTagger =
        same ? prior.classTagger : ClassLearner.learn(prior.classTagger, lessons, columns, svm);
    List<Classified> classified = classTagger.decoder().decode(data, columns);
    Map<Column, ColumnTagger> columnTaggers = new LinkedHashMap<>(prior.columnTaggers);
    for (Column column : Tagger.TAGS) {
      Set<String> files =
          lessons.stream()
              .filter(sentence -> sentence.has(column))
              .map(sentence -> sentence.origin().file())
              .collect(Collectors.toSet());
      if (!files.isEmpty() && !columns.contains(column)) {
        List<String[]> gold =
            lessons.stream()
                .map(each -> Tagger.known(each, column, files.contains(each.origin().file())))
                .toList();
        ColumnTagger columnTagger = columnTaggers.getOrDefault(column, ColumnTagger.EMPTY);
        columnTaggers.put(column, columnTagger.learn(classified, gold, svm, column.name()));
      }
    }
    Lemmatizer lemmatizer = prior.lemmatizer;
    if (data.stream().anyMatch(sentence -> sentence.has(Column.LEMMA))) {
      lemmatizer = (lemmatizer == null ? Lemmatizer.EMPTY : lemmatizer).learn(classified, svm);
    }
    return new Tagger(classTagger, columnTaggers, lemmatizer);
  }

  /** A tagger with a new lemmatizer, trained with a word list; all else keeps its weights. */
  public static Tagger withLemmatizer(
      Tagger tagger, Dictionary dictionary, List<Sentence> data, Training training) {
    Svm svm =
        new Svm(training.settings().get(COST), training.settings().getInt(EPOCHS), 1, training);
    List<Classified> classified = tagger.classTagger.decoder().read(data);
    return new Tagger(
        tagger.classTagger,
        tagger.columnTaggers,
        Lemmatizer.untrained(dictionary).learn(classified, svm));
  }

  @Override
  public boolean learnsByHeart(List<Sentence> data) {
    return data.stream().mapToLong(Sentence::size).sum() > FEW_WORDS;
  }

  @Override
  public Tagger read(SectionReader in) {
    return Tagger.read(in);
  }

  @Override
  public List<Setting> settings() {
    return Stream.concat(Stream.of(COST, EPOCHS), ClassNetwork.SETTINGS.all().stream()).toList();
  }
}
