package dev.graft.parse;

import dev.graft.learn.Hashing;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a treebank's trees never have, such as two subjects, or a child of a comma. Each is a pair
 * of a context and a value that the treebank has seen apart but not together, where that context is
 * so common that it hardly ever shows anything new. So no scheme or language is built in.
 */
public final class Constraints {
  public static final Constraints NONE = new Constraints(new LongOpenHashSet());

  /** Good and Turing's estimate of a new value must be under this. */
  private static final double NOVELTY = 0.02;

  /** A value that is rarer than this in its context is a slip, or too rare to be predicted. */
  private static final double SLIP = 1e-4;

  /** A head's UPOS may be the tagger's error, so a ban on it needs so many children missed. */
  private static final double EXPECTED = 50;

  /** Corrections that break the constraints at this share of their words follow other rules. */
  private static final double OTHER_RULES = 0.02;

  /** Longer sentences are left as they are, since some checks are quadratic. */
  static final int MAX_WORDS = 400;

  private static final int SIEVE_SHIFT = Long.SIZE - 18;

  private static final int BLANK = Sentence.BLANK.hashCode();

  /** The kinds of pair. Their order and their hashes are part of the model format. */
  private enum Kind {
    /**
     * A relation, and its dependent's UPOS with whether that has a child, as an idiom's first word
     * has.
     */
    CLASS,
    /** A word's UPOS and its relation. */
    RELATION,
    /** A relation and the side of its head. */
    SIDE,
    /** A word's relation and a child's. */
    CHILD,
    /** A word's relation with its UPOS, and a child's relation. */
    CHILD_OF_CLASS,
    /** The relations of two children of one word. */
    SIBLING,
    /** A relation, and how its arc crosses another. */
    CROSSING
  }

  /** Receives a pair, with the two words that make it, which may be one. */
  private interface Visitor {
    void visit(Kind kind, long context, long value, int word, int other);
  }

  /** Two words whose arcs do not go together, or twice one whose arc is wrong in itself. */
  record Violation(int word, int other) {}

  /** How an arc crosses that of another word. */
  private record Crossing(int way, int other) {
    static final Crossing NONE = new Crossing(0, 0);

    /** It makes the other one non-projective. */
    static final int INTRUDES = 1;

    /** It is non-projective itself. */
    static final int SKIPS = 2;
  }

  private final LongSet banned;

  /** A bit for the top of each banned key. It stays in the cache, and clears most pairs. */
  private final BitSet sieve = new BitSet();

  private Constraints(LongSet banned) {
    this.banned = banned;
    banned.forEach((long key) -> sieve.set((int) (key >>> SIEVE_SHIFT)));
  }

  /** Those of a treebank. A small one has few or none. */
  public static Constraints of(List<Sentence> gold) {
    Map<Kind, Map<Long, Long2IntOpenHashMap>> pairs = new EnumMap<>(Kind.class);
    Long2IntOpenHashMap occasions = new Long2IntOpenHashMap();
    for (Sentence sentence : gold) {
      visit(
          sentence,
          (kind, context, value, word, other) -> {
            pairs
                .computeIfAbsent(kind, key -> new HashMap<>())
                .computeIfAbsent(context, key -> new Long2IntOpenHashMap())
                .addTo(value, 1);
          });
      for (int id = 1; id <= sentence.size(); id++) {
        long relation = sentence.get(Column.DEPREL, id).hashCode();
        long tag = sentence.get(Column.UPOS, id).hashCode();
        for (long context : new long[] {relation, tag, Hashing.mix(relation, tag)}) {
          occasions.addTo(context, relation == BLANK ? 0 : 1);
        }
      }
    }
    double words = gold.stream().mapToLong(Sentence::size).sum();
    LongSet banned = new LongOpenHashSet();
    pairs.forEach(
        (kind, contexts) -> {
          LongSet values = new LongOpenHashSet();
          contexts.values().forEach(seen -> values.addAll(seen.keySet()));
          if (kind == Kind.CROSSING) {
            values.addAll(LongSet.of(Crossing.INTRUDES, Crossing.SKIPS));
          }
          if (kind == Kind.CHILD) {
            // Some relations never have a child.
            values.forEach(
                (long relation) -> contexts.putIfAbsent(relation, new Long2IntOpenHashMap()));
          }
          contexts.forEach(
              (context, seen) -> {
                int chances = occasions.get((long) context);
                long once = seen.values().intStream().filter(count -> count == 1).count();
                values
                    .longStream()
                    .filter(
                        value -> once + 1 < NOVELTY * chances && seen.get(value) <= SLIP * chances)
                    .filter(
                        value ->
                            kind != Kind.CHILD_OF_CLASS
                                || chances * (occasions.get(value) / words) >= EXPECTED)
                    .forEach(value -> banned.add(key(kind, context, value)));
              });
        });
    return new Constraints(banned);
  }

  /** These without what some corrected sentences show to be allowed. */
  public Constraints relaxed(List<Sentence> gold) {
    if (isEmpty()) {
      return this;
    }
    LongSet left = new LongOpenHashSet(banned);
    long words = 0;
    long broken = 0;
    for (Sentence sentence : gold) {
      words += sentence.size();
      broken +=
          violations(sentence, sentence.heads(), sentence.column(Column.DEPREL)).stream()
              .mapToInt(Violation::word)
              .distinct()
              .count();
      visit(
          sentence, (kind, context, value, word, other) -> left.remove(key(kind, context, value)));
    }
    return broken > 1 + OTHER_RULES * words ? NONE : new Constraints(left);
  }

  public boolean isEmpty() {
    return banned.isEmpty();
  }

  public int size() {
    return banned.size();
  }

  /** Where a tree for a tagged sentence breaks them. */
  List<Violation> violations(Sentence sentence, int[] heads, String[] relations) {
    List<Violation> found = new ArrayList<>();
    visit(
        sentence,
        heads,
        relations,
        (kind, context, value, word, other) -> {
          long key = key(kind, context, value);
          if (sieve.get((int) (key >>> SIEVE_SHIFT)) && banned.contains(key)) {
            found.add(new Violation(word, other));
          }
        });
    return found;
  }

  /** The labels that are wrong for an arc, as far as it shows by itself. */
  int[] barred(Sentence sentence, int word, int head, Scheme scheme) {
    return IntStream.range(0, scheme.size())
        .filter(label -> !allows(sentence, word, head, scheme.relations.name(label)))
        .toArray();
  }

  private boolean allows(Sentence sentence, int word, int head, String relation) {
    long own = relation.hashCode();
    long tag = sentence.get(Column.UPOS, word).hashCode();
    return !(banned.contains(key(Kind.CLASS, own, wordClass(tag, false)))
            && banned.contains(key(Kind.CLASS, own, wordClass(tag, true))))
        && !banned.contains(key(Kind.RELATION, tag, own))
        && !banned.contains(key(Kind.SIDE, own, head < word ? 0 : 1));
  }

  /** Whether a word may not move to another head in a tree, for the arcs that it would cross. */
  boolean barsCrossing(int[] heads, int word, int head, String relation) {
    if (dominates(heads, word, head)) {
      return false;
    }
    int[] moved = heads.clone();
    moved[word - 1] = head;
    return banned.contains(key(Kind.CROSSING, relation.hashCode(), crossing(moved, word).way));
  }

  private static long wordClass(long tag, boolean hasChild) {
    return 2 * tag + (hasChild ? 1 : 0);
  }

  private static long key(Kind kind, long context, long value) {
    return Hashing.mix(Hashing.mix(kind.ordinal(), context), value);
  }

  private static void visit(Sentence gold, Visitor visitor) {
    visit(gold, gold.heads(), gold.column(Column.DEPREL), visitor);
  }

  /** Visits the pairs among the known arcs. */
  private static void visit(Sentence sentence, int[] heads, String[] relations, Visitor visitor) {
    int size = heads.length;
    if (size > MAX_WORDS) {
      return;
    }
    int[] lastChild = new int[size + 1];
    int[] previous = new int[size + 1];
    boolean projective = isProjective(heads);
    boolean[] hasChild = new boolean[size + 1];
    for (int head : heads) {
      hasChild[Math.max(0, head)] = true;
    }
    for (int word = 1; word <= size; word++) {
      int head = heads[word - 1];
      long own = relations[word - 1].hashCode();
      if (head == Sentence.NO_HEAD || own == BLANK) {
        continue;
      }
      long tag = sentence.get(Column.UPOS, word).hashCode();
      if (tag != BLANK) {
        visitor.visit(Kind.CLASS, own, wordClass(tag, hasChild[word]), word, word);
        visitor.visit(Kind.RELATION, tag, own, word, word);
      }
      visitor.visit(Kind.SIDE, own, head < word ? 0 : 1, word, word);
      Crossing crossing = projective ? Crossing.NONE : crossing(heads, word);
      visitor.visit(Kind.CROSSING, own, crossing.way, word, crossing.other);
      long above = head == 0 ? BLANK : relations[head - 1].hashCode();
      if (above != BLANK) {
        long headTag = sentence.get(Column.UPOS, head).hashCode();
        visitor.visit(Kind.CHILD, above, own, word, head);
        visitor.visit(Kind.CHILD_OF_CLASS, Hashing.mix(above, headTag), own, word, head);
      }
      for (int other = lastChild[head]; other > 0; other = previous[other]) {
        long beside = relations[other - 1].hashCode();
        visitor.visit(Kind.SIBLING, own, beside, word, other);
        if (own != beside) {
          visitor.visit(Kind.SIBLING, beside, own, word, other);
        }
      }
      previous[word] = lastChild[head];
      lastChild[head] = word;
    }
  }

  /** Whether no arcs cross, or some are unknown. Most arcs are short, so this is quick. */
  static boolean isProjective(int[] heads) {
    boolean crosses = false;
    for (int word = 1; word <= heads.length; word++) {
      int head = heads[word - 1];
      if (head == Sentence.NO_HEAD) {
        return true;
      }
      int left = Math.min(word, head);
      int right = Math.max(word, head);
      for (int other = left + 1; other < right; other++) {
        crosses |= heads[other - 1] < left || heads[other - 1] > right;
      }
    }
    return !crosses;
  }

  private static Crossing crossing(int[] heads, int word) {
    int head = heads[word - 1];
    Crossing found = Crossing.NONE;
    for (int other = 1; other <= heads.length; other++) {
      int above = heads[other - 1];
      boolean between = (other - word) * (other - head) < 0;
      if (between && !dominates(heads, head, other)) {
        return new Crossing(Crossing.SKIPS, other);
      }
      boolean passes = (other - word) * (above - word) < 0;
      if (passes && (other - head) * (above - head) > 0 && !dominates(heads, above, word)) {
        found = new Crossing(Crossing.INTRUDES, other);
      }
    }
    return found;
  }

  private static boolean dominates(int[] heads, int above, int word) {
    int id = word;
    while (id > 0 && id != above) {
      id = heads[id - 1];
    }
    return id == above;
  }

  public void write(SectionWriter out) {
    long[] keys = banned.toLongArray();
    Arrays.sort(keys);
    out.writeLongs(keys);
  }

  /** Parsers have had them since version 3 of their section. */
  public static Constraints read(SectionReader in) {
    return in.version() < 3 ? NONE : new Constraints(new LongOpenHashSet(in.readLongs()));
  }
}
