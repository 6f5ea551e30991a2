package dev.graft.text;

import java.util.List;

/** The comment and MISC keys that describe a tree or its roles, and go stale with them. */
public final class Marks {
  /** The comments for a {@link Confidence}, in the order of its components. */
  public static final List<String> TREE_CONFIDENCE =
      List.of(
          "tree_log_likelihood",
          "step_probability_average",
          "step_probability_lowest",
          "step_probability_highest");

  /** In MISC: the probability of a word's head and relation. */
  public static final String ARC_CONFIDENCE = "ArcConfidence";

  /** In MISC: {@code predicate:probability} for each of a word's roles. */
  public static final String ROLE_CONFIDENCE = "RoleConfidence";

  /** In MISC: {@code predicate:first-last} for a predicted span that the tree does not imply. */
  public static final String PREDICTED_SPAN = "PredictedSpan";

  /** Universal Propositions' comment on a sentence that nobody annotated for roles. */
  public static final String PROPBANK = "propbank";

  /** The value of {@link #PROPBANK} that says so. */
  public static final String UNANNOTATED = "no-up";

  /** The comment on a sentence that was cut out of one too long to annotate. */
  public static final String FORCED_BREAK = "forced_break";

  /** The comment that says which of a sentence's columns are a model's, and nobody has checked. */
  public static final String UNCHECKED = "unchecked";

  /** The comment that says why a sentence is in a batch. */
  public static final String SELECTED = "selected";

  /** The comment on a sentence whose labels a model recalled from its corrections. */
  public static final String REMEMBERED = "remembered";

  /** The comment on a sentence that is annotated only in part. */
  public static final String PARTIAL = "partial";

  /** Its value where a word that is not marked as a predicate may still be one. */
  public static final String SOME_PREDICATES = "predicates";

  private Marks() {}
}
