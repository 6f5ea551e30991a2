package dev.graft.active;

import dev.graft.learn.Hashing;
import dev.graft.text.Confidence;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An annotated sentence of the pool.
 *
 * @param decisions those that the annotator would check: all, or in a partial query the doubtful
 * @param cost in the budget's unit
 * @param priority its claim to a place on the shortlist; the higher the better
 */
record Candidate(
    Sentence predicted,
    Duplicates.Signature signature,
    List<Question> decisions,
    int cost,
    double priority) {
  /** A partial query asks from this doubt on; what it leaves out must be nearly always right. */
  private static final double ASKED = 0.05;

  /** Where a whole sentence is checked, only decisions from this doubt on are pointed out. */
  private static final double POINTED_OUT = 0.2;

  /** The power of a sentence's errors per word by which it is drawn for the shortlist. */
  private static final int SHARPNESS = 4;

  static Candidate of(Sentence predicted, List<Sentence> opinions, Query query) {
    List<Question> all = Question.of(predicted, query.task());
    if (query.strategy().needsCommittee()) {
      all.replaceAll(question -> Committee.vote(question, predicted, opinions));
    }
    Duplicates.Signature signature = Duplicates.Signature.of(predicted);
    // From the text alone, so that neither threads nor the order of the pool change the draw.
    double uniform = new SplittableRandom(Hashing.mix(signature.text(), query.seed())).nextDouble();
    double rate = errors(all) / predicted.size();
    double priority =
        switch (query.strategy()) {
          // Efraimidis and Spirakis's weighted sample: the most doubtful alone would be oddities.
          case DEFAULT -> Math.log(uniform) / Math.pow(rate + 1e-3, SHARPNESS);
          case RANDOM -> uniform;
          case LIKELIHOOD -> -tree(predicted).logLikelihood();
          case AVERAGE_STEP -> -tree(predicted).average();
          case LOWEST_STEP -> -tree(predicted).lowest();
          case HIGHEST_STEP -> -tree(predicted).highest();
          case MARGIN -> -margin(predicted, query.task());
          case COMMITTEE -> rate;
          case CONFIDENT -> tree(predicted).logLikelihood();
          case AGREEMENT -> rate > 0 ? -rate : tree(predicted).average();
        };
    List<Question> decisions = query.partial() ? doubtful(all, true) : all;
    int cost =
        switch (query.budget().unit()) {
          case SENTENCES -> 1;
          case WORDS -> predicted.size();
          case ARCS -> decisions.size();
        };
    return new Candidate(withId(predicted, signature), signature, decisions, cost, priority);
  }

  /** The id is made of its line and its text's hash, so it is the same in every round. */
  private static Sentence withId(Sentence sentence, Duplicates.Signature signature) {
    String id = sentence.comment("sent_id");
    return id != null && !id.isEmpty()
        ? sentence
        : sentence.toBuilder()
            .comment(
                "sent_id",
                "s"
                    + sentence.origin().line()
                    + "-"
                    + HexFormat.of().toHexDigits(Long.hashCode(signature.text())))
            .build();
  }

  /** Why the query has no use for it, or null if it has. */
  @Nullable Dropped uselessness(Query query) {
    if (query.partial() && decisions.isEmpty()) {
      return Dropped.NO_QUESTIONS;
    }
    return query.strategy() == Strategy.AGREEMENT && priority < 0 ? Dropped.DISPUTED : null;
  }

  /**
   * The doubtful decisions, with the roleset of each predicate among them: its answer also says
   * that the word is a predicate. A partial query always asks the most doubtful one.
   */
  static List<Question> doubtful(List<Question> all, boolean partial) {
    double least = partial ? ASKED : POINTED_OUT;
    double highest = all.stream().mapToDouble(Question::doubt).max().orElse(0);
    List<Question> asked = new ArrayList<>();
    for (Question question : all) {
      if (question.doubt() >= least
          || (partial && asked.isEmpty() && question.doubt() == highest)) {
        asked.add(question);
      }
    }
    for (int predicate : asked.stream().mapToInt(Question::predicate).distinct().toArray()) {
      Predicate<Question> isRoleset = q -> q.isRoleset() && q.predicate() == predicate;
      if (predicate > 0 && asked.stream().noneMatch(isRoleset)) {
        asked.add(all.stream().filter(isRoleset).findAny().orElse(new Question(predicate, 0, 0)));
      }
    }
    asked.sort(Comparator.comparingInt(Question::place).thenComparingInt(Question::predicate));
    return asked;
  }

  static double errors(List<Question> decisions) {
    double sum = 0;
    for (Question decision : decisions) {
      sum += decision.doubt();
    }
    return sum;
  }

  private static Confidence tree(Sentence predicted) {
    return Objects.requireNonNull(predicted.confidence());
  }

  private static double margin(Sentence predicted, Task task) {
    double smallest = task.hasTrees() ? tree(predicted).margin() : 1;
    if (task.hasRoles()) {
      for (Proposition proposition : predicted.propositions()) {
        for (Proposition.Decision decision : proposition.decisions()) {
          smallest = Math.min(smallest, Math.abs(decision.probability() - decision.rival()));
        }
      }
    }
    return smallest;
  }

  /** What its priority says, for a strategy that ranks by that alone. */
  String reason(Strategy strategy) {
    String format =
        switch (strategy) {
          case DEFAULT, RANDOM -> "drawn at random";
          case LIKELIHOOD, CONFIDENT -> "the tree's log-likelihood is -%.2f";
          case AVERAGE_STEP -> "the mean probability of a step is %.4f";
          case LOWEST_STEP -> "the least sure step has probability %.4f";
          case HIGHEST_STEP -> "the surest step has probability %.4f";
          case MARGIN -> "the closest decision has a margin of %.4f";
          case COMMITTEE -> "the committee's disagreement is %.2f a word";
          case AGREEMENT -> "the committee agrees, and the mean probability of a step is %.4f";
        };
    return String.format(Locale.ROOT, format, Math.abs(priority));
  }
}
