package dev.graft.workbench.draft;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.graft.eval.Judgement;

/**
 * One thing that the annotator does. The page sends these and never a draft, and each names the
 * values that it fixes, so nothing becomes annotation that its author did not see.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(name = "head", value = WordEdits.SetHead.class),
  @JsonSubTypes.Type(name = "arc", value = WordEdits.SetArc.class),
  @JsonSubTypes.Type(name = "tag", value = WordEdits.SetTag.class),
  @JsonSubTypes.Type(name = "predicate", value = RoleEdits.SetPredicate.class),
  @JsonSubTypes.Type(name = "roleset", value = RoleEdits.SetRoleset.class),
  @JsonSubTypes.Type(name = "role", value = RoleEdits.SetRole.class),
  @JsonSubTypes.Type(name = "fact", value = FactEdits.SetFact.class),
  @JsonSubTypes.Type(name = "meaning", value = FactEdits.SetMeaning.class),
  @JsonSubTypes.Type(name = "forget", value = FactEdits.ForgetFact.class),
  @JsonSubTypes.Type(name = "adopt", value = Operation.Adopt.class),
  @JsonSubTypes.Type(name = "split-word", value = TokenEdits.SplitWord.class),
  @JsonSubTypes.Type(name = "join-words", value = TokenEdits.JoinWords.class),
  @JsonSubTypes.Type(name = "split", value = Operation.Split.class),
  @JsonSubTypes.Type(name = "join", value = Operation.Join.class),
  @JsonSubTypes.Type(name = "finish", value = Operation.Finish.class),
  @JsonSubTypes.Type(name = "revert", value = Operation.Revert.class)
})
public interface Operation {
  /** An operation within one sentence, after which the rest of it is parsed again. */
  interface Edit extends Operation {
    Draft apply(Draft draft, LabelScheme scheme);
  }

  /** Makes the words from this one on a sentence of their own. */
  record Split(int word) implements Operation {}

  /** Joins the sentence before or after, which must be at the revision that the page saw. */
  record Join(long neighbour, long revision) implements Operation {}

  /** Takes over another annotator's decision at a word. The sentence stays finished. */
  record Adopt(long opinion, Judgement.Kind kind, int word) implements Operation {}

  record Finish(Verdict verdict) implements Operation {}

  /** What is kept of a finished sentence: every value, the fixed ones, or none. */
  enum Verdict {
    ACCEPT,
    ANSWER,
    SKIP
  }

  /** Takes back the change of this name. To revert a revert is to redo. */
  record Revert(String change) implements Operation {}
}
