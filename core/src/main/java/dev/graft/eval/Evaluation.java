package dev.graft.eval;

import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/**
 * A system's output scored against gold data. Under {@link Scorer#CONLL_2018} the two may divide
 * the same characters into different sentences and words.
 */
public final class Evaluation {
  /** The running totals after some gold sentences, of the measures that a bootstrap tests. */
  record Checkpoint(long sentences, Counts uas, Counts las, Counts semantic, Counts arguments) {}

  /** What counts towards the scores; by default, everything. */
  public interface Scope {
    /** Whether to leave out a stretch of text altogether. */
    default boolean skips(List<Sentence> gold, List<Sentence> system) {
      return false;
    }

    /** The measures of tokens or tags for which a gold sentence is no authority. */
    default Set<Measure> unscored(Sentence gold) {
      return Set.of();
    }
  }

  private final Scorer scorer;
  private final WordScores words;
  private final Breakdown byRole = new Breakdown();
  private final List<Checkpoint> checkpoints = new ArrayList<>();
  private SemanticScores semantic = SemanticScores.ZERO;
  private AttachmentScores attachment = AttachmentScores.ZERO;
  private boolean systemHasRoles;
  private long sentences;
  private long sentencesWithRoles;
  private long exactTrees;
  private long exactRoles;
  private long exactBoth;

  private Evaluation(Scorer scorer) {
    this.scorer = scorer;
    words = new WordScores(scorer);
  }

  /** Scores as CoNLL 2018 does. */
  public static Evaluation of(List<Sentence> gold, List<Sentence> system) {
    return of(gold.iterator(), system.iterator(), Scorer.CONLL_2018);
  }

  /**
   * Scores two streams of sentences.
   *
   * @throws dev.graft.error.DataException if their texts differ, or a gold tree is malformed
   */
  public static Evaluation of(Iterator<Sentence> gold, Iterator<Sentence> system, Scorer scorer) {
    return of(gold, system, scorer, new Scope() {});
  }

  /** The same, within a scope. */
  public static Evaluation of(
      Iterator<Sentence> gold, Iterator<Sentence> system, Scorer scorer, Scope scope) {
    Evaluation evaluation = new Evaluation(scorer);
    Passages passages = new Passages(gold, system, scorer);
    while (passages.hasNext()) {
      Passages.Pair pair = passages.next();
      if (scope.skips(pair.gold().sentences, pair.system().sentences)) {
        continue;
      }
      Set<Measure> skipped = EnumSet.noneOf(Measure.class);
      pair.gold().sentences.forEach(sentence -> skipped.addAll(scope.unscored(sentence)));
      evaluation.add(pair.gold(), pair.system(), skipped);
    }
    return evaluation;
  }

  private void add(Passage gold, Passage system, Set<Measure> skipped) {
    Alignment.align(gold.words, system.words);
    words.add(gold, system, skipped);
    SemanticScores roles = scoreRoles(gold, system);
    semantic = semantic.plus(roles);
    sentences += gold.sentences.size();
    if (scorer != Scorer.CONLL_2018) {
      addExactMatches(gold.sentences.get(0), system.sentences.get(0), roles.labelled());
    }
    checkpoints.add(
        new Checkpoint(
            sentences,
            counts(Measure.UAS),
            counts(Measure.LAS),
            semantic.labelled(),
            semantic.arguments()));
  }

  private SemanticScores scoreRoles(Passage gold, Passage system) {
    SemanticMatcher matcher = new SemanticMatcher(scorer, byRole);
    int before = 0;
    for (Sentence sentence : gold.sentences) {
      matcher.addGold(sentence, before);
      before += sentence.size();
    }
    before = 0;
    for (Sentence sentence : system.sentences) {
      systemHasRoles |= sentence.hasRoles();
      List<AlignedWord> own = system.words.subList(before, before + sentence.size());
      IntUnaryOperator goldWord =
          id -> {
            AlignedWord match = own.get(id - 1).match;
            return match == null ? 0 : match.number;
          };
      for (Proposition proposition : sentence.propositions()) {
        if (gold.wordAt(own.get(proposition.predicate() - 1).start).sentence.hasRoles()) {
          matcher.addSystem(proposition, goldWord);
        }
      }
      before += sentence.size();
    }
    return matcher.scores();
  }

  private void addExactMatches(Sentence gold, Sentence system, Counts roles) {
    AttachmentScores tree = AttachmentScores.of(gold, system, scorer);
    attachment = attachment.plus(tree);
    boolean treeRight = tree.both() == tree.words();
    exactTrees += treeRight ? 1 : 0;
    if (gold.hasRoles()) {
      boolean rolesRight = roles.correct() == roles.gold() && roles.correct() == roles.system();
      sentencesWithRoles++;
      exactRoles += rolesRight ? 1 : 0;
      exactBoth += rolesRight && treeRight ? 1 : 0;
    }
  }

  public Scorer scorer() {
    return scorer;
  }

  public Counts counts(Measure measure) {
    return words.counts(measure);
  }

  /** A measure's F1, in percent; with the gold words, this is its accuracy. */
  public double f1(Measure measure) {
    return counts(measure).f1();
  }

  public SemanticScores semantic() {
    return semantic;
  }

  /** Whether the gold data has any heads. */
  public boolean hasTrees() {
    return counts(Measure.UAS).gold() > 0;
  }

  /** Whether the gold data has predicates, and the system's output has role columns. */
  public boolean hasRoles() {
    return semantic.predicates().gold() > 0 && systemHasRoles;
  }

  /** Words with the right head and relation, by relation; the most frequent comes first. */
  public Map<String, Counts> byRelation() {
    return words.byRelation.rows();
  }

  /** Arguments by role, in its canonical spelling; the most frequent comes first. */
  public Map<String, Counts> byRole() {
    return byRole.rows();
  }

  List<Checkpoint> checkpoints() {
    return checkpoints;
  }

  /** What the official scorer prints for words and trees. */
  public List<Score> syntacticScores() {
    List<Score> scores = new ArrayList<>();
    if (scorer == Scorer.CONLL_2018) {
      for (Measure measure : Measure.values()) {
        if ((hasTrees() || !measure.needsTrees()) && words.wasScored(measure)) {
          double accuracy = measure.isSegmentation() ? Double.NaN : words.alignedAccuracy(measure);
          scores.add(Score.of(measure.toString(), counts(measure), accuracy));
        }
      }
    } else if (hasTrees()) {
      scores.add(Score.of("LAS", counts(Measure.LAS)));
      scores.add(Score.of("UAS", counts(Measure.UAS)));
      scores.add(Score.share("Label accuracy", attachment.relations(), attachment.words()));
      scores.add(Score.share("Exact match", exactTrees, sentences));
    }
    return scores;
  }

  /** The scores of predicates and arguments, if both sides have them. */
  public List<Score> semanticScores() {
    if (!hasRoles()) {
      return List.of();
    }
    List<Score> scores = new ArrayList<>();
    scores.add(Score.of("Labelled", semantic.labelled()));
    scores.add(Score.of("Unlabelled", semantic.unlabelled()));
    scores.add(Score.of("Labelled arguments", semantic.arguments()));
    scores.add(Score.of("Unlabelled arguments", semantic.unlabelledArguments()));
    scores.add(Score.of("Senses", semantic.senses()));
    scores.add(Score.of("Predicates", semantic.predicates()));
    scores.add(Score.of("Propositions", semantic.propositions()));
    if (scorer != Scorer.CONLL_2018) {
      // The 2008 scorer counts the end of the file as one more sentence, which is always right.
      int phantom = scorer == Scorer.CONLL_2008 ? 1 : 0;
      scores.add(Score.share("Exact match", exactRoles + phantom, sentencesWithRoles + phantom));
    }
    return scores;
  }

  /** The scores of CoNLL-2008 and 2009 over trees and roles together. */
  public List<Score> overallScores() {
    if (scorer == Scorer.CONLL_2018 || !hasRoles() || !hasTrees()) {
      return List.of();
    }
    Counts las = counts(Measure.LAS);
    Counts uas = counts(Measure.UAS);
    return List.of(
        Score.macro("Labelled macro", las, semantic.labelled()),
        Score.macro("Unlabelled macro", uas, semantic.unlabelled()),
        Score.of("Labelled micro", las.plus(semantic.labelled())),
        Score.of("Unlabelled micro", uas.plus(semantic.unlabelled())),
        Score.share("Exact match", exactBoth, sentencesWithRoles));
  }
}
