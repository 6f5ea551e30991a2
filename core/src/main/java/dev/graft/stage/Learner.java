package dev.graft.stage;

import dev.graft.eval.Counts;
import dev.graft.eval.Scorer;
import dev.graft.learn.Setting;
import dev.graft.store.SectionReader;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of stage: what it annotates, how that is scored, and how the stage is made from data,
 * from a prior and data, or from a model file.
 *
 * <p>The sentences given to {@link #train} and {@link #adapt} all pass {@link #hasLabels}, and
 * {@code data} is not empty; {@code dev} may be. The result depends on the seed, but not on the
 * number of threads.
 */
public interface Learner<S extends Stage> {
  /** Whether a sentence has anything to teach this stage. */
  boolean hasLabels(Sentence sentence);

  /** The sentence without what the stage is to find. */
  Sentence blank(Sentence gold);

  /** The stage's measures of one sentence by name, the headline first. */
  List<Map.Entry<String, Counts>> score(Sentence gold, Sentence system, Scorer scorer);

  S train(List<Sentence> data, List<Sentence> dev, Training training);

  /** Learns from target-domain data with a source model as prior, which stays unchanged. */
  S adapt(S prior, List<Sentence> data, List<Sentence> dev, Training training);

  /**
   * Learns by a method that it {@link #supports}, and that needs the prior or the source's data.
   */
  default S adapt(S prior, Method method, Dataset data, Training training) {
    List<Sentence> both = Stream.concat(data.source().stream(), data.train().stream()).toList();
    return method.usesPrior()
        ? adapt(prior, both, data.dev(), training)
        : train(both, data.dev(), training);
  }

  /** The run with those settings of adaptation fixed that depend on the data, for all its folds. */
  default Training tuned(S prior, List<Sentence> data, Training training) {
    return training;
  }

  /**
   * A stage that has just been fitted, with what only the data's gold input can teach it.
   *
   * @param prior null if it was trained from nothing
   */
  default S finished(S stage, @Nullable S prior, List<Sentence> gold, Training training) {
    return stage;
  }

  /**
   * Whether a stage that adapts to this data annotates it too well for later ones to learn from.
   */
  default boolean learnsByHeart(List<Sentence> data) {
    return true;
  }

  default boolean supports(Method method) {
    return !method.isLinear();
  }

  /** Reads any version of its section. */
  S read(SectionReader in);

  /** The settings that training and adaptation read. */
  List<Setting> settings();
}
