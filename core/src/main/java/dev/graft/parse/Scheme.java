package dev.graft.parse;

import dev.graft.learn.Labels;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a treebank's trees look like: its relations, which of them leave the root and which a word,
 * and whether a sentence has one root.
 */
public final class Scheme {
  /** It has one label, the blank, for data whose relations are all unknown. */
  public static final Scheme EMPTY =
      new Scheme(Labels.EMPTY.plus(List.of(Sentence.BLANK)), new byte[1], true);

  private static final int FROM_ROOT = 1;
  private static final int FROM_WORD = 2;

  /** Several roots in fewer sentences than this are slips, not the treebank's convention. */
  private static final double MULTI_ROOT_SHARE = 0.05;

  /** Another scheme has this many new relations, not counting subtypes, on this share of arcs. */
  private static final int OTHER_RELATIONS = 2;

  private static final double OTHER_SHARE = 0.1;

  public final Labels relations;
  public final boolean singleRoot;
  private final byte[] uses;
  private final int[] notFromRoot;
  private final int[] notFromWord;

  private Scheme(Labels relations, byte[] uses, boolean singleRoot) {
    this.relations = relations;
    this.uses = uses;
    this.singleRoot = singleRoot;
    notFromRoot = without(FROM_ROOT);
    notFromWord = without(FROM_WORD);
  }

  /** The labels that lack a use. If all do, the blank is left to serve. */
  private int[] without(int use) {
    int[] labels = IntStream.range(0, uses.length).filter(i -> (uses[i] & use) == 0).toArray();
    return labels.length < uses.length ? labels : Arrays.copyOfRange(labels, 1, labels.length);
  }

  /**
   * This scheme, grown to cover more data. If that has another, this one's relations fall out of
   * use.
   */
  public Scheme plus(List<Sentence> data) {
    Set<String> fromRoot = new TreeSet<>();
    Set<String> fromWord = new TreeSet<>();
    int multiRooted = 0;
    for (Sentence sentence : data) {
      int roots = 0;
      for (int id = 1; id <= sentence.size(); id++) {
        roots += sentence.head(id) == 0 ? 1 : 0;
        if (sentence.head(id) != Sentence.NO_HEAD && sentence.has(Column.DEPREL, id)) {
          (sentence.head(id) == 0 ? fromRoot : fromWord).add(sentence.get(Column.DEPREL, id));
        }
      }
      multiRooted += roots > 1 ? 1 : 0;
    }
    Labels all = relations.plus(fromRoot).plus(fromWord);
    byte[] allUses = Arrays.copyOf(uses, all.size());
    if (replaces(data, names())) {
      for (int label = 0; label < uses.length; label++) {
        allUses[label] &= (byte) (fromRoot.isEmpty() ? FROM_ROOT : 0);
      }
    }
    fromRoot.forEach(name -> allUses[all.id(name)] |= FROM_ROOT);
    fromWord.forEach(name -> allUses[all.id(name)] |= FROM_WORD);
    boolean convention = multiRooted > Math.max(1, MULTI_ROOT_SHARE * data.size());
    return new Scheme(all, allUses, singleRoot && !convention);
  }

  /** Whether some data has another scheme than the one of these relations. */
  public static boolean replaces(List<Sentence> data, List<String> relations) {
    Set<String> known = relations.stream().map(Trees::baseRelation).collect(Collectors.toSet());
    List<String> given =
        data.stream()
            .flatMap(sentence -> Arrays.stream(sentence.column(Column.DEPREL)))
            .filter(relation -> !relation.equals(Sentence.BLANK))
            .map(Trees::baseRelation)
            .toList();
    List<String> unknown = given.stream().filter(relation -> !known.contains(relation)).toList();
    return unknown.size() >= OTHER_SHARE * given.size()
        && Set.copyOf(unknown).size() >= OTHER_RELATIONS;
  }

  public int size() {
    return relations.size();
  }

  /** The labels that an arc from this head may not have. */
  public int[] forbidden(int head) {
    return head == 0 ? notFromRoot : notFromWord;
  }

  /** Rules out, among the labels' scores, the forbidden ones. */
  public void forbid(int head, float[] scores) {
    for (int label : forbidden(head)) {
      scores[label] = Float.NEGATIVE_INFINITY;
    }
  }

  public boolean permits(int head, int label) {
    return (uses[label] & (head == 0 ? FROM_ROOT : FROM_WORD)) != 0;
  }

  /** Some relation that an arc from this head may have, UD's unspecified one if possible. */
  public String anyRelation(int head) {
    return IntStream.concat(IntStream.of(relations.id("dep")), IntStream.range(0, size()))
        .filter(label -> label >= 0 && permits(head, label))
        .mapToObj(relations::name)
        .findFirst()
        .orElse(Sentence.BLANK);
  }

  /** A word's label in a sentence, or -1 if it has none that the scheme knows. */
  public int label(Sentence sentence, int id) {
    return sentence.has(Column.DEPREL, id) ? relations.id(sentence.get(Column.DEPREL, id)) : -1;
  }

  /** The relations that are in use. */
  public List<String> names() {
    return IntStream.range(1, size())
        .filter(label -> uses[label] != 0)
        .mapToObj(relations::name)
        .toList();
  }

  public Map<String, String> describe() {
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put("roots", singleRoot ? "one a sentence" : "one or more a sentence");
    lines.put("relations", String.join(" ", names()));
    return lines;
  }

  public void write(SectionWriter out) {
    relations.write(out);
    out.writeBytes(uses);
    out.writeBoolean(singleRoot);
  }

  public static Scheme read(SectionReader in) {
    Labels relations = Labels.read(in);
    byte[] uses = in.readBytes();
    in.require(uses.length > 0 && uses.length == relations.size(), "relations are missing");
    return new Scheme(relations, uses, in.readBoolean());
  }
}
