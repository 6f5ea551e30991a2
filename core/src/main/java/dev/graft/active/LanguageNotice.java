package dev.graft.active;

import dev.graft.learn.Progress;
import dev.graft.pipeline.Model;
import dev.graft.text.Sentence;
import java.util.List;

/** Says once that an input's beginning is plainly not in the language that a model learnt. */
public final class LanguageNotice {
  /** The words that are judged, and the fewest that say anything. */
  private static final int SAMPLE = 2000;

  private static final int FEWEST = 6;

  /** The share of them in foreign sentences. Quotations and lists of terms stay far under it. */
  private static final double PLAINLY = 0.6;

  private final Model model;
  private final NoiseFilter filter;
  private final Progress progress;
  private int words;
  private int foreign;
  private boolean decided;

  public LanguageNotice(Model model, Progress progress) {
    this.model = model;
    this.progress = progress;
    filter = new NoiseFilter(model);
  }

  /** Takes the next sentences, and speaks as soon as it has seen enough. */
  public void add(List<Sentence> batch) {
    for (int i = 0; i < batch.size() && !decided; i++) {
      Sentence sentence = batch.get(i);
      words += sentence.size();
      // The filter knows only the source, and a later domain may be in another language.
      if (filter.judge(sentence) == Dropped.OTHER_LANGUAGE
          && model.router().domainOf(sentence) == 0) {
        foreign += sentence.size();
      }
      if (words >= SAMPLE) {
        finish();
      }
    }
  }

  /** Ends the input. */
  public void finish() {
    if (!decided && words >= FEWEST && foreign >= PLAINLY * words) {
      progress.note(
          "the text seems not to be in the model's language, so most of its analysis will be wrong; graft train makes a model for another");
    }
    decided = true;
  }
}
