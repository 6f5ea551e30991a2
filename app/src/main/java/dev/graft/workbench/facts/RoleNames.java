package dev.graft.workbench.facts;

import dev.graft.extract.Phrase;
import dev.graft.srl.RoleLabeller;
import dev.graft.srl.Roleset;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names roles by what they mean. */
public final class RoleNames {
  /** A role that the annotator can give. */
  public record Named(String role, String name) {}

  /** A sense of a word, with the roles that it takes. */
  public record Meaning(String roleset, String meaning, List<Named> roles) {}

  /** For a sense that no frame file describes. */
  private static final List<Named> PARTIES =
      List.of(
          new Named("ARG0", "doer"),
          new Named("ARG1", "thing affected"),
          new Named("ARG2", "other party"),
          new Named("ARG3", "further party"),
          new Named("ARG4", "end point"));

  private static final List<Named> CIRCUMSTANCES =
      List.of(
          new Named("ARGM-TMP", "when"),
          new Named("ARGM-LOC", "where"),
          new Named("ARGM-MNR", "how"),
          new Named(Phrase.CONDITION, "on what condition"),
          new Named("ARGM-PRP", "what for"),
          new Named("ARGM-CAU", "why"));

  private static final Pattern NUMBER =
      Pattern.compile("(?i)(?:\\bthe )?\\b(?:arg[- ]?|a)([0-4])\\b");

  private RoleNames() {}

  static String of(@Nullable Roleset roleset, String role) {
    String described = roleset == null ? null : roleset.description(role);
    String usual = role.equals("ARGM-PNC") ? "ARGM-PRP" : role;
    return described != null
        ? plain(roleset, described)
        : Stream.concat(PARTIES.stream(), CIRCUMSTANCES.stream())
            .filter(named -> named.role.equals(usual))
            .map(Named::name)
            .findAny()
            .orElse(role.replace('_', ' '));
  }

  /** A frame file's wording, without the numbers by which it refers to other roles. */
  static String plain(@Nullable Roleset roleset, String text) {
    return NUMBER
        .matcher(text.replaceAll("\\s+", " ").strip())
        .replaceAll(
            found -> {
              Named party = PARTIES.get(Integer.parseInt(found.group(1)));
              String own = roleset == null ? null : roleset.description(party.role);
              return Matcher.quoteReplacement(
                  "the "
                      + (own == null || NUMBER.matcher(own).find()
                          ? party.name
                          : own.split(",", 2)[0]));
            });
  }

  /** The senses that a fact's word may have, its present one among them. */
  static List<Meaning> meanings(RoleLabeller labeller, Sentence sentence, PlainFact fact) {
    List<Roleset> rolesets = new ArrayList<>(labeller.rolesets(sentence, fact.word()));
    if (rolesets.stream().noneMatch(roleset -> roleset.id().equals(fact.roleset()))) {
      rolesets.add(new Roleset(fact.roleset(), fact.meaning(), List.of(), 0));
    }
    rolesets.sort(Comparator.comparing(Roleset::id));
    List<Meaning> meanings = new ArrayList<>();
    for (Roleset roleset : rolesets) {
      List<Named> roles = new ArrayList<>();
      for (Named party : PARTIES) {
        if (roleset.descriptions().isEmpty() || roleset.description(party.role) != null) {
          roles.add(new Named(party.role, of(roleset, party.role)));
        }
      }
      roles.addAll(CIRCUMSTANCES);
      labeller.roleNames().stream()
          .filter(
              role ->
                  Roles.spelling(role) == null
                      && Roles.base(role).equals(role)
                      && Roles.isScored(role))
          .forEach(role -> roles.add(new Named(role, of(null, role))));
      meanings.add(new Meaning(roleset.id(), plain(roleset, roleset.meaning()), roles));
    }
    return meanings;
  }
}
