package dev.graft.tokenize;

import dev.graft.learn.Labels;
import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.LinearModel;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;

/** The examples that paragraphs give a tokenizer's models, by the passes that also tokenize. */
final class Lessons {
  final List<Chain> tokens = new ArrayList<>();
  final List<Chain> sentences = new ArrayList<>();
  final List<Chain> words = new ArrayList<>();

  private final Tokenizer tokenizer;
  private final Labels rules;
  private final boolean keepsRules;

  Lessons(Tokenizer tokenizer, Labels rules, boolean keepsRules) {
    this.tokenizer = tokenizer;
    this.rules = rules;
    this.keepsRules = keepsRules;
  }

  /** The vocabulary has not seen the paragraph. */
  void addTokenized(GoldText gold, WordKnowledge known) {
    JoinedText joined = tokenizer.join(gold.text.toString(), known);
    Chooser breaks = Chooser.oracle(at -> gold.tokenLabel(joined.end(at)), tokens, keepsRules);
    Spans found = split(joined, known, breaks);
    IntList ends = addEnds(gold, joined, found, known);
    Spans whole =
        tokenizer.caseModel == null ? found : Stops.join(found, ends, known, breaks).tokens();
    Chooser expander = Chooser.oracle(at -> gold.wordLabel(joined.start(at), rules), words);
    for (int i = 0; i < whole.size(); i++) {
      tokenizer.expansions.choose(whole, i, expander);
    }
  }

  /** The same for a paragraph whose tokens the model has to supply. */
  void addBoundaries(GoldText gold, WordKnowledge known, LinearModel tokenModel) {
    JoinedText joined = tokenizer.join(gold.text.toString(), known);
    addEnds(gold, joined, split(joined, known, Chooser.of(tokenModel)), known);
  }

  private Spans split(JoinedText joined, WordKnowledge known, Chooser breaks) {
    return TokenBreaks.tokens(
        tokenizer.respell(joined.text, known), tokenizer.caseModel == null ? null : known, breaks);
  }

  private IntList addEnds(GoldText gold, JoinedText joined, Spans found, WordKnowledge known) {
    return SentenceBreaks.ends(
        found,
        tokenizer.caseModel == null ? null : found.over(joined.text),
        known,
        Chooser.oracle(at -> gold.sentenceLabel(joined.end(at)), sentences, keepsRules));
  }
}
