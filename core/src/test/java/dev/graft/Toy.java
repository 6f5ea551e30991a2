package dev.graft;

import dev.graft.text.Column;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A made-up treebank, and random trees. */
public final class Toy {
  private Toy() {}

  /**
   * Clauses such as "the cat sees a dog near the box". Phrases with "near" belong to the verb, and
   * those with "of" to the noun before; one with "from" belongs to the subject, across the verb.
   */
  public static List<Sentence> treebank(int count, long seed, String objectRelation) {
    Random random = new Random(seed);
    List<Sentence> sentences = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<String[]> words = new ArrayList<>();
      nounPhrase(words, random, 3, "nsubj");
      words.add(new String[] {pick(random, "sees", "finds", "takes"), "VERB", "0", "root"});
      int noun = nounPhrase(words, random, 3, objectRelation);
      for (int phrases = random.nextInt(3); phrases > 0; phrases--) {
        String preposition =
            phrases == 1 ? pick(random, "near", "of", "from") : pick(random, "near", "of");
        words.add(new String[] {preposition, "ADP", "" + (words.size() + 3), "case"});
        int head = preposition.equals("near") ? 3 : preposition.equals("of") ? noun : 2;
        noun = nounPhrase(words, random, head, head == 3 ? "obl" : "nmod");
      }
      sentences.add(
          Sentence.of(field(words, 0))
              .column(Column.LEMMA, field(words, 0))
              .column(Column.UPOS, field(words, 1))
              .column(Column.XPOS, field(words, 1))
              .tree(
                  Arrays.stream(field(words, 2)).mapToInt(Integer::parseInt).toArray(),
                  field(words, 3))
              .build());
    }
    return sentences;
  }

  /** A tree with one root, drawn by attaching the words in random order. */
  public static int[] randomTree(int size, Random random) {
    List<Integer> order = new ArrayList<>();
    for (int id = 1; id <= size; id++) {
      order.add(random.nextInt(id), id);
    }
    int[] heads = new int[size];
    for (int i = 1; i < size; i++) {
      heads[order.get(i) - 1] = order.get(random.nextInt(i));
    }
    return heads;
  }

  public static boolean isTree(int[] heads) {
    return Arrays.stream(heads).allMatch(head -> head >= 0 && head <= heads.length)
        && Arrays.stream(heads).filter(head -> head == 0).count() == 1
        && Trees.wordInCycle(heads) == 0;
  }

  private static int nounPhrase(List<String[]> words, Random random, int head, String relation) {
    words.add(new String[] {pick(random, "the", "a"), "DET", "" + (words.size() + 2), "det"});
    String noun = pick(random, "cat", "dog", "box", "hill", "book", "lamp", "road");
    words.add(new String[] {noun, "NOUN", "" + head, relation});
    return words.size();
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String[] field(List<String[]> words, int index) {
    return words.stream().map(word -> word[index]).toArray(String[]::new);
  }
}
