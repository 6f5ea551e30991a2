package dev.graft.text;

import java.util.StringJoiner;

/** Checks on dependency trees, whole or partial, and the names of their relations. */
public final class Trees {
  /** The characters that a message spends on a cycle. */
  private static final int MAX_SHOWN = 150;

  private Trees() {}

  /** A relation without its subtype: {@code nmod} for {@code nmod:poss}. */
  public static String baseRelation(String relation) {
    int colon = relation.indexOf(':');
    return colon < 0 ? relation : relation.substring(0, colon);
  }

  /** Refuses a head that is out of range, and a cycle. Unknown heads and several roots pass. */
  public static void check(Sentence sentence) {
    check(sentence, Faults.STOP);
  }

  /** Reports each such head, and each cycle. */
  public static void check(Sentence sentence, Faults faults) {
    int[] heads = sentence.heads();
    for (int id = 1; id <= heads.length; id++) {
      int head = heads[id - 1];
      if (head > heads.length || head < Sentence.NO_HEAD) {
        String name = head == Sentence.BAD_HEAD ? "HEAD" : "HEAD " + head;
        String remedy = " words; give a word's id, 0 for the root, or _";
        faults.report(
            sentence.error(
                id, name + " is out of range: the sentence has " + heads.length + remedy));
        heads[id - 1] = Sentence.NO_HEAD;
      }
    }
    for (int start = wordInCycle(heads); start > 0; start = wordInCycle(heads)) {
      faults.report(
          sentence.error(
              start, "the heads form a cycle: " + cycle(sentence, start) + "; change one of them"));
      heads[start - 1] = Sentence.NO_HEAD;
    }
  }

  private static String cycle(Sentence sentence, int start) {
    StringJoiner words = new StringJoiner(" -> ");
    int id = start;
    do {
      words.add(id + " " + Printable.quote(sentence.form(id)));
      id = sentence.head(id);
    } while (id != start && words.length() < MAX_SHOWN);
    return words + (id == start ? " -> " : " -> ... -> ") + start;
  }

  /** Heads that are safe to climb: one that is unknown, out of range or closes a cycle is 0. */
  public static int[] forest(Sentence sentence) {
    int[] heads = sentence.heads();
    int[] reachedFrom = new int[heads.length + 1];
    for (int start = 1; start <= heads.length; start++) {
      for (int id = start; id > 0 && reachedFrom[id] == 0; id = heads[id - 1]) {
        reachedFrom[id] = start;
        int head = heads[id - 1];
        if (head < 0 || head > heads.length || reachedFrom[head] == start) {
          heads[id - 1] = 0;
        }
      }
    }
    return heads;
  }

  /** Some word that is its own ancestor, or 0 if there is none. */
  public static int wordInCycle(int[] heads) {
    int[] reachedFrom = new int[heads.length + 1];
    for (int start = 1; start <= heads.length; start++) {
      int id = start;
      while (id > 0 && reachedFrom[id] == 0) {
        reachedFrom[id] = start;
        id = heads[id - 1];
      }
      if (id > 0 && reachedFrom[id] == start) {
        return id;
      }
    }
    return 0;
  }
}
