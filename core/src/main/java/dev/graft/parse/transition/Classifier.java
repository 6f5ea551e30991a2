package dev.graft.parse.transition;

import dev.graft.parse.Parser;
import dev.graft.parse.Scheme;
import dev.graft.parse.desr.LinearClassifier;
import dev.graft.parse.desr.Reviser;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import java.util.List;

/**
 * Chooses a parser's actions. An action is a move and, for an arc, a label; its probability is the
 * move's times the label's given the move, each a softmax over the legal choices' scores.
 */
public interface Classifier {
  /** Scratch space for one thread. */
  Scorer scorer();

  /**
   * A parser whose classifier has this one as its prior; {@code prior} is the parser that has this
   * one, and {@code scheme} is that parser's, grown by the data.
   */
  TransitionParser adapt(
      Parser prior, Scheme scheme, List<Sentence> data, List<Sentence> dev, Training training);

  /** Writes its kind, then its weights. */
  void write(SectionWriter out);

  /** Reads a classifier of any kind. */
  static Classifier read(SectionReader in, Scheme scheme) {
    String kind = in.readString();
    return switch (kind) {
      case LinearClassifier.KIND -> LinearClassifier.read(in, scheme, false);
      case Reviser.KIND -> Reviser.read(in, scheme);
      default -> {
        in.require(kind.equals(Mlp.KIND), "it has an unknown kind of classifier");
        yield Mlp.read(in, scheme.size());
      }
    };
  }

  /** Its kind and size, for people. */
  String describe();

  /** Scores the configurations of a few sentences at a time. */
  interface Scorer {
    /** Does the work that does not depend on the configuration; the longest sentence is first. */
    void prepare(List<Sentence> sentences);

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
