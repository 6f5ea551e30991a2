package dev.graft.pipeline;

import dev.graft.format.columns.Checksums;
import dev.graft.learn.Hashing;
import dev.graft.text.Column;
import dev.graft.text.Marks;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Keeps predictions from being learnt as corrections, or scored as gold. The comment {@code #
 * unchecked = tag:1f0c9a2e parse:77b01d43} holds a checksum of each stage's columns. While it
 * matches, nobody has corrected them. A stage without a checksum never counts as corrected.
 *
 * <p>Changing the words changes every checksum, and so shows nothing about the labels. The mark
 * therefore has the words' checksum too, under {@code words} if no tokenizer made them. Their
 * {@code length} lets a reader find the other parts of a sentence that was split.
 */
public final class Unchecked {
  public static final String COMMENT = Marks.UNCHECKED;
  private static final String WORDS = Checksums.WORDS;

  private Unchecked() {}

  /** The sentence with just these stages' columns marked as predictions. */
  public static Sentence mark(Sentence sentence, Collection<StageKind> stages) {
    StringJoiner entries = new StringJoiner(" ");
    if (!stages.contains(StageKind.TOKENIZE)) {
      entries.add(WORDS + ":" + hex(sentence, StageKind.TOKENIZE));
    }
    for (StageKind kind : StageKind.values()) {
      if (stages.contains(kind)) {
        entries.add(kind + ":" + hex(sentence, kind));
      }
    }
    if (!List.of(StageKind.TOKENIZE).containsAll(stages)) {
      entries.add(Checksums.LENGTH + ":" + Checksums.length(sentence));
    }
    return sentence.toBuilder().comment(COMMENT, entries.toString()).build();
  }

  /** The sentence as one whose every value has been checked. */
  public static Sentence accept(Sentence sentence) {
    return sentence.toBuilder().dropComment(COMMENT).build();
  }

  /** The marked stages whose columns are not known to have been corrected. */
  public static List<StageKind> stages(Sentence sentence) {
    Map<String, String> sums = Checksums.of(sentence);
    if (sums.isEmpty()) {
      return List.of();
    }
    boolean otherWords = hasOtherWords(sentence);
    List<StageKind> stages = new ArrayList<>();
    for (StageKind kind : StageKind.values()) {
      String sum = sums.get(kind.toString());
      boolean hidden = otherWords && kind != StageKind.TOKENIZE;
      if (sum != null && (hidden || sum.isEmpty() || sum.equals(hex(sentence, kind)))) {
        stages.add(kind);
      }
    }
    return stages;
  }

  /** Whether a sentence's words have changed since it was marked. */
  public static boolean hasOtherWords(Sentence sentence) {
    return Checksums.areOtherWords(List.of(sentence.column(Column.FORM)), sentence);
  }

  /** Whether a sentence has lost its mark, or has changed in anything that the mark names. */
  public static boolean isTouched(Sentence sentence) {
    return sentence.comment(COMMENT) == null
        || hasOtherWords(sentence)
        || stages(sentence).size()
            < Checksums.of(sentence).keySet().stream()
                .filter(name -> !name.equals(WORDS) && !name.equals(Checksums.LENGTH))
                .count();
  }

  /** What a model changes in a marked sentence is no correction either. */
  public static Sentence carryOver(Sentence before, Sentence after) {
    return before.comment(COMMENT) == null ? after : predicted(before, after, List.of());
  }

  /** Another spelling of a sentence, marked as the sentence is. */
  static Sentence respelt(Sentence before, Sentence after) {
    return before.equals(after) || before.comment(COMMENT) == null
        ? after
        : mark(after, stages(before));
  }

  /** A model's result, marked for these stages, for those that changed, and as it was before. */
  public static Sentence predicted(Sentence before, Sentence after, Collection<StageKind> ran) {
    Set<StageKind> stages = EnumSet.noneOf(StageKind.class);
    stages.addAll(ran);
    stages.addAll(stages(before));
    for (StageKind kind : StageKind.values()) {
      if (!stages.contains(kind) && differ(before, after, kind)) {
        stages.add(kind);
      }
    }
    return stages.isEmpty() ? after : mark(after, stages);
  }

  private static boolean differ(Sentence before, Sentence after, StageKind kind) {
    // Most often a stage's values are the very same, which needs no checksum.
    boolean same =
        switch (kind) {
          case PARSE -> Arrays.equals(before.heads(), after.heads());
          case SRL ->
              before.propositions().equals(after.propositions())
                  && before.agrees(after, Column.FORM);
          default -> true;
        };
    for (Column column : kind.columns()) {
      same &= before.agrees(after, column);
    }
    return !same && checksum(before, kind) != checksum(after, kind);
  }

  private static String hex(Sentence sentence, StageKind kind) {
    return HexFormat.of().toHexDigits(checksum(sentence, kind));
  }

  /** A hash of a stage's columns. Saved batches hold these values, so they must not change. */
  public static int checksum(Sentence sentence, StageKind kind) {
    long hash = Checksums.hash(sentence, kind.columns());
    if (kind == StageKind.PARSE) {
      hash = Hashing.extended(hash, Arrays.toString(sentence.heads()));
    } else if (kind == StageKind.SRL) {
      for (Proposition proposition : sentence.propositions()) {
        hash = extended(hash, '\n', sentence.form(proposition.predicate()), proposition.roleset());
        for (Proposition.Argument argument : proposition.arguments()) {
          if (Roles.isScored(argument.role())) {
            hash =
                extended(
                    hash, '\t', sentence.form(argument.word()), Roles.canonical(argument.role()));
          }
        }
      }
    }
    return Long.hashCode(hash);
  }

  private static long extended(long start, char separator, String form, String label) {
    long hash = Hashing.extended(Hashing.extended(start, separator), form);
    return Hashing.extended(Hashing.extended(hash, '\t'), label);
  }
}
