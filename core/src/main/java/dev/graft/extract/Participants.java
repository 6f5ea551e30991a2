package dev.graft.extract;

import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Roles;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One predicate's arguments: the labeller's, and those that the tree shows and it missed. */
final class Participants {
  static final String AGENT = "ARG0";
  static final String PATIENT = "ARG1";
  static final String LIGHT_VERB = "ARGM-LVB";
  static final String TRUE_PREDICATE = "ARGM-PRR";
  private static final String THIRD = "ARG2";

  /** Roles that are no participants, or that a column of its own expresses. */
  private static final Set<String> GRAMMATICAL =
      Set.of("ARGM-MOD", "ARGM-NEG", "ARGM-DIS", LIGHT_VERB, TRUE_PREDICATE, Proposition.UNKNOWN);

  private final Syntax syntax;
  private final Scopes scopes;
  private final int predicate;
  private final List<Filler> fillers = new ArrayList<>();

  /** Starts from the labeller's arguments, with antecedents in place of relative pronouns. */
  Participants(Syntax syntax, Scopes scopes, Proposition proposition) {
    this.syntax = syntax;
    this.scopes = scopes;
    predicate = proposition.predicate();
    List<Argument> pronouns = new ArrayList<>();
    for (Argument argument : labelled(syntax, proposition)) {
      if (argument.role().startsWith("R-")
          || Relatives.resolve(syntax, argument.word()) != argument.word()) {
        pronouns.add(argument);
      } else {
        fillers.add(new Filler(syntax, argument, false));
      }
    }
    for (Argument pronoun : pronouns) {
      int antecedent = Relatives.resolve(syntax, pronoun.word());
      Filler filler =
          new Filler(syntax, new Argument(antecedent, pronoun.role(), pronoun.confidence()), false);
      if (antecedent != pronoun.word()
          && find(filler.role()) == null
          && find(filler.mention()) == null) {
        fillers.add(filler);
      }
    }
  }

  private static List<Argument> labelled(Syntax syntax, Proposition proposition) {
    return proposition.arguments().stream()
        .filter(argument -> Roles.isScored(argument.role()))
        .filter(argument -> !GRAMMATICAL.contains(Roles.canonical(argument.role())))
        .filter(argument -> !syntax.asides().contains(argument.word()))
        .filter(argument -> !isStranded(syntax, argument.word()))
        .toList();
  }

  /** Whether a word is a preposition that stands alone, as in "is not limited to:". */
  private static boolean isStranded(Syntax syntax, int id) {
    return English.ROLE_MARKERS.contains(syntax.word(id))
        && !syntax.isNominal(id)
        && syntax.child(id, child -> !syntax.is(child, "punct")) == 0;
  }

  List<Filler> fillers() {
    return fillers;
  }

  /**
   * Adds the parties that the tree shows.
   *
   * @param verb the verb whose subject is the predicate's: itself, or its light verb
   * @param hasAgent tells whether the predicate's roleset allows an ARG0
   * @param overrule whether the labeller's roles may be changed where the tree contradicts them
   */
  void complete(int verb, BooleanSupplier hasAgent, boolean overrule) {
    int modifier = Compounds.agent(syntax, predicate);
    if (modifier != 0) {
      fillers.removeIf(filler -> overrule);
      fill(AGENT, modifier);
      fill(PATIENT, syntax.head(predicate));
    } else if (syntax.isVerb(verb)) {
      addSubject(verb, hasAgent, overrule);
      fill(AGENT, scopes.isPassive(verb) ? agent(verb) : 0);
      if (verb == predicate) {
        fill(PATIENT, object(verb));
        shareWithConjuncts();
      }
    } else if (syntax.isNominal(predicate)) {
      completeNoun();
    } else if (fillers.stream().noneMatch(filler -> filler.word() < predicate)
        && syntax.child(predicate, "cop") != 0) {
      Mention subject = scopes.of(predicate).subject();
      fill(hasAgent.getAsBoolean() ? AGENT : PATIENT, subject);
    }
  }

  private void addSubject(int verb, BooleanSupplier hasAgent, boolean overrule) {
    Mention subject = scopes.of(verb).subject();
    if (subject == null) {
      return;
    }
    Filler labelled = find(subject);
    if (scopes.isPassive(verb)) {
      fill(find(PATIENT) == null ? PATIENT : THIRD, verb == predicate ? subject : null);
    } else if (labelled == null) {
      // The labeller takes the subject of "allows B to pay", or a word of an item, for the payer.
      boolean governed = scopes.isGoverned(verb) && overrule;
      Filler usurper =
          first(
              filler ->
                  governed
                      && syntax.head(filler.word()) != verb
                      && (filler.role().equals(AGENT) || scopes.isSubject(filler.word())));
      if (usurper != null) {
        fillers.remove(usurper);
        fill(usurper.role(), subject);
      } else if (find(AGENT) == null) {
        fill(hasAgent.getAsBoolean() ? AGENT : PATIENT, subject);
      }
    } else if (overrule
        && labelled.role().equals(PATIENT)
        && find(AGENT) == null
        && verb == predicate) {
      int object = object(verb);
      Filler other = find(new Mention(syntax, object));
      if (object != 0
          && (other == null || other.role().equals(PATIENT))
          && hasAgent.getAsBoolean()) {
        fillers.remove(labelled);
        fill(AGENT, subject);
      }
    }
  }

  private int agent(int verb) {
    return syntax.child(verb, "obl:agent");
  }

  /** A verb's object, which in "sell or lease it" may hang on either verb. */
  private int object(int verb) {
    int own = ownObject(verb);
    for (int other :
        own == 0 && !scopes.isPassive(verb) ? Conjuncts.adjacent(syntax, verb) : IntList.of()) {
      own = ownObject(other) > verb ? ownObject(other) : own;
    }
    return own;
  }

  private int ownObject(int verb) {
    int object = syntax.child(verb, "obj");
    // As in "hold harmless the Licensor".
    boolean adjective =
        syntax.head(verb + 1 > syntax.size ? 0 : verb + 1) == verb
            && syntax.upos(verb + 1).equals("ADJ");
    return Relatives.resolve(
        syntax, object == 0 && adjective ? syntax.child(verb + 1, "obj") : object);
  }

  /** Verbs side by side share what stands around them: "was cut and sold by the Seller". */
  private void shareWithConjuncts() {
    IntList group = Conjuncts.adjacent(syntax, predicate);
    for (int other : group) {
      Proposition proposition = syntax.proposition(other);
      for (Argument argument :
          proposition == null ? List.<Argument>of() : labelled(syntax, proposition)) {
        String role = Roles.canonical(argument.role());
        // The numbers above 1 mean something else in each roleset.
        boolean same = role.equals(AGENT) || role.equals(PATIENT) || role.startsWith("ARGM");
        if (same
            && argument.word() > Math.max(predicate, other)
            && !group.contains(argument.word())) {
          fill(role, argument.word());
        }
      }
    }
  }

  /** "The court's rejection of the appeal", "activation of A by B". */
  private void completeNoun() {
    int of = modifier(syntax, predicate, English.OF);
    int by = agentOfNoun(syntax, predicate);
    if (by != 0) {
      fill(AGENT, by);
      fill(PATIENT, of);
    }
  }

  /** The doer in "B's use of A" or "use of A by B", where "by B" often hangs on A; or 0. */
  static int agentOfNoun(Syntax syntax, int noun) {
    int of = modifier(syntax, noun, English.OF);
    int by = modifier(syntax, noun, English.BY);
    by = by == 0 ? modifier(syntax, of, English.BY) : by;
    return by == 0 && of != 0 ? syntax.child(noun, "nmod:poss") : by;
  }

  private static int modifier(Syntax syntax, int noun, String preposition) {
    return syntax.child(noun, id -> syntax.is(id, "nmod") && syntax.marker(id).equals(preposition));
  }

  private void fill(String role, int word) {
    fill(
        role,
        word == 0 || word == predicate || syntax.asides().contains(word)
            ? null
            : new Mention(syntax, word));
  }

  /** Gives a word a role, unless the word has one or the role is taken. */
  private void fill(String role, @Nullable Mention mention) {
    if (mention != null && find(role) == null && find(mention) == null) {
      fillers.add(Filler.inferred(role, mention));
    }
  }

  private @Nullable Filler find(String role) {
    return first(filler -> filler.role().equals(role));
  }

  private @Nullable Filler find(Mention mention) {
    return first(filler -> mention.is(filler.syntax(), filler.word()));
  }

  private @Nullable Filler first(Predicate<Filler> test) {
    for (Filler filler : fillers) {
      if (test.test(filler)) {
        return filler;
      }
    }
    return null;
  }
}
