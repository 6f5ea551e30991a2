package dev.graft.pipeline;

import dev.graft.error.UsageException;
import dev.graft.learn.Setting;
import dev.graft.parse.ParserLearner;
import dev.graft.srl.SrlLearner;
import dev.graft.stage.Learner;
import dev.graft.stage.Stage;
import dev.graft.tag.TaggerLearner;
import dev.graft.tokenize.TokenizerLearner;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The stages, in the order in which they run. */
public enum StageKind {
  TOKENIZE("tokens"),
  TAG("tags or lemmas"),
  PARSE("heads"),
  SRL("predicates");

  private final String labels;

  StageKind(String labels) {
    this.labels = labels;
  }

  public static StageKind named(String name) {
    for (StageKind kind : values()) {
      if (kind.toString().equals(name)) {
        return kind;
      }
    }
    throw new UsageException(
        "unknown stage '" + name + "'; the stages are " + Arrays.toString(values()));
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

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
