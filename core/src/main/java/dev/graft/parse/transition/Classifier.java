package dev.graft.parse.transition;

import dev.graft.parse.Parser;
import dev.graft.parse.Scheme;
import dev.graft.stage.Training;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.function.Function;

/**
 * Chooses a parser's actions. An action is a move and, for an arc, a label; its probability is the
 * move's times the label's given the move, each a softmax over the legal choices' scores.
 */
public interface Classifier {
  /**
   * Scratch space for one thread. Given a few sentences, the longest first, it does the work that
   * does not depend on a configuration, and gives a scorer that is good until the next call.
   */
  Function<List<Sentence>, Scorer> scorers();

  /**
   * A parser whose classifier has this one as its prior; {@code prior} is the parser that has this
   * one, and {@code scheme} is that parser's, grown by the data.
   */
  TransitionParser adapt(
      Parser prior, Scheme scheme, List<Sentence> data, List<Sentence> dev, Training training);

  /** That of its trunk, or 0 if it has none. */
  default int vocabularySize() {
    return 0;
  }

  /** Writes its kind, then its weights. */
  void write(SectionWriter out);

  /** Its kind and size, for people. */
  String describe();

  /** Scores the configurations of a few sentences at a time. */
  interface Scorer {
    /** Turns to a configuration of one of the prepared sentences. */
    void enter(int sentence, Configuration state);

    /**
     * The score of each move, by its ordinal. The array may be longer, and the caller's to change.
     */
    float[] moves();

    /** The score of each label for an arc, likewise. */
    float[] labels(Move arc);
  }
}
