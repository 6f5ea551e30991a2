package dev.graft.srl;

import dev.graft.learn.linear.Chain;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The training examples of some sentences for the role labeller's three models. */
final class Examples {
  final List<Chain> predicates = new ArrayList<>();
  final List<Chain> senses = new ArrayList<>();
  final List<Chain> roles = new ArrayList<>();

  private final Inventory inventory;
  private final Chain chain = new Chain();

  /**
   * @param coverage of the data; null if it labels every predicate
   * @param random hides columns, so that input may lack them; null for held-out sentences
   */
  Examples(
      List<Sentence> data,
      Inventory inventory,
      @Nullable Coverage coverage,
      @Nullable Random random) {
    this.inventory = inventory;
    boolean emptyMeansUnknown = Gold.emptyMeansUnknown(data);
    // Beside a treebank, sentences with only some predicates marked say nothing of the others.
    boolean treebank = coverage == null && !data.stream().allMatch(Coverage::isPartial);
    for (int s = 0; s < data.size(); s++) {
      int index = s;
      Sentence sentence = data.get(s);
      Words words = inventory.words(sentence, random == null ? Set.of() : hidden(random));
      if (!(treebank && Coverage.isPartial(sentence))) {
        addPredicates(words, id -> coverage == null || coverage.teaches(index, id));
      }
      words.markPredicates(sentence.propositions());
      Candidates candidates = new Candidates(words, inventory.candidateFilter());
      for (Proposition proposition : sentence.propositions()) {
        boolean named = !proposition.roleset().equals(Proposition.UNKNOWN);
        if (named) {
          addSense(words, proposition, random != null);
        }
        if (Gold.teachesRoles(proposition, emptyMeansUnknown)) {
          addRoles(words, candidates, proposition);
        }
      }
    }
  }

  private static Set<Column> hidden(Random random) {
    Set<Column> hidden = EnumSet.noneOf(Column.class);
    double tags = random.nextDouble();
    if (tags < 0.12) {
      hidden.add(tags < 0.04 ? Column.UPOS : Column.XPOS);
    }
    if (random.nextDouble() < 0.3) {
      hidden.add(Column.FEATS);
    }
    return hidden;
  }

  private void addPredicates(Words words, IntPredicate known) {
    int[] gold = Gold.predicates(words.sentence);
    for (int id = 1; id <= words.size; id++) {
      if (known.test(id) && gold[id] != Chain.UNKNOWN && inventory.mayBePredicate(words, id)) {
        PredicateFeatures.add(words, id, inventory.lexicon(), chain.features());
        chain.endPosition(null, gold[id]);
      }
    }
    keep(predicates);
  }

  private void addSense(Words words, Proposition proposition, boolean counted) {
    int id = proposition.predicate();
    List<SenseLexicon.Sense> choices = SenseFeatures.choices(words, id, inventory.lexicon());
    if (choices.size() > 1) {
      SenseFeatures.add(
          words, id, choices, inventory.lexicon(), proposition.roleset(), counted, chain);
      keep(senses);
    }
  }

  private void addRoles(Words words, Candidates candidates, Proposition proposition) {
    Roleset roleset = inventory.lexicon().roleset(proposition.roleset());
    candidates.collect(proposition.predicate(), roleset);
    RoleFeatures features = new RoleFeatures(words, candidates, roleset);
    for (int i = 0; i < candidates.size(); i++) {
      features.add(i, chain.features());
      // Neither "?" nor a held-out role that training lacks has an id, and -1 is Chain.UNKNOWN.
      String role = Roles.canonical(Gold.role(proposition, candidates.word(i)));
      chain.endPosition(null, inventory.roles().id(role));
    }
    keep(roles);
  }

  private void keep(List<Chain> examples) {
    if (chain.length() > 0) {
      examples.add(chain.copy());
    }
    chain.clear();
  }
}
