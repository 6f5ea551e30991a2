package dev.graft.learn.linear;

import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import org.jspecify.annotations.Nullable;

/**
 * A model, perhaps stacked on a guide whose predictions are among its features.
 *
 * @param guide null except after the adaptation method PRED
 */
public record Stack(LinearModel model, @Nullable LinearModel guide) {
  public static final Stack EMPTY = new Stack(LinearModel.EMPTY, null);

  private static final int GUIDE = -2;

  /** The guide's label is given this many times, as one feature would be lost among dozens. */
  private static final int COPIES = 16;

  /** A chain with the features that the model expects: itself, if there is no guide. */
  public Chain prepare(Chain chain, Decoder decoder) {
    if (guide == null) {
      return chain;
    }
    int[] labels = decoder.decode(chain, guide);
    Chain guided = new Chain();
    for (int i = 0; i < labels.length; i++) {
      guided.features().addAll(chain.features(), chain.start(i), chain.end(i));
      for (int copy = 0; copy < COPIES; copy++) {
        guided.features().add(GUIDE, labels[i], copy);
      }
      guided.endPosition(chain.allowed(i), chain.gold(i));
    }
    return guided.copy();
  }

  public int[] decode(Chain chain, Decoder decoder) {
    return decoder.decode(prepare(chain, decoder), model);
  }

  public void write(SectionWriter out) {
    model.write(out);
    out.writeOptional(guide, LinearModel::write);
  }

  public static Stack read(SectionReader in) {
    LinearModel model = LinearModel.read(in);
    LinearModel guide = in.readBoolean() ? LinearModel.read(in) : null;
    in.require(guide == null || guide.labels() > 0, "a guide has no labels");
    return new Stack(model, guide);
  }
}
