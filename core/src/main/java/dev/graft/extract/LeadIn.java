package dev.graft.extract;

import org.jspecify.annotations.Nullable;

/** Reads the words before a list, such as "The Tenant shall not". They seldom parse well. */
final class LeadIn {
  /** How far before its subject the "if" of "if the Buyer:" may stand. */
  static final int SUBJECT_WORDS = 4;

  private LeadIn() {}

  /** Whether a sentence breaks off after a modal, "not" or "to", with no colon. */
  static boolean isUnfinished(Syntax syntax, Scopes scopes) {
    int last = "--–—,".contains(syntax.word(syntax.size)) ? syntax.size - 1 : syntax.size;
    return isModal(syntax, scopes, last)
        || syntax.word(last).equals(English.TO)
        || Negation.isNegator(syntax, last);
  }

  /**
   * The scope that the words {@code start} to {@code end} give to the items after them, or null if
   * they give none.
   *
   * @param outer that of the list in which these words are an item
   */
  static @Nullable Scope scope(
      Syntax syntax, Scopes scopes, int start, int end, @Nullable Scope outer) {
    int last = lastWord(syntax, start, end);
    boolean announces = false;
    boolean linked = false;
    boolean denied = false;
    boolean verb = false;
    for (int id = last; id >= start; id--) {
      if (isModal(syntax, scopes, id) && (!verb || announces)) {
        Scope scope = modal(syntax, scopes, id, end, outer);
        return scope.with(scope.negated() || denied, scopes.modal(id));
      }
      if (linked
          && (English.CONTROL.containsKey(syntax.lemma(id)) || syntax.isVerb(id))
          && (!verb || announces)) {
        Scope scope = scopes.complement(id, end);
        boolean own = scopes.of(id).negated() || !English.CONTROL.containsKey(syntax.lemma(id));
        return scope.with(scope.negated() != (denied && !own), scope.modal());
      }
      String word = syntax.word(id);
      announces |= English.ANNOUNCERS.contains(word);
      linked |=
          English.COMPLEMENTIZERS.contains(word)
              && (id >= last - 1 || (announces && word.equals(English.TO)));
      denied |= Negation.isNegator(syntax, id) && !syntax.word(id - 1).equals(English.BUT);
      verb |= syntax.isVerb(id) && !isInserted(syntax, id, end);
    }
    if (outer != null && !verb) {
      return outer.with(outer.negated() || denied, outer.modal());
    }
    return subject(syntax, start, last);
  }

  private static int lastWord(Syntax syntax, int start, int end) {
    int last = end;
    while (last > start && syntax.isPunctuation(last)) {
      last--;
    }
    // "Agrees not to, directly or indirectly:" ends at its "to".
    for (int id = last - 1; id >= start; id--) {
      if (syntax.word(id + 1).equals(",") && syntax.word(id).equals(English.TO)) {
        return id;
      }
    }
    return last;
  }

  /** Whether a verb stands in words that are set off, as in "shall, unless it is excused:". */
  private static boolean isInserted(Syntax syntax, int verb, int end) {
    for (int id = verb; id > 0 && id <= end; id = syntax.head(id)) {
      if (syntax.is(id, "advcl")
          || syntax.is(id, "obl")
          || syntax.is(id, "amod")
          || syntax.is(id, "case")) {
        return true;
      }
    }
    return syntax.word(verb - 1).equals(",")
        || syntax.is(verb, "conj")
        || (syntax.is(verb, "xcomp") && syntax.is(syntax.head(verb), "conj"));
  }

  private static boolean isModal(Syntax syntax, Scopes scopes, int id) {
    return syntax.upos(id).equals("AUX") && !scopes.modal(id).isEmpty();
  }

  private static Scope modal(
      Syntax syntax, Scopes scopes, int modal, int end, @Nullable Scope outer) {
    int head = syntax.clause(modal);
    Scope scope = head <= end ? scopes.of(head) : scopes.own(head, Scope.NONE, 1, end);
    if (scope.subject() != null) {
      return scope;
    }
    for (int id = modal - 1; id > 0; id--) {
      if (scopes.isSubject(id)) {
        boolean negative = Negation.isNegative(syntax, id);
        return new Scope(
            new Mention(syntax, id), negative, negative || scope.negated(), "", scope.conditions());
      }
    }
    return outer == null ? scope : outer.with(scope.negated(), "");
  }

  /** The subject in which a lead-in ends, as in "if the Buyer:". */
  private static @Nullable Scope subject(Syntax syntax, int start, int last) {
    for (int id = last - 1;
        id >= Math.max(start, last - SUBJECT_WORDS) && !syntax.isVerb(id);
        id--) {
      if (syntax.upos(id).equals("SCONJ") && syntax.isNominal(last)) {
        return Scope.of(new Mention(syntax, last));
      }
    }
    return null;
  }
}
