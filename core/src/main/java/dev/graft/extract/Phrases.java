package dev.graft.extract;

import dev.graft.text.GivenSpans;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.RoleFiller;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import dev.graft.text.Surface;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts arguments' spans down to what a person would write. */
final class Phrases {
  /** The dependents that tie a noun to its own clause, and not to a relative clause on it. */
  private static final Set<String> OUTSIDE =
      Set.of("nsubj", "csubj", "cop", "aux", "expl", "case", "mark");

  private record Cut(Filler filler, int first, int last) {}

  private Phrases() {}

  /**
   * The phrases of a predicate's fillers, in their order.
   *
   * @param others further words whose branches belong to none of them
   */
  static List<Phrase> of(Syntax syntax, int predicate, List<Filler> fillers, List<Filler> others) {
    List<Phrase> phrases = new ArrayList<>();
    List<Filler> own = new ArrayList<>();
    for (Filler filler : fillers) {
      if (filler.syntax() == syntax) {
        own.add(filler);
      } else {
        // A lead-in has no predicate, so its modal or its last word stands in for one.
        int head = filler.syntax().head(filler.word());
        int clause = head != 0 ? head : filler.syntax().size;
        String sentence = filler.syntax().sentence.comment("sent_id");
        cuts(filler.syntax(), clause, List.of(filler), List.of())
            .forEach(cut -> phrases.add(phrase(cut, sentence)));
      }
    }
    cuts(syntax, predicate, own, others).forEach(cut -> phrases.add(phrase(cut, null)));
    return phrases;
  }

  private static List<Cut> cuts(
      Syntax syntax, int predicate, List<Filler> fillers, List<Filler> others) {
    if (fillers.isEmpty()) {
      return List.of();
    }
    List<Argument> arguments = new ArrayList<>();
    fillers.forEach(filler -> arguments.add(filler.argument()));
    others.stream()
        .filter(other -> other.syntax() == syntax)
        .forEach(other -> arguments.add(other.argument()));
    // A given span has all the conjuncts, of which a split row wants one.
    Sentence sentence =
        others.isEmpty() ? syntax.sentence : GivenSpans.drop(syntax.sentence.toBuilder()).build();
    List<RoleFiller> spans =
        RoleFiller.of(sentence, new Proposition(predicate, Proposition.UNKNOWN, arguments));
    List<Cut> cuts = new ArrayList<>();
    for (int i = 0; i < fillers.size(); i++) {
      Span span = spans.get(i).span();
      cuts.add(new Cut(fillers.get(i), span.first(), span.last()));
    }
    cuts.sort(Comparator.comparingInt(Cut::first));
    if (GivenSpans.isConfirmed(sentence, predicate)) {
      return cuts;
    }
    // A labeller may give one role to two heads of what is one phrase.
    for (int i = cuts.size() - 1; i > 0; i--) {
      Cut left = cuts.get(i - 1);
      Cut right = cuts.get(i);
      if (left.last + 1 >= right.first && left.filler.role().equals(right.filler.role())) {
        boolean compound = syntax.isNominal(right.first) && Roles.isCore(right.filler.role());
        cuts.set(
            i - 1,
            new Cut(
                compound ? right.filler : left.filler,
                left.first,
                Math.max(left.last, right.last)));
        cuts.remove(i);
      }
    }
    cuts.replaceAll(cut -> trimmed(widened(cut, predicate), predicate));
    return cuts;
  }

  /** Takes in the rest of a name that the tokenizer has cut up, such as "p53" or "GSK-3beta". */
  private static Cut widened(Cut cut, int predicate) {
    Syntax syntax = cut.filler.syntax();
    int first = cut.first;
    int last = cut.last;
    for (int id = first - 1; id != predicate && isInName(syntax, id, id); id--) {
      first = syntax.isPunctuation(id) ? first : id;
    }
    for (int id = last + 1; id != predicate && isInName(syntax, id, id - 1); id++) {
      last = syntax.isPunctuation(id) ? last : id;
    }
    return new Cut(cut.filler, first, last);
  }

  private static boolean isInName(Syntax syntax, int id, int left) {
    return syntax.touchesNext(left)
        && (syntax.word(id).equals("-") || syntax.isNominal(id))
        && syntax.word(id).chars().allMatch(c -> c == '-' || Character.isLetterOrDigit(c));
  }

  private static Cut trimmed(Cut cut, int predicate) {
    Syntax syntax = cut.filler.syntax();
    int head = cut.filler.word();
    boolean party = cut.filler.isParty();
    int first = cut.first;
    int last =
        cut.filler.role().equals(Phrase.CONDITION)
            ? Conditions.end(syntax, first, cut.last)
            : cut.last;
    if (party && syntax.isNominal(head)) {
      for (int id : syntax.children(head, child -> child >= cut.first && child <= cut.last)) {
        if (id > head && isComment(syntax, id)) {
          last = Math.min(last, Math.max(head, syntax.start(id) - 1));
        } else if (id < head
            && OUTSIDE.contains(syntax.relation(id))
            && isAntecedent(syntax, head, predicate)) {
          first = id + 1;
        }
      }
    }
    while (first < head
        && (isLoose(syntax, first)
            || (syntax.is(first, "cc") && !Negation.isNegator(syntax, first))
            || (party
                && (isRoleMarker(syntax, first, head)
                    || repeatsNegation(syntax, first, head, predicate))))) {
      first++;
    }
    while (last > head
        && (isLoose(syntax, last)
            || syntax.is(last, "cc")
            || (syntax.is(last, "case")
                && syntax.head(last) == head
                && syntax.is(head, "nmod:poss")))) {
      last--;
    }
    return new Cut(cut.filler, first, last);
  }

  /** Whether a noun is an argument as "a kinase" is in "it is a kinase that binds". */
  private static boolean isAntecedent(Syntax syntax, int noun, int predicate) {
    return noun != syntax.clause(predicate) && syntax.dominates(noun, predicate);
  }

  /** Whether a modifier is set off by a comma, and so only comments on its noun. */
  private static boolean isComment(Syntax syntax, int id) {
    return (syntax.is(id, "acl:relcl") || syntax.is(id, "appos"))
        && syntax.word(syntax.start(id) - 1).equals(",")
        && syntax.child(syntax.head(id), other -> other > id && syntax.is(other, "conj")) == 0
        && (syntax.is(id, "acl") || syntax.child(id, "det") != 0);
  }

  /** The "not" of "is not valid" and of "but not B", which the column negated has. */
  private static boolean repeatsNegation(Syntax syntax, int id, int head, int predicate) {
    return (head == syntax.clause(predicate) || syntax.is(head, "conj"))
        && Negation.isNegator(syntax, id);
  }

  private static boolean isLoose(Syntax syntax, int id) {
    String word = syntax.word(id);
    return syntax.asides().contains(id) || (word.length() == 1 && ",;:.".contains(word));
  }

  private static boolean isRoleMarker(Syntax syntax, int id, int head) {
    boolean marker = syntax.is(id, "case") || syntax.is(id, "mark");
    return marker
        && !English.BOUNDS.contains(syntax.word(id) + " " + syntax.word(id + 1))
        && !syntax.is(id + 1, "fixed")
        && (English.ROLE_MARKERS.contains(syntax.word(id))
            || (syntax.is(head, "obl:agent") && syntax.head(id) == head));
  }

  private static Phrase phrase(Cut cut, @Nullable String sentence) {
    Syntax syntax = cut.filler.syntax();
    Surface surface = syntax.surface();
    StringBuilder text = new StringBuilder();
    int from = cut.first;
    for (int id = cut.first; id <= cut.last + 1; id++) {
      if (id > cut.last || (syntax.asides().contains(id) && id != cut.filler.word())) {
        if (from < id) {
          boolean gap =
              !text.isEmpty() && (!syntax.touchesNext(from - 1) || !syntax.isPunctuation(from));
          text.append(gap ? " " : "").append(surface.text(from, id - 1));
        }
        from = id + 1;
      }
    }
    return new Phrase(
        cut.filler.role(),
        text.toString(),
        surface.start(cut.first),
        surface.end(cut.last),
        surface.start(cut.filler.word()),
        sentence);
  }
}
