package dev.graft.pipeline;

import static dev.graft.text.Sentence.NO_HEAD;

import dev.graft.parse.Parser;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Turns the spans that a person marked into arcs. An argument is as a rule one subtree that hangs
 * near its predicate, so where a parse has it otherwise, the parse is wrong.
 */
public final class SpanTrees {
  private static final Request KEEP = new Request(true, false, false);

  /** A span with such a head is a part of a phrase, as "IL-2" is of "the IL-2 gene". */
  private static final Set<String> INNER =
      Set.of(
          "compound", "amod", "nummod", "flat", "fixed", "det", "appos", "nmod:poss", "goeswith");

  /** The dependents that a parser hangs too low. A person often leaves the others out of a span. */
  private static final Set<String> ADJUNCTS = Set.of("nmod", "obl", "advcl", "acl");

  private static final Map<String, String> UNDER_VERB = Map.of("nmod", "obl", "acl", "advcl");
  private static final Map<String, String> UNDER_NOUN = Map.of("obl", "nmod", "advcl", "acl");

  private final List<String> scheme;
  private final Pipeline syntax;
  private final Pipeline parser;

  public SpanTrees(Model model) {
    Set<StageKind> stages = EnumSet.of(StageKind.PARSE);
    parser = new Pipeline(model, stages, KEEP, 1);
    scheme = ((Parser) model.stage(StageKind.PARSE)).relations();
    if (model.stages().contains(StageKind.TAG)) {
      stages.add(StageKind.TAG);
    }
    syntax = new Pipeline(model, stages, KEEP, 1);
  }

  /** The sentences tagged and parsed around their own values and their spans. */
  public List<Sentence> parse(List<Sentence> given) {
    List<Sentence> free = syntax.annotateBatch(given);
    return Redo.some(
        free,
        i -> {
          Sentence bound = withArcs(given.get(i), free.get(i));
          boolean same =
              IntStream.rangeClosed(1, bound.size())
                  .allMatch(
                      id -> bound.head(id) == NO_HEAD || bound.head(id) == free.get(i).head(id));
          return same ? null : bound;
        },
        syntax::annotateBatch);
  }

  /**
   * Data for a model to learn from, with the heads that its spans imply. The others stay unknown.
   */
  public static List<Sentence> lessons(Model model, List<Sentence> data) {
    if (!model.stages().contains(StageKind.PARSE)) {
      return data;
    }
    return Redo.some(
        data,
        i -> GivenSpans.hasAny(data.get(i)) ? data.get(i) : null,
        some -> new SpanTrees(model).implied(some));
  }

  private List<Sentence> implied(List<Sentence> data) {
    List<Sentence> bare = data.stream().map(SpanTrees::checked).toList();
    List<Sentence> lessons = new ArrayList<>();
    syntax.stream(
        bare,
        syntax::annotateBatch,
        parsed -> parsed.forEach(each -> lessons.add(withArcs(bare.get(lessons.size()), each))));
    for (int i = 0; i < data.size(); i++) {
      Set<StageKind> guessed = new HashSet<>(Unchecked.stages(data.get(i)));
      guessed.remove(StageKind.PARSE);
      lessons.set(
          i,
          StageKind.PARSE.learner().hasLabels(lessons.get(i))
              ? Unchecked.mark(lessons.get(i), guessed)
              : data.get(i));
    }
    return lessons;
  }

  /** The sentence without a tree that a model wrote. */
  private static Sentence checked(Sentence sentence) {
    return Unchecked.stages(sentence).contains(StageKind.PARSE)
        ? StageKind.PARSE.learner().blank(sentence)
        : sentence;
  }

  /** The word that heads a span in a tree: of those that hang outside, the one over most of it. */
  public static int head(Sentence tree, Span span) {
    int[] heads = Trees.forest(tree);
    double[] weights = new double[heads.length + 1];
    for (int id = span.first(); id <= span.last(); id++) {
      weights[top(heads, span, id)] += isPunctuation(tree, id) ? 0.01 : 1;
    }
    int best = 0;
    for (int id = span.first(); id <= span.last(); id++) {
      // A phrase that was cut in two has its head in the first part that can stand alone.
      boolean open = !isPunctuation(tree, id) && !isInner(tree, id) && !isFunction(tree, id);
      weights[id] = weights[id] > 0 && open ? 2 * heads.length - id : weights[id];
      best = weights[id] > weights[best] ? id : best;
    }
    return best;
  }

  private static int top(int[] heads, Span span, int word) {
    int top = word;
    while (span.contains(heads[top - 1])) {
      top = heads[top - 1];
    }
    return top;
  }

  private static boolean isPunctuation(Sentence tree, int id) {
    return tree.form(id).codePoints().noneMatch(Character::isLetterOrDigit);
  }

  private static boolean isInner(Sentence tree, int id) {
    return INNER.contains(relation(tree, id)) || INNER.contains(tree.get(Column.DEPREL, id));
  }

  private static boolean isFunction(Sentence tree, int id) {
    return Set.of("case", "mark", "cc", "aux", "cop", "advmod").contains(relation(tree, id));
  }

  private static String relation(Sentence tree, int id) {
    return Trees.baseRelation(tree.get(Column.DEPREL, id));
  }

  private Sentence withArcs(Sentence given, Sentence parsed) {
    if (!GivenSpans.hasAny(given)) {
      return given;
    }
    Repair repair = new Repair(parsed, given);
    given.propositions().forEach(proposition -> repair.apply(given, proposition));
    return given.toBuilder().heads(repair.known).column(Column.DEPREL, repair.relations).build();
  }

  private record Bracket(int head, Span span) {}

  /** One sentence's tree as it is being mended, and the heads that are known. */
  private final class Repair {
    private final Sentence parsed;
    private final int[] heads;
    private final int[] known;

    private final String[] relations;

    Repair(Sentence parsed, Sentence given) {
      this.parsed = parsed;
      known = given.heads();
      relations = given.column(Column.DEPREL);
      heads = parsed.heads();
    }

    void apply(Sentence given, Proposition proposition) {
      int predicate = proposition.predicate();
      List<Bracket> brackets = new ArrayList<>();
      for (Proposition.Argument argument : proposition.arguments()) {
        Span span = GivenSpans.of(given, predicate, argument.word());
        if (span != null && !span.contains(predicate)) {
          brackets.add(new Bracket(argument.word(), span));
        }
      }
      // In UD a copula's arguments hang on its complement.
      boolean auxiliary = Set.of("cop", "aux").contains(relation(parsed, predicate));
      int anchor = auxiliary && heads[predicate - 1] > 0 ? heads[predicate - 1] : predicate;
      for (Bracket bracket : brackets) {
        if (!dominates(bracket.head, predicate)) {
          hang(bracket, brackets, predicate, anchor);
        }
      }
      for (Bracket bracket : brackets) {
        gather(bracket, predicate);
        if (heads[bracket.head - 1] == anchor && known[bracket.head - 1] == anchor) {
          shed(bracket, anchor);
        }
      }
    }

    /** Hangs an argument on its predicate, unless it is already near, and outside the others. */
    private void hang(Bracket own, List<Bracket> all, int predicate, int anchor) {
      int head = heads[own.head - 1];
      boolean inOther =
          all.stream().anyMatch(b -> b.span.contains(head) && !dominates(b.head, predicate));
      boolean shared = head == 0 || dominates(head, predicate);
      if (head == anchor || ((inOther || !shared) && !isInner(parsed, own.head))) {
        boolean below = head > 0 && heads[head - 1] == anchor;
        // The subject of "seems to work" may hang on the verb below, and a modal on its verb.
        if (head == anchor || !below || inOther || ADJUNCTS.contains(relation(parsed, own.head))) {
          attach(own.head, anchor);
        }
      }
    }

    /** Brings under an argument's head those of its words that hang outside. */
    private void gather(Bracket bracket, int predicate) {
      Span span = bracket.span;
      List<Integer> strays =
          IntStream.rangeClosed(span.first(), span.last())
              .filter(id -> id != bracket.head && !span.contains(heads[id - 1]))
              .filter(id -> !isPunctuation(parsed, id) && !dominates(id, predicate))
              .boxed()
              .toList();
      // In "expects [them to pay]", UD hangs both the object and the complement on the verb.
      boolean raised =
          IntStream.rangeClosed(span.first(), span.last())
              .anyMatch(id -> heads[id - 1] == predicate && relation(parsed, id).equals("xcomp"));
      if (strays.isEmpty() || raised || span.contains(heads[bracket.head - 1])) {
        return;
      }
      Sentence alone = parser.annotateBatch(List.of(fragment(bracket))).get(0);
      for (int id : strays) {
        int head = alone.head(id - span.first() + 1);
        attach(id, head == 0 ? bracket.head : head + span.first() - 1);
      }
    }

    /** The span as a sentence of its own, with the arcs that lie within it. */
    private Sentence fragment(Bracket bracket) {
      Span span = bracket.span;
      Sentence.Builder words = Sentence.of();
      for (Column column : List.of(Column.FORM, Column.LEMMA, Column.UPOS, Column.XPOS)) {
        words.column(
            column, Arrays.copyOfRange(parsed.column(column), span.first() - 1, span.last()));
      }
      int[] inner =
          IntStream.rangeClosed(span.first(), span.last())
              .map(id -> span.contains(heads[id - 1]) ? heads[id - 1] - span.first() + 1 : NO_HEAD)
              .toArray();
      inner[bracket.head - span.first()] = 0;
      return words.heads(inner).build();
    }

    /** Lifts to the predicate an adjunct that follows an argument and hangs inside it. */
    private void shed(Bracket bracket, int anchor) {
      Span span = bracket.span;
      boolean comma = span.last() < heads.length && isPunctuation(parsed, span.last() + 1);
      for (int id = span.last() + 1; !comma && span.first() > anchor && id <= heads.length; id++) {
        if (span.contains(heads[id - 1]) && Set.of("obl", "advcl").contains(relation(parsed, id))) {
          attach(id, anchor);
        }
      }
    }

    private boolean dominates(int above, int word) {
      int id = word;
      while (id > 0 && id != above) {
        id = heads[id - 1];
      }
      return id == above;
    }

    /** What a person or an earlier span has settled stays. */
    private void attach(int word, int head) {
      if (known[word - 1] == NO_HEAD && !dominates(word, head)) {
        // A transition parser that is forced to move an adjunct tends to keep its old relation.
        boolean nominal = Set.of("NOUN", "PROPN", "PRON").contains(parsed.get(Column.UPOS, head));
        String relation = (nominal ? UNDER_NOUN : UNDER_VERB).get(parsed.get(Column.DEPREL, word));
        if (head != heads[word - 1] && relation != null && scheme.contains(relation)) {
          relations[word - 1] = relation;
        }
        known[word - 1] = head;
        heads[word - 1] = head;
      }
    }
  }
}
