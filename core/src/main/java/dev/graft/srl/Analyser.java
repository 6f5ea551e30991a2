package dev.graft.srl;

import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.ChainLabeller;
import dev.graft.learn.linear.Ranker;
import dev.graft.math.Softmax;
import dev.graft.stage.Request;
import dev.graft.text.GivenSpans;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Proposition.Decision;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a role labeller on one thread: predicates, then each one's roleset, then its roles. */
final class Analyser {
  /** A decision that is surer than this is not worth listing. */
  private static final float CERTAIN = 0.995f;

  private final RoleLabeller model;
  private final Request request;
  private final List<Decision> decisions = new ArrayList<>();
  private final Inventory inventory;
  private final Chain chain = new Chain();
  private final ChainLabeller finder = ChainLabeller.independent();
  private final Ranker ranker = new Ranker();
  private final RoleDecoder decoder;

  Analyser(RoleLabeller model, Request request) {
    this.request = request;
    this.model = model;
    inventory = model.inventory();
    decoder = new RoleDecoder(inventory.roles());
  }

  /** Annotates a sentence, spelling roles as it does, or if it has none as {@code usual} says. */
  Sentence annotate(Sentence sentence, Roles.Spelling usual) {
    if (request.givenPredicates() && !sentence.hasRoles()) {
      return sentence;
    }
    Words words = inventory.words(sentence, Set.of());
    List<Proposition> given = new ArrayList<>();
    if (request.keep() && sentence.hasRoles()) {
      given.addAll(sentence.propositions());
    } else if (request.givenPredicates()) {
      sentence.propositions().forEach(proposition -> given.add(blank(proposition.predicate())));
    } else {
      predicates(words).forEach((int id) -> given.add(blank(id)));
    }
    boolean emptyMeansUnknown = !request.keep() || Gold.emptyMeansUnknown(List.of(sentence));
    Roles.Spelling spelling = Objects.requireNonNullElse(Roles.spelling(List.of(sentence)), usual);
    words.markPredicates(given);
    Candidates candidates = new Candidates(words, inventory.candidateFilter());
    List<Proposition> propositions = new ArrayList<>();
    List<Proposition> own = new ArrayList<>();
    for (Proposition proposition : given) {
      boolean open =
          proposition.arguments().isEmpty()
              && (emptyMeansUnknown || proposition.roleset().equals(Proposition.UNKNOWN));
      Proposition whole = complete(proposition, open, words, candidates, spelling);
      propositions.add(whole);
      if (open) {
        own.add(whole);
      }
    }
    Sentence.Builder labelled = sentence.toBuilder().propositions(propositions);
    Sentence result = (request.keep() ? labelled : GivenSpans.drop(labelled)).build();
    EdgeHead.Scorer edges = words.reading == null ? null : words.reading.edges();
    // Roles that a person gave follow that person's tree.
    return edges == null ? result : SpanDecoder.marked(result, own, edges);
  }

  /** Fills in what a proposition lacks; if it is open, that is all its roles. */
  private Proposition complete(
      Proposition given,
      boolean open,
      Words words,
      Candidates candidates,
      Roles.Spelling spelling) {
    int id = given.predicate();
    decisions.clear();
    boolean named = !given.roleset().equals(Proposition.UNKNOWN);
    Roleset roleset = inventory.lexicon().roleset(named ? given.roleset() : sense(words, id));
    candidates.collect(id, roleset);
    fillChain(words, candidates, roleset, open ? null : given);
    List<Argument> arguments = decode(candidates, roleset, spelling);
    if (!open) {
      addKept(given, roleset, arguments);
    }
    if (inventory.marksPredicates() && (open || Gold.role(given, id).equals(Proposition.UNKNOWN))) {
      mark(id, arguments);
    }
    String meaning = roleset.meaning().isEmpty() ? given.meaning() : roleset.meaning();
    return new Proposition(id, roleset.id(), arguments, meaning, decisions);
  }

  static Proposition blank(int predicate) {
    return new Proposition(predicate, Proposition.UNKNOWN, List.of());
  }

  /** The ids of the words that the model takes for predicates. */
  IntArrayList predicates(Words words) {
    IntArrayList ids = new IntArrayList();
    chain.clear();
    for (int id = 1; id <= words.size; id++) {
      if (inventory.mayBePredicate(words, id)) {
        PredicateFeatures.add(words, id, inventory.lexicon(), chain.features());
        chain.endPosition(null, Chain.UNKNOWN);
        ids.add(id);
      }
    }
    int[] labels = model.predicates().decode(chain, finder);
    IntArrayList found = new IntArrayList();
    for (int i = 0; i < labels.length; i++) {
      if (labels[i] == 1) {
        found.add(ids.getInt(i));
      }
    }
    return found;
  }

  private String sense(Words words, int id) {
    SenseLexicon lexicon = inventory.lexicon();
    List<SenseLexicon.Sense> choices = SenseFeatures.choices(words, id, lexicon);
    if (choices.isEmpty()) {
      if (request.confidence()) {
        decisions.add(Calibration.GUESSED_SENSE);
      }
      return lexicon.guess(words.sentence, id);
    }
    if (choices.size() == 1) {
      return choices.get(0).roleset();
    }
    chain.clear();
    SenseFeatures.add(words, id, choices, lexicon, Proposition.UNKNOWN, false, chain);
    float[] scores = ranker.scores(model.senses().prepare(chain, ranker), model.senses().model());
    int best = Softmax.argmax(scores, scores.length);
    if (request.confidence()) {
      decisions.add(model.calibration().sense(scores, best));
    }
    return choices.get(best).roleset();
  }

  /** Lists a predicate's candidates. Those whose role is given are fixed to it, and not scored. */
  private void fillChain(
      Words words, Candidates candidates, Roleset roleset, @Nullable Proposition given) {
    RoleFeatures features = new RoleFeatures(words, candidates, roleset);
    chain.clear();
    for (int i = 0; i < candidates.size(); i++) {
      String role = given == null ? Proposition.UNKNOWN : Gold.role(given, candidates.word(i));
      if (role.equals(Proposition.UNKNOWN)) {
        features.add(i, chain.features());
        chain.endPosition(null, Chain.UNKNOWN);
      } else {
        int label = Math.max(Inventory.NO_ROLE, inventory.roles().id(Roles.canonical(role)));
        chain.endPosition(new int[] {label}, label);
      }
    }
  }

  /** The arguments among the chain's open candidates. */
  private List<Argument> decode(Candidates candidates, Roleset roleset, Roles.Spelling spelling) {
    int[] labels = decoder.decode(chain, model.roles());
    List<Argument> arguments = new ArrayList<>();
    for (int i = 0; i < labels.length; i++) {
      if (chain.gold(i) != Chain.UNKNOWN) {
        continue;
      }
      int word = candidates.word(i);
      float confidence = Float.NaN;
      if (request.confidence() && (request.doubts() || labels[i] != Inventory.NO_ROLE)) {
        Decision decision = model.calibration().role(word, decoder.scores(i), labels[i]);
        confidence = decision.probability();
        if (confidence <= CERTAIN) {
          decisions.add(decision);
        }
      }
      if (labels[i] != Inventory.NO_ROLE) {
        String role = inventory.roles().name(labels[i]);
        arguments.add(
            new Argument(
                word, Roles.respell(role, spelling), confidence, roleset.description(role)));
      }
    }
    return arguments;
  }

  private static void addKept(Proposition given, Roleset roleset, List<Argument> arguments) {
    for (Argument kept : given.arguments()) {
      if (!kept.role().equals(Proposition.UNKNOWN)) {
        String meaning = kept.meaning() == null ? roleset.description(kept.role()) : kept.meaning();
        arguments.add(new Argument(kept.word(), kept.role(), kept.confidence(), meaning));
      }
    }
    arguments.sort(Comparator.comparingInt(Argument::word));
  }

  /** Puts {@code V} on the predicate, unless it has a role of its own. */
  private static void mark(int predicate, List<Argument> arguments) {
    int at = 0;
    while (at < arguments.size() && arguments.get(at).word() < predicate) {
      at++;
    }
    if (at == arguments.size() || arguments.get(at).word() != predicate) {
      arguments.add(at, new Argument(predicate, Roles.PREDICATE));
    }
  }
}
