package dev.graft.extract;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Works out each clause's subject, polarity, modal and conditions. What a clause does not say
 * itself it takes from its lead-in, the conjunct before it, or the word that it is a complement of.
 */
final class Scopes {
  /** No real clause is nested so deep, and a made-up tree must not exhaust the stack. */
  private static final int DEEPEST = 100;

  private final Syntax syntax;
  private final @Nullable Scope[] known;
  private final @Nullable Scope[] leadIns;

  /** Where the item that a verb heads starts; what precedes that belongs to the lead-in. */
  private final int[] itemStarts;

  private int depth;

  Scopes(Syntax syntax) {
    this.syntax = syntax;
    known = new Scope[syntax.size + 1];
    leadIns = new Scope[syntax.size + 1];
    itemStarts = new int[syntax.size + 1];
  }

  /** Makes a verb the head of a list's item. */
  void govern(int verb, int itemStart, Scope leadIn) {
    leadIns[verb] = leadIn;
    itemStarts[verb] = itemStart;
    known[verb] = null;
  }

  /** Whether a lead-in or a word such as "allow" says who a verb's subject is. */
  boolean isGoverned(int verb) {
    return leadIns[verb] != null || (control(verb) != null && syntax.isVerb(syntax.head(verb)));
  }

  Scope of(int head) {
    Scope scope = known[head];
    if (scope == null) {
      known[head] = Scope.NONE;
      depth++;
      scope =
          head == 0 || depth > DEEPEST
              ? Scope.NONE
              : own(head, inherited(head), itemStarts[head], syntax.size);
      depth--;
      known[head] = scope;
    }
    return scope;
  }

  /** Whether a clause is denied. A negative object counts, though no conjunct shares it. */
  boolean negated(int head) {
    return of(head).negated() || hasNegativeObject(head);
  }

  private boolean hasNegativeObject(int head) {
    return syntax.child(
            head,
            id ->
                (syntax.is(id, "obj") || syntax.is(id, "iobj") || syntax.is(id, "obl:agent"))
                    && Negation.isNegative(syntax, id))
        != 0;
  }

  /** Adds to an inherited scope what a head's dependents between two words say. */
  Scope own(int head, Scope inherited, int from, int to) {
    Mention subject = inherited.subject();
    boolean negativeSubject = inherited.negativeSubject();
    boolean denied =
        !syntax.isVerb(head) && syntax.isNominal(head) && Negation.isNegative(syntax, head);
    String modal = inherited.modal();
    List<Mention> conditions = new ArrayList<>(inherited.conditions());
    for (int id : syntax.children(head, child -> child >= from && child <= to)) {
      if (isSubject(id)) {
        subject = new Mention(syntax, Relatives.resolve(syntax, id));
        negativeSubject = Negation.isNegative(syntax, id);
      } else if (syntax.is(id, "aux") && !modal(id).isEmpty()) {
        // "Should the Buyer default" is a condition.
        modal = syntax.is(head, "advcl") && syntax.start(head) == id ? modal : modal(id);
      } else if (Conditions.isCondition(syntax, id)) {
        conditions.add(new Mention(syntax, id));
      }
      denied |=
          Negation.denies(syntax, id) || (syntax.is(id, "aux") && Negation.follows(syntax, id));
    }
    // "Cannot fail to" and "may not refuse to" are two denials; "neither ... nor" is one.
    boolean complement = leadIns[head] == null && !syntax.is(head, "conj") && control(head) != null;
    boolean negated = complement ? inherited.negated() != denied : inherited.negated() || denied;
    return new Scope(subject, negativeSubject, negated || negativeSubject, modal, conditions);
  }

  /** The modal that a word is, or "". */
  String modal(int id) {
    String word = English.CLIPPED.getOrDefault(syntax.word(id), syntax.word(id));
    if (English.MODALS.contains(word)) {
      return word;
    }
    return syntax.xpos(id).equals("MD") ? syntax.lemma(id) : "";
  }

  boolean isSubject(int id) {
    // A finite verb has no compound; the parser still takes it for a noun.
    boolean misread =
        syntax.is(id, "compound")
            && id < syntax.head(id)
            && syntax.isNominal(id)
            && syntax.isInflected(syntax.head(id))
            && syntax.child(syntax.head(id), "nsubj") == 0;
    return (syntax.is(id, "nsubj") || syntax.is(id, "csubj") || misread)
        && !syntax.asides().contains(id);
  }

  private Scope inherited(int head) {
    Scope leadIn = leadIns[head];
    if (leadIn != null) {
      return leadIn;
    }
    int governor = syntax.head(head);
    int stranded = strandedModal(head);
    if (stranded != 0) {
      Scope scope = of(syntax.clause(stranded));
      return scope.with(scope.negated() || Negation.follows(syntax, stranded), modal(stranded));
    }
    if (governor == 0) {
      return Scope.NONE;
    }
    if (isConjunct(head)) {
      return coordinated(head);
    }
    if (control(head) != null) {
      return complement(governor, head);
    }
    if (syntax.is(head, "acl") && !syntax.is(head, "acl:relcl") && syntax.marker(head).isEmpty()) {
      return Scope.of(new Mention(syntax, governor));
    }
    boolean dependent = syntax.is(head, "xcomp") || syntax.is(head, "advcl");
    if (!dependent || syntax.isInflected(head) || syntax.child(head, this::isSubject) != 0) {
      return Scope.NONE;
    }
    int object = syntax.is(head, "xcomp") ? object(governor, head) : 0;
    if (object != 0) {
      return Scope.of(new Mention(syntax, object));
    }
    // In "the data is kept to comply with the law", it is not the data that complies.
    boolean same =
        syntax.is(head, "xcomp")
            || (English.SAME_SUBJECT.contains(syntax.word(syntax.start(head)))
                && !isPassive(governor)
                && !isPassive(head));
    return same ? Scope.of(of(governor).subject()) : Scope.NONE;
  }

  /**
   * The modal that a bare verb was cut off from, as often in "shall not, without notice, enter".
   */
  private int strandedModal(int verb) {
    if (!syntax.isBare(verb)
        || syntax.child(verb, id -> isSubject(id) || syntax.is(id, "mark")) != 0) {
      return 0;
    }
    for (int id = verb - 1; id > 0 && !syntax.isInfinitive(id); id--) {
      if (syntax.upos(id).equals("AUX") && !modal(id).isEmpty()) {
        // "If you cannot, tell us" lacks its verb on purpose.
        return syntax.is(syntax.clause(id), "advcl") ? 0 : id;
      }
    }
    return 0;
  }

  /** Parsers take many a later item of a list for parataxis. */
  private boolean isConjunct(int head) {
    return syntax.is(head, "conj")
        || (syntax.is(head, "parataxis")
            && syntax.isVerb(head)
            && head > syntax.head(head)
            && !syntax.isInflected(head)
            && syntax.child(head, this::isSubject) == 0
            && syntax.child(head, "aux") == 0);
  }

  /** The conjunct just before this one. */
  private int previous(int conjunct) {
    int previous = syntax.head(conjunct);
    for (int last = previous; last != 0; ) {
      previous = last;
      IntList later =
          syntax.children(previous, id -> id < conjunct && isConjunct(id) && isClause(id));
      last = later.isEmpty() ? 0 : later.getInt(later.size() - 1);
    }
    if (!syntax.isBare(conjunct)
        || syntax.isInfinitive(previous)
        || syntax.child(previous, id -> !modal(id).isEmpty()) != 0) {
      return previous;
    }
    // A bare verb can only go with another, though a parser may hang it on a noun or a finite verb.
    int complement =
        syntax.child(previous, id -> id < conjunct && syntax.is(id, "xcomp") && syntax.isVerb(id));
    int above = syntax.head(previous);
    while (above != 0 && above < conjunct && !syntax.isInfinitive(above)) {
      above = syntax.head(above);
    }
    return complement != 0 ? complement : above != 0 && above < conjunct ? above : previous;
  }

  private boolean isClause(int id) {
    return syntax.isVerb(id) || syntax.child(id, "cop") != 0;
  }

  private Scope coordinated(int head) {
    int first = syntax.head(head);
    int previous = previous(head);
    Scope before = of(previous);
    // A condition between two conjuncts belongs to the first alone.
    List<Mention> conditions =
        of(Math.min(first, previous)).conditions().stream()
            .filter(c -> c.syntax() != syntax || c.word() < first || c.word() > head)
            .filter(
                c ->
                    c.syntax() != syntax
                        || c.word() < first
                        || syntax.child(head, this::isSubject) == 0)
            .toList();
    if (syntax.child(head, this::isSubject) != 0) {
      return Scope.NONE.with(conditions);
    }
    String conjunction = syntax.word(syntax.child(head, "cc"));
    boolean or = conjunction.equals(English.OR);
    if (syntax.child(head, this::isFiniteAuxiliary) != 0) {
      return before.with(false, "").with(conditions);
    }
    if (syntax.isInflected(head) && !(syntax.isPastParticiple(previous) && or)) {
      return before.with(or && before.negated(), "").with(conditions);
    }
    if (!or && syntax.marker(head).equals(English.TO) && control(first) != null) {
      return complement(syntax.head(first), first);
    }
    // In "shall keep it, not copy it, and return it", the "not" is the second verb's alone.
    boolean ownNegation = isConjunct(previous) && syntax.child(previous, "aux") == 0;
    boolean negated =
        (or || conjunction.isEmpty() || !ownNegation)
            ? before.negated()
            : inherited(previous).negated();
    return before
        .with(negated && !conjunction.equals(English.BUT), before.modal())
        .with(conditions);
  }

  private boolean isFiniteAuxiliary(int id) {
    return (syntax.is(id, "aux") || syntax.is(id, "cop"))
        && (!modal(id).isEmpty() || syntax.has(id, "VerbForm", "Fin") || syntax.isInflected(id));
  }

  /** How a clause's head governs it, or null if the clause is no complement. */
  @Nullable Control control(int head) {
    int governor = syntax.head(head);
    if (governor == 0 || (governor > head && !syntax.is(head, "csubj")) || !isClause(head)) {
      return null;
    }
    Control control = English.CONTROL.get(syntax.lemma(governor));
    if (syntax.is(head, "ccomp") && syntax.child(head, this::isSubject) != 0) {
      return control == Control.CAUSATION ? control : null;
    }
    if (syntax.is(head, "xcomp") && control == null) {
      return object(governor, head) == 0 ? Control.CAUSATION : null;
    }
    String marker = syntax.marker(head);
    boolean linked =
        switch (syntax.relation(head)) {
          case "xcomp", "ccomp", "csubj" -> true;
          case "advcl", "acl" -> English.links(syntax.lemma(governor), marker);
          default -> false;
        };
    // "Has the tools to do it" is no duty, as "has to do it" is.
    boolean possesses =
        English.SEMI_MODALS.contains(syntax.lemma(governor))
            && (object(governor, head) != 0 || !marker.equals(English.TO));
    return linked && !possesses && !syntax.isInflected(head) ? control : null;
  }

  /** The scope that a word gives to a complement which starts at or before {@code end}. */
  Scope complement(int governor, int end) {
    Control control =
        Objects.requireNonNullElse(English.CONTROL.get(syntax.lemma(governor)), Control.CAUSATION);
    Scope outer = of(governor);
    boolean negated = negated(governor);
    Mention subject = syntax.is(end, "csubj") ? null : outer.subject();
    if (syntax.isNominal(governor) && syntax.child(governor, "cop") == 0) {
      int owner = syntax.child(governor, id -> syntax.is(id, "nmod") && id < end);
      int verb = syntax.head(governor);
      boolean held =
          syntax.is(governor, "obj")
              || (syntax.is(governor, "obl") && syntax.child(verb, "cop") != 0);
      outer = held ? of(verb) : outer;
      negated |= held && outer.negated() != English.WAIVERS.contains(syntax.lemma(verb));
      int receiver =
          held
              ? syntax.child(
                  verb,
                  id ->
                      syntax.is(id, "iobj")
                          || (syntax.is(id, "obl") && syntax.marker(id).equals(English.TO)))
              : 0;
      int holder = owner != 0 ? owner : receiver;
      subject = holder != 0 ? new Mention(syntax, holder) : outer.subject();
    } else if (object(governor, end) != 0) {
      subject = new Mention(syntax, object(governor, end));
    }
    return new Scope(
        subject,
        false,
        control.negated(negated),
        control.modal(outer.modal(), negated),
        outer.conditions());
  }

  private int object(int verb, int before) {
    return syntax.child(verb, id -> id < before && (syntax.is(id, "obj") || syntax.is(id, "iobj")));
  }

  boolean isPassive(int verb) {
    if (syntax.has(verb, "Voice", "Pass")
        || syntax.child(verb, "aux:pass") != 0
        || syntax.child(verb, "nsubj:pass") != 0) {
      return true;
    }
    return syntax.isPastParticiple(verb)
        && syntax.child(verb, "aux") == 0
        && syntax.child(verb, "obj") == 0
        && (syntax.is(verb, "conj")
            ? syntax.child(syntax.head(verb), "aux:pass") != 0
            : syntax.child(verb, "nsubj") == 0);
  }
}
