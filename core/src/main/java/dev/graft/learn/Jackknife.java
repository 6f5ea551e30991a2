package dev.graft.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * Shows each training sentence a lexicon that was made without it, so that the learner meets
 * unknown words and unseen tags as often as it will in use.
 */
public final class Jackknife {
  private static final int FOLDS = 8;

  private Jackknife() {}

  /**
   * Returns the prior with all the sentences' observations; see {@link Lexicon#plus}.
   *
   * @param observe counts the sentence with this index
   * @param describe makes examples of the sentence with this index, from a lexicon without it
   */
  public static Lexicon run(
      Lexicon prior,
      double inertia,
      int sentences,
      ObjIntConsumer<Lexicon.Tally> observe,
      ObjIntConsumer<Lexicon> describe) {

    List<Lexicon> folds = new ArrayList<>();
    for (int fold = 0; fold < FOLDS; fold++) {
      Lexicon.Tally tally = new Lexicon.Tally();
      for (int i = start(fold, sentences); i < start(fold + 1, sentences); i++) {
        observe.accept(tally, i);
      }
      folds.add(tally.count());
    }
    Lexicon[] after = new Lexicon[FOLDS + 1];
    after[FOLDS] = Lexicon.EMPTY;
    for (int fold = FOLDS - 1; fold >= 0; fold--) {
      after[fold] = sum(after[fold + 1], folds.get(fold));
    }
    Lexicon before = Lexicon.EMPTY;
    for (int fold = 0; fold < FOLDS; fold++) {
      Lexicon others = prior.plus(sum(before, after[fold + 1]), inertia);
      for (int i = start(fold, sentences); i < start(fold + 1, sentences); i++) {
        describe.accept(others, i);
      }
      before = sum(before, folds.get(fold));
    }
    return prior.plus(before, inertia);
  }

  private static Lexicon sum(Lexicon first, Lexicon second) {
    return first.plus(second, Double.POSITIVE_INFINITY);
  }

  private static int start(int fold, int sentences) {
    return Folds.start(fold, FOLDS, sentences);
  }
}
