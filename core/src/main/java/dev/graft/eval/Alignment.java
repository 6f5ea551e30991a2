package dev.graft.eval;

import dev.graft.text.Column;
import java.util.List;
import java.util.Locale;

/**
 * Pairs gold and system words as CoNLL 2018 defines it (Zeman et al. 2018): by their spans, and
 * around multiword tokens by the longest common subsequence of their forms.
 */
final class Alignment {
  /** Bounds the subsequence table; real multiword spans have a handful of words. */
  private static final long MAX_CELLS = 16_000_000;

  private final List<Word> gold;
  private final List<Word> system;
  private int nextGold;
  private int nextSystem;

  private Alignment(List<Word> gold, List<Word> system) {
    this.gold = gold;
    this.system = system;
  }

  /** Sets {@link Word#match} on both sides. */
  static void align(List<Word> gold, List<Word> system) {
    new Alignment(gold, system).run();
  }

  private void run() {
    while (nextGold < gold.size() && nextSystem < system.size()) {
      Word expected = gold.get(nextGold);
      Word found = system.get(nextSystem);
      if (expected.inMultiword || found.inMultiword) {
        alignMultiwordSpan(expected, found);
      } else if (expected.start == found.start && expected.end == found.end) {
        pair(expected, found);
        nextGold++;
        nextSystem++;
      } else if (expected.start <= found.start) {
        nextGold++;
      } else {
        nextSystem++;
      }
    }
  }

  private void alignMultiwordSpan(Word expected, Word found) {
    // A plain word that starts before the multiword token is no part of its span.
    if (!found.inMultiword && found.start < expected.start) {
      nextSystem++;
    } else if (!expected.inMultiword && expected.start < found.start) {
      nextGold++;
    }
    int firstGold = nextGold;
    int firstSystem = nextSystem;
    int end = expected.inMultiword ? expected.end : found.end;
    while (within(gold, nextGold, end) || within(system, nextSystem, end)) {
      boolean takeGold =
          nextSystem == system.size()
              || (nextGold < gold.size()
                  && gold.get(nextGold).start <= system.get(nextSystem).start);
      Word taken = takeGold ? gold.get(nextGold++) : system.get(nextSystem++);
      if (taken.inMultiword) {
        end = Math.max(end, taken.end);
      }
    }
    alignForms(gold.subList(firstGold, nextGold), system.subList(firstSystem, nextSystem));
  }

  private static boolean within(List<Word> words, int index, int end) {
    if (index == words.size()) {
      return false;
    }
    Word word = words.get(index);
    return word.end <= end || (word.inMultiword && word.start < end);
  }

  private static void alignForms(List<Word> gold, List<Word> system) {
    if ((long) gold.size() * system.size() > MAX_CELLS) {
      throw gold.get(0)
          .sentence
          .error(gold.get(0).id, "too many words in overlapping multiword tokens to align");
    }
    String[] left = forms(gold);
    String[] right = forms(system);
    // longest[g][s] is for the words from g and from s on.
    int[][] longest = new int[left.length + 1][right.length + 1];
    for (int g = left.length - 1; g >= 0; g--) {
      for (int s = right.length - 1; s >= 0; s--) {
        longest[g][s] =
            left[g].equals(right[s])
                ? longest[g + 1][s + 1] + 1
                : Math.max(longest[g + 1][s], longest[g][s + 1]);
      }
    }
    int g = 0;
    int s = 0;
    while (g < left.length && s < right.length) {
      if (left[g].equals(right[s])) {
        pair(gold.get(g++), system.get(s++));
      } else if (longest[g][s] == longest[g + 1][s]) {
        g++;
      } else {
        s++;
      }
    }
  }

  private static String[] forms(List<Word> words) {
    String[] forms = new String[words.size()];
    for (int i = 0; i < forms.length; i++) {
      Word word = words.get(i);
      String form = word.get(Column.FORM);
      forms[i] = (word.inMultiword ? form : Passage.withoutSpaces(form)).toLowerCase(Locale.ROOT);
    }
    return forms;
  }

  private static void pair(Word gold, Word system) {
    gold.match = system;
    system.match = gold;
  }
}
