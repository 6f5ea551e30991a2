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

  private final List<AlignedWord> gold;
  private final List<AlignedWord> system;
  private int nextGold;
  private int nextSystem;

  private Alignment(List<AlignedWord> gold, List<AlignedWord> system) {
    this.gold = gold;
    this.system = system;
  }

  /** Sets {@link AlignedWord#match} on both sides. */
  static void align(List<AlignedWord> gold, List<AlignedWord> system) {
    new Alignment(gold, system).run();
  }

  private void run() {
    while (nextGold < gold.size() && nextSystem < system.size()) {
      AlignedWord expected = gold.get(nextGold);
      AlignedWord found = system.get(nextSystem);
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

  private void alignMultiwordSpan(AlignedWord expected, AlignedWord found) {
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
      AlignedWord taken = takeGold ? gold.get(nextGold++) : system.get(nextSystem++);
      if (taken.inMultiword) {
        end = Math.max(end, taken.end);
      }
    }
    alignForms(gold.subList(firstGold, nextGold), system.subList(firstSystem, nextSystem));
  }

  private static boolean within(List<AlignedWord> words, int index, int end) {
    if (index == words.size()) {
      return false;
    }
    AlignedWord word = words.get(index);
    return word.end <= end || (word.inMultiword && word.start < end);
  }

  private static void alignForms(List<AlignedWord> gold, List<AlignedWord> system) {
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

  private static String[] forms(List<AlignedWord> words) {
    String[] forms = new String[words.size()];
    for (int i = 0; i < forms.length; i++) {
      AlignedWord word = words.get(i);
      String form = word.get(Column.FORM);
      forms[i] = (word.inMultiword ? form : Passage.withoutSpaces(form)).toLowerCase(Locale.ROOT);
    }
    return forms;
  }

  private static void pair(AlignedWord gold, AlignedWord system) {
    gold.match = system;
    system.match = gold;
  }
}
