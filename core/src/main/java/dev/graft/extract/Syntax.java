package dev.graft.extract;

import dev.graft.text.Column;
import dev.graft.text.Misc;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Surface;
import dev.graft.text.Trees;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A sentence's tree, for walking in any direction. The id 0 stands for no word. */
final class Syntax {
  /** Relations of UD 1 and of Stanford Dependencies, under their present names. */
  private static final Map<String, String> RENAMED =
      Map.of(
          "dobj", "obj",
          "nsubjpass", "nsubj:pass",
          "auxpass", "aux:pass",
          "neg", "advmod",
          "rcmod", "acl:relcl",
          "relcl", "acl:relcl");

  private static final Set<String> NOMINALS = Set.of("NOUN", "PROPN", "PRON", "NUM");

  final Sentence sentence;
  final int size;
  private final int[] heads;
  private final int[] firstChild;
  private final int[] nextSibling;
  private final String[] words;
  private final String[] relations;
  private final String[] baseRelations;
  private final @Nullable Proposition[] propositions;
  private @Nullable Surface surface;
  private @Nullable Asides asides;

  Syntax(Sentence sentence) {
    this.sentence = sentence;
    size = sentence.size();
    heads = Trees.forest(sentence);
    firstChild = new int[size + 1];
    nextSibling = new int[size + 1];
    words = new String[size];
    relations = new String[size];
    baseRelations = new String[size];
    for (int id = size; id > 0; id--) {
      nextSibling[id] = firstChild[head(id)];
      firstChild[head(id)] = id;

      String relation = sentence.get(Column.DEPREL, id);
      relations[id - 1] = RENAMED.getOrDefault(relation, relation);
      baseRelations[id - 1] = Trees.baseRelation(relations[id - 1]);
    }
    propositions = new Proposition[size + 1];
    sentence.propositions().forEach(found -> propositions[found.predicate()] = found);
  }

  /** In lower case, and without the underscores of Markdown's emphasis. */
  private static String plain(String form) {
    String word = form.toLowerCase(Locale.ROOT);
    return word.length() > 2 && word.indexOf('_') >= 0 ? word.replace("_", "") : word;
  }

  Surface surface() {
    if (surface == null) {
      surface = new Surface(sentence);
    }
    return surface;
  }

  Asides asides() {
    if (asides == null) {
      asides = new Asides(this);
    }
    return asides;
  }

  @Nullable Proposition proposition(int id) {
    return propositions[id];
  }

  private boolean exists(int id) {
    return id > 0 && id <= size;
  }

  private String get(Column column, int id) {
    return exists(id) ? sentence.get(column, id) : "";
  }

  /** The form in lower case; empty outside the sentence, as are the other values. */
  String word(int id) {
    if (!exists(id)) {
      return "";
    }
    if (words[id - 1] == null) {
      words[id - 1] = plain(sentence.form(id));
    }
    return words[id - 1];
  }

  String lemma(int id) {
    return exists(id) && sentence.has(Column.LEMMA, id)
        ? sentence.get(Column.LEMMA, id).toLowerCase(Locale.ROOT)
        : word(id);
  }

  String upos(int id) {
    return get(Column.UPOS, id);
  }

  String xpos(int id) {
    return get(Column.XPOS, id);
  }

  boolean has(int id, String feature, String value) {
    return value.equals(Misc.get(get(Column.FEATS, id), feature));
  }

  /** The relation without its subtype. */
  String relation(int id) {
    return exists(id) ? baseRelations[id - 1] : "";
  }

  /** Whether a word has this relation, or a subtype of it. */
  boolean is(int id, String relation) {
    return exists(id)
        && (baseRelations[id - 1].equals(relation) || relations[id - 1].equals(relation));
  }

  boolean isVerb(int id) {
    return upos(id).equals("VERB");
  }

  boolean isNominal(int id) {
    return NOMINALS.contains(upos(id));
  }

  boolean isPunctuation(int id) {
    String word = word(id);
    return !word.isEmpty()
        && !Character.isLetterOrDigit(word.charAt(0))
        && word.codePoints().noneMatch(Character::isLetterOrDigit);
  }

  boolean isPastParticiple(int id) {
    return xpos(id).equals("VBN") || (has(id, "VerbForm", "Part") && has(id, "Tense", "Past"));
  }

  /** Whether a verb shows tense. The bare form does not: taggers mistake it for the present. */
  boolean isInflected(int id) {
    return xpos(id).equals("VBZ")
        || xpos(id).equals("VBD")
        || (has(id, "VerbForm", "Fin") && !word(id).equals(lemma(id)));
  }

  /** Whether no space parts a word from the next. */
  boolean touchesNext(int id) {
    return exists(id) && id < size && surface().end(id) >= surface().start(id + 1);
  }

  int head(int id) {
    return id == 0 ? 0 : heads[id - 1];
  }

  int root() {
    return firstChild[0];
  }

  /** The first dependent that passes a test. */
  int child(int id, IntPredicate test) {
    int child = id == 0 ? 0 : firstChild[id];
    while (child != 0 && !test.test(child)) {
      child = nextSibling[child];
    }
    return child;
  }

  int child(int id, String relation) {
    return child(id, child -> is(child, relation));
  }

  /** The dependents that pass a test, in their order. */
  IntList children(int id, IntPredicate test) {
    IntList found = new IntArrayList();
    for (int child = id == 0 ? 0 : firstChild[id]; child != 0; child = nextSibling[child]) {
      if (test.test(child)) {
        found.add(child);
      }
    }
    return found;
  }

  /** The first preposition or subordinator of a phrase, or "". */
  String marker(int id) {
    return word(child(id, child -> is(child, "case") || is(child, "mark")));
  }

  /** The first word of a phrase that is neither punctuation nor a conjunction. */
  int start(int id) {
    int first = id;
    for (int next = id; next != 0 && next <= first; ) {
      first = next;
      next = child(first, child -> !is(child, "punct") && !is(child, "cc"));
    }
    return first;
  }

  /** Whether a verb is an infinitive, or an imperative, for which taggers mistake many. */
  boolean isInfinitive(int id) {
    return has(id, "VerbForm", "Inf") || xpos(id).equals("VB");
  }

  /** Whether a verb is an infinitive with no auxiliary of its own. */
  boolean isBare(int id) {
    return isInfinitive(id) && child(id, "aux") == 0;
  }

  boolean dominates(int ancestor, int id) {
    int above = head(id);
    while (above != 0 && above != ancestor) {
      above = head(above);
    }
    return above != 0;
  }

  /** The head of the clause of which a word is the copula or an auxiliary, or else the word. */
  int clause(int id) {
    return (is(id, "cop") || is(id, "aux")) && head(id) != 0 ? head(id) : id;
  }
}
