package dev.graft.srl;

import dev.graft.learn.linear.Stack;
import dev.graft.stage.Annotator;
import dev.graft.stage.Request;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Finds the predicates of parsed sentences, chooses their rolesets and labels their arguments. */
public final class RoleLabeller implements Annotator {
  static final RoleLabeller EMPTY =
      new RoleLabeller(Inventory.EMPTY, Stack.EMPTY, Stack.EMPTY, Stack.EMPTY, Calibration.USUAL);

  static final int PREDICATE_LABELS = 2;
  static final int SENSE_LABELS = 1;

  private final Inventory inventory;
  private final Stack predicates;
  private final Stack senses;
  private final Stack roles;
  private final Calibration calibration;

  RoleLabeller(
      Inventory inventory, Stack predicates, Stack senses, Stack roles, Calibration calibration) {
    this.inventory = inventory;
    this.predicates = predicates;
    this.senses = senses;
    this.roles = roles;
    this.calibration = calibration;
  }

  RoleLabeller with(Calibration changed) {
    return new RoleLabeller(inventory, predicates, senses, roles, changed);
  }

  RoleLabeller with(RoleNetwork changed) {
    return new RoleLabeller(inventory.with(changed), predicates, senses, roles, calibration);
  }

  /** A smaller and faster labeller, without stray senses and the weights under a threshold. */
  public RoleLabeller pruned(float threshold) {
    UnaryOperator<Stack> prune = stack -> new Stack(stack.model().pruned(threshold), stack.guide());
    return new RoleLabeller(
        inventory.with(inventory.lexicon().pruned()),
        prune.apply(predicates),
        prune.apply(senses),
        prune.apply(roles),
        calibration);
  }

  Calibration calibration() {
    return calibration;
  }

  Inventory inventory() {
    return inventory;
  }

  Stack predicates() {
    return predicates;
  }

  Stack senses() {
    return senses;
  }

  Stack roles() {
    return roles;
  }

  /**
   * With given predicates, a sentence that has no role columns comes back as it was. With {@code
   * keep}, one that has them keeps its predicates, and gains the rolesets and roles marked {@code
   * ?} and those of predicates that have no roles yet.
   */
  @Override
  public List<Sentence> annotate(List<Sentence> batch, Request request) {
    Analyser analyser = new Analyser(this, request);
    List<Sentence> result = new ArrayList<>(batch.size());
    for (Sentence sentence : batch) {
      Trees.check(sentence);
      for (int id = 1; id <= sentence.size(); id++) {
        if (sentence.head(id) == Sentence.NO_HEAD) {
          throw sentence.error(
              id, "srl needs a tree, but HEAD is missing: run the parse stage too");
        }
      }
      result.add(analyser.annotate(sentence, inventory.spelling()));
    }
    return result;
  }

  @Override
  public List<Sentence> labels(List<Sentence> corrected) {
    return RoleRecall.labels(corrected, this);
  }

  @Override
  public Sentence recalled(Sentence annotated, Sentence labels, int changed, Request request) {
    return RoleRecall.recalled(annotated, labels, changed, request);
  }

  /** The roles that it knows, spelt as its training data did. */
  public List<String> roleNames() {
    return inventory.roles().names().stream()
        .skip(1)
        .map(role -> Roles.respell(role, inventory.spelling()))
        .sorted()
        .toList();
  }

  /** The rolesets that it knows for a word of a parsed sentence. */
  public List<Roleset> rolesets(Sentence sentence, int id) {
    SenseLexicon lexicon = inventory.lexicon();
    return lexicon.senses(new Words(sentence, Set.of(), lexicon).lemma[id]).stream()
        .map(sense -> lexicon.roleset(sense.roleset()))
        .distinct()
        .toList();
  }

  @Override
  public Map<String, String> describe() {
    List<String> spelt = roleNames();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("roles", spelt.size() + ": " + String.join(" ", spelt));
    facts.put("rolesets", String.valueOf(inventory.lexicon().size()));
    facts.put("rolesets from frame files", String.valueOf(inventory.lexicon().described()));
    facts.put(
        "weights",
        String.valueOf(predicates.model().size() + senses.model().size() + roles.model().size()));
    RoleNetwork network = inventory.network();
    if (network != null) {
      facts.put("network", network.trunk().describe());
      facts.put("spans", network.edges() == null ? "from the tree" : "learnt");
    }
    return facts;
  }

  @Override
  public void write(SectionWriter out) {
    inventory.write(out);
    predicates.write(out);
    senses.write(out);
    roles.write(out);
    out.writeOptional(inventory.clusters(), Clusters::write);
    calibration.write(out);
    out.writeOptional(inventory.network(), RoleNetwork::write);
  }

  static RoleLabeller read(SectionReader in) {
    Inventory inventory = Inventory.read(in);
    in.require(inventory.roles().size() > 0, "there are no roles");
    Stack predicates = read(in, PREDICATE_LABELS);
    Stack senses = read(in, SENSE_LABELS);
    Stack roles = read(in, inventory.roles().size());
    inventory = in.hasLastPart() ? inventory.with(Clusters.read(in)) : inventory;
    Calibration calibration = Calibration.read(in);
    inventory =
        in.version() > 3 && in.readBoolean() ? inventory.with(RoleNetwork.read(in)) : inventory;
    return new RoleLabeller(inventory, predicates, senses, roles, calibration);
  }

  private static Stack read(SectionReader in, int labels) {
    Stack stack = Stack.read(in);
    in.require(stack.model().labels() == labels, "the weights do not match the labels");
    return stack;
  }
}
