package dev.graft.parse.transition;

import dev.graft.math.Softmax;
import dev.graft.parse.Bans;
import dev.graft.parse.Example;
import dev.graft.parse.Scheme;
import org.jspecify.annotations.Nullable;

/**
 * The one greedy loop, for parsing and for training: training is parsing under the constraint of
 * the gold arcs, with a listener that learns from each step. One instance serves one thread.
 */
public final class ParseLoop {
  /**
   * Another move may lead a greedy parse far astray, so a banned label counts for less than its
   * odds.
   */
  private static final double RELUCTANCE = 0.5;

  /** Sees each step before it is applied. */
  public interface Listener {
    void step(Step step);
  }

  /** The step in hand. Its arrays hold probabilities, and a listener may overwrite them. */
  public static final class Step {
    public Configuration state = new Configuration(0, true);
    float[] moves = new float[0];

    /** Given the move; meaningless for a shift. */
    float[] labels = new float[0];

    /** The moves that agree with the constraints; empty when none does. */
    public int allowed;

    public Move move = Move.SHIFT;
    public int label;

    /** Whether the constraints named this arc and its label. */
    public boolean labelGiven;
  }

  private final Scheme scheme;
  private final Classifier.Scorer scorer;
  private final Step step = new Step();

  public ParseLoop(Scheme scheme, Classifier.Scorer scorer) {
    this.scheme = scheme;
    this.scorer = scorer;
  }

  /** Parses a sentence that the scorer has prepared, and returns the final configuration. */
  public Configuration parse(
      int sentence, int size, @Nullable Example given, @Nullable Listener listener) {
    return parse(sentence, new Configuration(size, scheme.singleRoot), given, listener, null);
  }

  /** Goes on from a state, without some arcs as far as the transitions allow. */
  Configuration parse(
      int sentence,
      Configuration state,
      @Nullable Example given,
      @Nullable Listener listener,
      @Nullable Bans bans) {
    Oracle oracle = given == null ? null : new Oracle(given.heads());
    step.state = state;
    while (!state.isTerminal()) {
      int legal = state.legal();
      if (legal == Move.SHIFT.bit()) {
        state.apply(Move.SHIFT, 0);
        continue;
      }
      scorer.enter(sentence, state);
      step.allowed = oracle == null ? legal : oracle.allowed(state);
      chooseMove(legal);
      if (bans != null) {
        avoid(bans, legal);
      }
      if (step.move != Move.SHIFT) {
        chooseLabel(given, bans);
        if (oracle != null) {
          oracle.attached(state.dependent(step.move));
        }
      }
      if (listener != null) {
        Softmax.apply(step.moves, Move.COUNT);
        if (step.move != Move.SHIFT) {
          Softmax.apply(step.labels, scheme.size());
        }
        listener.step(step);
      }
      state.apply(step.move, step.label);
    }
    return state;
  }

  private void chooseMove(int legal) {
    int open = step.allowed == 0 ? legal : step.allowed;
    int best = Integer.numberOfTrailingZeros(open);
    step.moves = scorer.moves();
    for (int i = 0; i < Move.COUNT; i++) {
      if ((legal & (1 << i)) == 0) {
        step.moves[i] = Float.NEGATIVE_INFINITY;
      } else if ((open & (1 << i)) != 0 && step.moves[i] > step.moves[best]) {
        best = i;
      }
    }
    step.move = Move.of(best);
  }

  /** Chooses again, where an arc counts only with the probability of its allowed labels. */
  private void avoid(Bans bans, int legal) {
    int open = step.allowed == 0 ? legal : step.allowed;
    Move favourite = step.move;
    double most = allowedScore(bans, favourite);
    for (int i = 0; i < Move.COUNT; i++) {
      Move move = Move.of(i);
      // Bans only lower a score.
      if ((open & move.bit()) != 0 && move != favourite && step.moves[i] > most) {
        double score = allowedScore(bans, move);
        if (score > most) {
          most = score;
          step.move = move;
        }
      }
    }
  }

  private double allowedScore(Bans bans, Move move) {
    int word = step.state.dependent(move);
    if (move == Move.SHIFT || !bans.concern(word)) {
      return step.moves[move.ordinal()];
    }
    float[] labels = scorer.labels(move);
    scheme.forbid(step.state.head(move), labels);
    Softmax.apply(labels, scheme.size());
    bans.apply(word, step.state.head(move), scheme, labels, 0);
    return step.moves[move.ordinal()]
        + RELUCTANCE * Math.log(Float.MIN_NORMAL + labels[Softmax.argmax(labels, scheme.size())]);
  }

  private void chooseLabel(@Nullable Example given, @Nullable Bans bans) {
    int head = step.state.head(step.move);
    int index = step.state.dependent(step.move) - 1;
    step.labels = scorer.labels(step.move);
    scheme.forbid(head, step.labels);
    int wanted = given == null ? -1 : given.labels()[index];
    float[] open = step.labels;
    if (bans != null && bans.concern(index + 1)) {
      open = open.clone();
      bans.apply(index + 1, head, scheme, open, -Float.MAX_VALUE / 2);
      scheme.forbid(head, open);
    }
    step.label = wanted >= 0 ? wanted : Softmax.argmax(open, scheme.size());
    step.labelGiven =
        given != null
            && wanted >= 0
            && given.heads()[index] == head
            && scheme.permits(head, wanted);
  }
}
