package dev.graft.text;

import dev.graft.text.Proposition.Argument;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The words {@code first} to {@code last} that an argument's head word stands for. */
public record Span(int first, int last) {
  /** UD hangs these on a copula's complement, though they belong to the whole clause. */
  private static final Set<String> CLAUSE_RELATIONS =
      Set.of("advcl", "discourse", "parataxis", "vocative");

  private static final String OPENERS = "([{\"“‘«";
  private static final String CLOSERS = ")]}\"”’»";
  private static final String EDGE_PUNCTUATION = OPENERS + CLOSERS + ".,;:!?…-–—";

  /**
   * The span of each argument, in the proposition's order: the unbroken run around its head of the
   * words that it dominates. The branch that leads to the predicate, other arguments' branches and
   * punctuation at the edges are left out. A span that a person gave, or else a model, stays as it
   * is.
   */
  public static List<Span> of(Sentence sentence, Proposition proposition) {
    int[] heads = Trees.forest(sentence);
    // The nearest ancestor at which a branch is cut off; 0 until it is known.
    int[] owners = new int[heads.length + 1];
    for (int id = proposition.predicate(); id > 0; id = heads[id - 1]) {
      owners[id] = id;
    }
    for (Argument argument : proposition.arguments()) {
      owners[argument.word()] = argument.word();
    }
    cutClause(sentence, heads, proposition.predicate(), owners);
    List<Span> spans = new ArrayList<>();
    for (Argument argument : proposition.arguments()) {
      int head = argument.word();
      int first = head;
      int last = head;
      if (head != proposition.predicate() && Roles.isScored(argument.role())) {
        while (first > 1 && owner(first - 1, heads, owners) == head) {
          first--;
        }
        while (last < heads.length && owner(last + 1, heads, owners) == head) {
          last++;
        }
      }
      Span given = GivenSpans.of(sentence, proposition.predicate(), head);
      given = given != null ? given : GivenSpans.predicted(sentence, proposition.predicate(), head);
      spans.add(given != null ? given : new Span(first, last).trimmed(sentence, head));
    }
    return spans;
  }

  public boolean contains(int id) {
    return id >= first && id <= last;
  }

  private static void cutClause(Sentence sentence, int[] heads, int predicate, int[] owners) {
    if (!relation(sentence, predicate).equals("cop")) {
      return;
    }
    int complement = heads[predicate - 1];
    for (int id = 1; id <= heads.length; id++) {
      int head = heads[id - 1];
      String relation = relation(sentence, id);
      boolean verb = sentence.get(Column.UPOS, id).equals("VERB");
      if (head == complement
          && (CLAUSE_RELATIONS.contains(relation) || (verb && relation.equals("conj")))) {
        owners[id] = id;
      } else if (head > 0
          && heads[head - 1] == complement
          && relation(sentence, head).equals("conj")
          && (relation.equals("nsubj") || relation.equals("cop"))) {
        owners[head] = head;
      }
    }
  }

  private static String relation(Sentence sentence, int id) {
    return Trees.baseRelation(sentence.get(Column.DEPREL, id));
  }

  /** Looks an owner up, and notes it along the path so that no word is climbed twice. */
  private static int owner(int word, int[] heads, int[] owners) {
    int top = word;
    while (owners[top] == 0 && heads[top - 1] > 0) {
      top = heads[top - 1];
    }
    int owner = owners[top] == 0 ? top : owners[top];
    for (int id = word; id != top; id = heads[id - 1]) {
      owners[id] = owner;
    }
    return owner;
  }

  /** Without loose punctuation at its edges, but with its head. */
  public Span trimmed(Sentence sentence, int head) {
    int from = first;
    int to = last;
    while (from < head && isLoose(sentence, from, OPENERS, CLOSERS, from + 1, to)) {
      from++;
    }
    while (to > head && isLoose(sentence, to, CLOSERS, OPENERS, from, to - 1)) {
      to--;
    }
    return new Span(from, to);
  }

  /** Whether a word is punctuation, and not a bracket whose partner is among the other words. */
  private static boolean isLoose(
      Sentence sentence, int id, String brackets, String partners, int from, int to) {
    String form = sentence.form(id);
    int bracket = form.length() == 1 ? brackets.indexOf(form.charAt(0)) : -1;
    for (int other = from; bracket >= 0 && other <= to; other++) {
      if (sentence.form(other).equals(partners.substring(bracket, bracket + 1))) {
        return false;
      }
    }
    return form.chars().allMatch(c -> EDGE_PUNCTUATION.indexOf(c) >= 0)
        || Misc.get(sentence.get(Column.MISC, id), NormalForm.NOTE_MARK) != null;
  }
}
