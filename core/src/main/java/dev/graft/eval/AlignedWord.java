package dev.graft.eval;

import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A word of a {@link Passage}, with its token's span and its counterpart in the other file. */
final class AlignedWord {
  final Sentence sentence;
  final int id;

  /** Its place among the passage's words, from 1. */
  final int number;

  final int start;
  final int end;
  final boolean inMultiword;
  final String relation;

  /** Null for a root, and where the head is unknown or out of range. */
  @Nullable AlignedWord parent;

  @Nullable AlignedWord match;
  final List<AlignedWord> children = new ArrayList<>();

  AlignedWord(
      Sentence sentence,
      int id,
      int number,
      int start,
      int end,
      boolean inMultiword,
      String relation) {
    this.sentence = sentence;
    this.id = id;
    this.number = number;
    this.start = start;
    this.end = end;
    this.inMultiword = inMultiword;
    this.relation = relation;
  }

  String get(Column column) {
    return sentence.get(column, id);
  }

  int head() {
    return sentence.head(id);
  }

  /** Whether this is the counterpart of a word of the other file. */
  boolean matches(@Nullable AlignedWord other) {
    return other != null && match != null && match.number == other.number;
  }
}
