package dev.graft.srl;

import static dev.graft.learn.Hashing.mix;

import dev.graft.learn.Hashing;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A sentence as the features see it: hashes by word id, and what the tree says of each word. Ids 0
 * and {@code size + 1} hold zeros, so that a missing word needs no test. The few relations known by
 * name are those of Universal Dependencies; in other schemes their features stay constant.
 */
final class Words {
  private static final int BLANK = Sentence.BLANK.hashCode();

  final Sentence sentence;
  final int size;
  final long[] form;
  final long[] lemma;

  /** UPOS, or XPOS where that is missing. */
  final long[] pos;

  /** XPOS, or UPOS where that is missing. */
  final long[] tag;

  /** 0 where there are none. */
  final long[] feats;

  final long[] relation;

  /** The relation without its subtype, on which treebanks agree more. */
  final long[] baseRelation;

  /** 1 for a predicate, else 0; set once they are known. */
  final int[] predicate;

  /** 0 for a root, and where the head is unknown. */
  final int[] head;

  final int[] firstChild;
  final int[] lastChild;
  final int[] nextSibling;
  final int[] previousSibling;

  /** A word's subject, or 0. */
  final int[] subject;

  /** The lemmas of a word's adpositions and subordinators. */
  final long[] marker;

  /** The relations of a word's core dependents, in order. */
  final long[] valency;

  /** 1 for a passive, 2 for a word with a copula, else 0. */
  final int[] voice;

  /** See {@link Clusters#of}; null without an encoder. */
  int @Nullable [][] clusters;

  /** Null without a shared trunk. */
  RoleNetwork.@Nullable Reading reading;

  /** Reads a sentence as if it lacked the hidden columns. */
  Words(Sentence sentence, Set<Column> hidden, SenseLexicon lexicon) {
    this.sentence = sentence;
    size = sentence.size();
    form = new long[size + 2];
    lemma = new long[size + 2];
    pos = hashes(Column.UPOS, hidden);
    tag = hashes(Column.XPOS, hidden);
    feats = hashes(Column.FEATS, hidden);
    relation = hashes(Column.DEPREL, hidden);
    baseRelation = new long[size + 2];
    predicate = new int[size + 2];
    head = new int[size + 2];
    firstChild = new int[size + 2];
    lastChild = new int[size + 2];
    nextSibling = new int[size + 2];
    previousSibling = new int[size + 2];
    subject = new int[size + 2];
    marker = new long[size + 2];
    valency = new long[size + 2];
    voice = new int[size + 2];
    for (int id = 1; id <= size; id++) {
      form[id] = folded(sentence.form(id));
      lemma[id] =
          sentence.has(Column.LEMMA, id)
              ? folded(sentence.get(Column.LEMMA, id))
              : lexicon.lemmaOf(form[id]);
      pos[id] = pos[id] == 0 ? tag[id] : pos[id];
      tag[id] = tag[id] == 0 ? pos[id] : tag[id];
      String label = sentence.get(Column.DEPREL, id);
      int colon = label.indexOf(':');
      baseRelation[id] = colon < 0 ? relation[id] : label.substring(0, colon).hashCode();
      if (sentence.head(id) > 0) {
        attach(id, sentence.head(id));
      }
    }
  }

  void markPredicates(List<Proposition> propositions) {
    propositions.forEach(proposition -> predicate[proposition.predicate()] = 1);
  }

  static long folded(String text) {
    return Hashing.folded(text, 0, text.length());
  }

  /** A word's lemma as text, or its form in lower case if it has none. */
  static String lemmaText(Sentence sentence, int id) {
    return sentence.has(Column.LEMMA, id)
        ? sentence.get(Column.LEMMA, id)
        : sentence.form(id).toLowerCase(Locale.ROOT);
  }

  /** The hash of a word's last letters. */
  long suffix(int id, int length) {
    String text = sentence.form(id);
    return Hashing.folded(text, Math.max(0, text.length() - length), text.length());
  }

  private long[] hashes(Column column, Set<Column> hidden) {
    long[] hashes = new long[size + 2];
    if (!hidden.contains(column)) {
      for (int id = 1; id <= size; id++) {
        String value = sentence.get(column, id);
        // A string keeps its hash code, which Java specifies, and readers share equal strings.
        int hash = value.hashCode();
        hashes[id] = hash == BLANK ? 0 : hash;
      }
    }
    return hashes;
  }

  private void attach(int id, int parent) {
    head[id] = parent;
    if (firstChild[parent] == 0) {
      firstChild[parent] = id;
    } else {
      nextSibling[lastChild[parent]] = id;
      previousSibling[id] = lastChild[parent];
    }
    lastChild[parent] = id;
    switch (sentence.get(Column.DEPREL, id)) {
      case "case", "mark" -> marker[parent] = mix(marker[parent], lemma[id]);
      case "cop" -> voice[parent] = 2;
      case "aux:pass", "auxpass" -> voice[parent] = 1;
      case "nsubj", "csubj", "nsubj:pass", "csubj:pass", "nsubjpass", "csubjpass" -> {
        subject[parent] = id;
        valency[parent] = mix(valency[parent], relation[id]);
      }
      case "obj", "dobj", "iobj", "ccomp", "xcomp", "expl", "obl:agent", "compound:prt" ->
          valency[parent] = mix(valency[parent], relation[id]);
      default -> {}
    }
  }
}
