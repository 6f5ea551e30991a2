package dev.graft.extract;

import dev.graft.text.Confidence;
import dev.graft.text.Roles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;

/**
 * The signs of whether a row is right, which a logistic regression makes a probability. All are
 * found in a saved annotation too. {@code CONTRIBUTING.md} says how to fit the weights anew.
 */
enum Evidence {
  BIAS,
  /** The log odds that all the parties' roles are right. */
  ROLES,
  /** The log odds of the least sure arc of the predicate or a party. */
  ARC,
  /** The log odds that the arcs of all the predicate's dependents are right. */
  DEPENDENTS,
  /** Whether the predicate modifies a noun. */
  MODIFIER,
  MODAL,
  /** The number of parties that a rule added, in a clause without a modal. */
  INFERRED,
  /** The same in a clause with one, where the tree is a better guide. */
  INFERRED_UNDER_MODAL,
  NO_PARTY,
  ONE_PARTY,
  /** The number of parties whose role has a number above 1. */
  OBLIQUE_PARTIES,
  /** The number of dependents that could be parties and are not. */
  PASSED_OVER,
  NO_SUBJECT;

  private static final double SUREST = 0.999;
  private static final Set<String> COULD_BE_PARTY =
      Set.of("nsubj", "obj", "iobj", "obl", "nmod", "ccomp", "xcomp", "compound");

  private static final class Fitted {
    static final double[] WEIGHTS = read();

    private static double[] read() {
      Properties weights = new Properties();
      try (InputStream in = Evidence.class.getResourceAsStream("confidence.properties")) {
        weights.load(Objects.requireNonNull(in));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return Arrays.stream(values())
          .mapToDouble(sign -> Double.parseDouble(weights.getProperty(sign.key())))
          .toArray();
    }
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Each sign's value; none if the annotation has no probabilities. */
  static double[] of(Syntax syntax, int predicate, boolean modal, List<Filler> fillers) {
    if (!Analysis.hasProbabilities(syntax.sentence)) {
      return new double[0];
    }
    double[] signs = new double[values().length];
    int head = syntax.clause(predicate);
    List<Filler> parties = fillers.stream().filter(Filler::isParty).toList();
    double roles = parties.isEmpty() ? 0.5 : 1;
    double arc = arc(syntax, head);
    for (Filler party : parties) {
      roles *= known(party.argument().confidence());
      arc = Math.min(arc, arc(party.syntax(), party.word()));
      (modal ? INFERRED_UNDER_MODAL : INFERRED).add(signs, party.inferred());
      OBLIQUE_PARTIES.add(
          signs, Roles.isCore(party.role()) && party.role().compareTo(Participants.PATIENT) > 0);
    }
    double dependents = 1;
    for (int id : syntax.children(head, child -> !syntax.is(child, "punct"))) {
      dependents *= arc(syntax, id);
      int word = Relatives.resolve(syntax, id);
      PASSED_OVER.add(
          signs,
          COULD_BE_PARTY.contains(syntax.relation(id))
              && parties.stream().noneMatch(party -> party.mention().is(syntax, word)));
    }
    BIAS.add(signs, true);
    MODIFIER.add(signs, syntax.is(head, "acl") || syntax.is(head, "amod"));
    MODAL.add(signs, modal);
    NO_PARTY.add(signs, parties.isEmpty());
    ONE_PARTY.add(signs, parties.size() == 1);
    NO_SUBJECT.add(signs, syntax.child(head, "nsubj") == 0);
    signs[ROLES.ordinal()] = logOdds(roles);
    signs[ARC.ordinal()] = logOdds(arc);
    signs[DEPENDENTS.ordinal()] = logOdds(dependents);
    return signs;
  }

  /** NaN if there are no signs. */
  static double probability(double[] signs) {
    return signs.length == 0 ? Double.NaN : probability(signs, Fitted.WEIGHTS);
  }

  static double probability(double[] signs, double[] weights) {
    double sum = 0;
    for (int i = 0; i < signs.length; i++) {
      sum += signs[i] * weights[i];
    }
    return 1 / (1 + Math.exp(-sum));
  }

  private void add(double[] signs, boolean present) {
    signs[ordinal()] += present ? 1 : 0;
  }

  private static double arc(Syntax syntax, int id) {
    Confidence tree = syntax.sentence.confidence();
    return tree == null ? 1 : known(tree.arcs()[id - 1]);
  }

  /** What was given, and not predicted, counts as certain. Files keep four decimals. */
  private static double known(double probability) {
    return Double.isNaN(probability) ? 1 : Math.round(probability * 1e4) / 1e4;
  }

  private static double logOdds(double probability) {
    double clipped = Math.max(1 - SUREST, Math.min(SUREST, probability));
    return Math.log(clipped / (1 - clipped));
  }
}
