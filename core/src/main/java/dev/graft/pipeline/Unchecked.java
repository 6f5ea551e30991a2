package dev.graft.pipeline;

import dev.graft.learn.Hashing;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/**
 * Keeps predictions from being learnt as corrections. The comment {@code # unchecked = tag:1f0c9a2e
 * parse:77b01d43} holds a checksum of each stage's columns. While it matches, nobody has corrected
 * them, and that stage does not learn from the sentence. A stage without a checksum never does.
 */
public final class Unchecked {
  public static final String COMMENT = "unchecked";

  private Unchecked() {}

  /** The sentence with just these stages' columns marked as predictions. */
  public static Sentence mark(Sentence sentence, Collection<StageKind> stages) {
    StringJoiner entries = new StringJoiner(" ");
    stages.stream().sorted().forEach(kind -> entries.add(entry(sentence, kind)));
    return sentence.toBuilder().comment(COMMENT, entries.toString()).build();
  }

  /** The sentence as one whose every value has been checked. */
  public static Sentence accept(Sentence sentence) {
    return sentence.toBuilder().dropComment(COMMENT).build();
  }

  /** The stages whose columns are still as they were marked. */
  public static List<StageKind> stages(Sentence sentence) {
    String comment = sentence.comment(COMMENT);
    if (comment == null) {
      return List.of();
    }
    List<String> entries = List.of(comment.split("\\s+", -1));
    return Arrays.stream(StageKind.values())
        .filter(
            kind -> entries.contains(kind.toString()) || entries.contains(entry(sentence, kind)))
        .toList();
  }

  /** Whether a sentence has lost its mark, or has changed in a stage that the mark names. */
  public static boolean isTouched(Sentence sentence) {
    String comment = sentence.comment(COMMENT);
    return comment == null
        || stages(sentence).size() < comment.chars().filter(c -> c == ':').count();
  }

  /** What a model changes in a marked sentence is no correction either. */
  static Sentence carryOver(Sentence before, Sentence after) {
    if (before.comment(COMMENT) == null) {
      return after;
    }
    List<StageKind> stages = new ArrayList<>(stages(before));
    for (StageKind kind : StageKind.values()) {
      if (!stages.contains(kind) && checksum(before, kind) != checksum(after, kind)) {
        stages.add(kind);
      }
    }
    return mark(after, stages);
  }

  private static String entry(Sentence sentence, StageKind kind) {
    return kind + ":" + HexFormat.of().toHexDigits(checksum(sentence, kind));
  }

  private static int checksum(Sentence sentence, StageKind kind) {
    StringBuilder values = new StringBuilder();
    List<Column> columns =
        switch (kind) {
          case TOKENIZE -> List.of(Column.FORM);
          case TAG -> List.of(Column.LEMMA, Column.UPOS, Column.XPOS, Column.FEATS);
          case PARSE -> List.of(Column.DEPREL);
          case SRL -> List.of();
        };
    columns.forEach(column -> values.append(String.join("\t", sentence.column(column))));
    if (kind == StageKind.PARSE) {
      values.append(Arrays.toString(sentence.heads()));
    } else if (kind == StageKind.SRL) {
      // Without word ids, so that splitting a token does not pass for checking the roles.
      for (Proposition proposition : sentence.propositions()) {
        values.append('\n').append(sentence.form(proposition.predicate()));
        values.append('\t').append(proposition.roleset());
        for (Proposition.Argument argument : proposition.arguments()) {
          if (Roles.isScored(argument.role())) {
            values.append('\t').append(sentence.form(argument.word()));
            values.append('\t').append(Roles.canonical(argument.role()));
          }
        }
      }
    }
    return Long.hashCode(Hashing.of(values.toString()));
  }
}
