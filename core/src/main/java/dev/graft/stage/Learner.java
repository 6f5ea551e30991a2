package dev.graft.stage;

import dev.graft.learn.Setting;
import dev.graft.store.SectionReader;
import dev.graft.text.Sentence;
import java.util.List;

/**
 * Makes one kind of stage: from data, from a prior and data, or from a model file.
 *
 * <p>The sentences given to {@link #train} and {@link #adapt} all pass {@link #hasLabels}, and
 * {@code data} is not empty; {@code dev} may be. The result depends on the seed, but not on the
 * number of threads.
 */
public interface Learner<S extends Stage> {
  /** Whether a sentence has anything to teach this stage. */
  boolean hasLabels(Sentence sentence);

  S train(List<Sentence> data, List<Sentence> dev, Training training);

  /** Learns from target-domain data with a source model as prior, which stays unchanged. */
  S adapt(S prior, List<Sentence> data, List<Sentence> dev, Training training);

  S read(SectionReader in);

  /** The settings that training and adaptation read. */
  List<Setting> settings();
}
