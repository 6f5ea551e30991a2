package dev.graft.tokenize;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Map;

/** A paragraph's tokens, the ends of its sentences among them, and the rules that are fixed. */
record Split(Spans tokens, IntList ends, Map<Integer, Expansion> rules) {
  void endSentence() {
    if (tokens.size() > (ends.isEmpty() ? 0 : ends.getInt(ends.size() - 1))) {
      ends.add(tokens.size());
    }
  }
}
