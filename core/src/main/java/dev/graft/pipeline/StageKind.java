package dev.graft.pipeline;

import dev.graft.error.Names;
import dev.graft.error.UsageException;
import dev.graft.learn.Setting;
import dev.graft.parse.profile.ParserLearner;
import dev.graft.srl.SrlLearner;
import dev.graft.stage.Learner;
import dev.graft.stage.Method;
import dev.graft.stage.Stage;
import dev.graft.tag.TaggerLearner;
import dev.graft.text.Column;
import dev.graft.text.LabelCounts;
import dev.graft.text.Sentence;
import dev.graft.tokenize.TokenizerLearner;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stages, in the order in which they run. Each one's {@link Learner} tells the rest. */
public enum StageKind {
  TOKENIZE("tokens", /* version= */ 2, List.of(Column.FORM)),
  TAG(
      "tags or lemmas",
      /* version= */ 5,
      List.of(Column.LEMMA, Column.UPOS, Column.XPOS, Column.FEATS),
      LabelCounts.Kind.UPOS,
      LabelCounts.Kind.XPOS,
      LabelCounts.Kind.FEATS),
  PARSE("heads", /* version= */ 3, List.of(Column.DEPREL), LabelCounts.Kind.DEPREL),
  SRL("predicates", /* version= */ 4, List.of(), LabelCounts.Kind.ROLE);

  /** The version in which its section of a model file is written. */
  final int version;

  private final String labels;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<Column> columns;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<LabelCounts.Kind> labelSets;

  StageKind(String labels, int version, List<Column> columns, LabelCounts.Kind... labelSets) {
    this.labels = labels;
    this.version = version;
    this.columns = columns;
    this.labelSets = List.of(labelSets);
  }

  public static StageKind named(String name) {
    return Names.choose("stage", name, values());
  }

  /** Every stage's settings. */
  public static List<Setting> settings() {
    return Arrays.stream(values()).flatMap(kind -> kind.learner().settings().stream()).toList();
  }

  /** The cast is safe as long as a learner is only handed stages of its own kind. */
  @SuppressWarnings("unchecked")
  public Learner<Stage> learner() {
    Learner<?> learner =
        switch (this) {
          case TOKENIZE -> new TokenizerLearner();
          case TAG -> new TaggerLearner();
          case PARSE -> new ParserLearner();
          case SRL -> new SrlLearner();
        };
    return (Learner<Stage>) learner;
  }

  /** What the stage learns from, for messages. */
  public String labels() {
    return labels;
  }

  /** The columns that it fills, apart from the heads and the propositions. */
  public List<Column> columns() {
    return columns;
  }

  /** The closed sets from which its labels come. */
  public List<LabelCounts.Kind> labelSets() {
    return labelSets;
  }

  /** The sentences that it can learn from, or be scored on. */
  public List<Sentence> labelled(List<Sentence> sentences) {
    return sentences.stream()
        .filter(learner()::hasLabels)
        .filter(sentence -> !Unchecked.stages(sentence).contains(this))
        .toList();
  }

  /** The methods that can adapt it, and differ on the target domain. */
  public List<Method> methods() {
    return Stream.of(Method.values())
        .filter(each -> each != Method.GATED && learner().supports(each))
        .toList();
  }

  /** Refuses a method that cannot adapt it, or not without more source data. */
  public void check(Method method, List<Sentence> source) {
    if (!learner().supports(method)) {
      throw new UsageException(
          "the method %s applies only to srl; for %s the methods are %s"
              .formatted(
                  method,
                  this,
                  methods().stream().map(Method::toString).collect(Collectors.joining(", "))));
    }
    if (method.needsSource() && labelled(source).isEmpty()) {
      throw new UsageException(
          "the method %s retrains on the source domain, so it needs --source FILE, with %s for the %s stage"
              .formatted(method, labels, this));
    }
  }

  @Override
  public String toString() {
    return Names.of(this);
  }
}
