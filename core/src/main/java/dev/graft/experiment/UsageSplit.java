package dev.graft.experiment;

import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The predicates that a target domain uses differently from the source.
 *
 * @param different lemmas or rolesets, in lower case
 */
public record UsageSplit(SortedSet<String> different) {
  /** About the share of such verbs in Lim et al.'s Table 4. */
  private static final double SHARE = 1 / 3.0;

  /** Pseudo-counts of the source's roles, which keep a rare lemma from seeming to have moved. */
  private static final double SMOOTHING = 5;

  public static UsageSplit listed(Collection<String> names) {
    SortedSet<String> different = new TreeSet<>();
    names.forEach(name -> different.add(name.toLowerCase(Locale.ROOT)));
    return new UsageSplit(different);
  }

  /**
   * The lemmas whose roles move furthest, by Jensen-Shannon divergence, up to a third of the
   * target's predicates. Lemmas that the source lacks come first.
   */
  public static UsageSplit measured(List<Sentence> source, List<Sentence> target) {
    Map<String, RoleCounts> before = profiles(source);
    Map<String, RoleCounts> after = profiles(target);
    Map<String, Double> moved = new TreeMap<>();
    after.forEach(
        (lemma, profile) ->
            moved.put(lemma, profile.divergence(before.getOrDefault(lemma, new RoleCounts()))));
    double room = SHARE * after.values().stream().mapToInt(profile -> profile.predicates).sum();
    SortedSet<String> different = new TreeSet<>();
    for (Map.Entry<String, Double> entry :
        moved.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .toList()) {
      room -= after.getOrDefault(entry.getKey(), new RoleCounts()).predicates;
      if (room < 0) {
        break;
      }
      different.add(entry.getKey());
    }
    return new UsageSplit(different);
  }

  /** The sentences with just those propositions whose gold predicate is of one usage. */
  List<Sentence> only(List<Sentence> sentences, List<Sentence> gold, boolean isDifferent) {
    List<Sentence> parts = new ArrayList<>();
    for (int i = 0; i < sentences.size(); i++) {
      Sentence truth = gold.get(i);
      List<Proposition> kept =
          IntStream.range(0, truth.propositions().size())
              .filter(k -> differs(truth, truth.propositions().get(k)) == isDifferent)
              .mapToObj(sentences.get(i).propositions()::get)
              .toList();
      parts.add(sentences.get(i).toBuilder().propositions(kept).build());
    }
    return parts;
  }

  /** Whether a gold predicate is one of them. */
  private boolean differs(Sentence sentence, Proposition proposition) {
    return different.contains(lemma(sentence, proposition))
        || different.contains(proposition.roleset().toLowerCase(Locale.ROOT));
  }

  private static String lemma(Sentence sentence, Proposition proposition) {
    int id = proposition.predicate();
    return sentence
        .get(sentence.has(Column.LEMMA, id) ? Column.LEMMA : Column.FORM, id)
        .toLowerCase(Locale.ROOT);
  }

  private static Map<String, RoleCounts> profiles(List<Sentence> sentences) {
    Map<String, RoleCounts> profiles = new HashMap<>();
    for (Sentence sentence : sentences) {
      for (Proposition proposition : sentence.propositions()) {
        profiles
            .computeIfAbsent(lemma(sentence, proposition), lemma -> new RoleCounts())
            .add(proposition);
      }
    }
    return profiles;
  }

  /** The roles that one lemma has in one domain. */
  private static final class RoleCounts {
    private final Map<String, Integer> roles = new HashMap<>();
    private int arguments;
    private int predicates;

    void add(Proposition proposition) {
      predicates++;
      for (Proposition.Argument argument : proposition.arguments()) {
        if (Roles.isScored(argument.role())) {
          roles.merge(Roles.canonical(argument.role()), 1, Integer::sum);
          arguments++;
        }
      }
    }

    double divergence(RoleCounts source) {
      if (source.arguments == 0) {
        return source.predicates == 0 || arguments > 0 ? Math.log(2) : 0;
      }
      Set<String> all = new HashSet<>(roles.keySet());
      all.addAll(source.roles.keySet());
      double sum = 0;
      for (String role : all) {
        double p = source.roles.getOrDefault(role, 0) / (double) source.arguments;
        double q = (roles.getOrDefault(role, 0) + SMOOTHING * p) / (arguments + SMOOTHING);
        sum += (p == 0 ? 0 : p * Math.log(2 * p / (p + q))) + q * Math.log(2 * q / (p + q));
      }
      return sum / 2;
    }
  }
}
