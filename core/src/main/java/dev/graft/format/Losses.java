package dev.graft.format;

import dev.graft.format.columns.Dialect;
import dev.graft.format.columns.Remainder;
import dev.graft.text.Column;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import dev.graft.text.Spacing;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Counts what some sentences have and a format cannot hold. */
public final class Losses {
  private final Format target;
  private final Map<String, Long> sentences = new LinkedHashMap<>();

  public Losses(Format target) {
    this.target = target;
  }

  public void add(Sentence sentence) {
    if (!target.isReadable() || target.isStandoff()) {
      return;
    }
    if (target.isRawText()) {
      note("anything but the text");
      if (target == Format.TOKENS && hasSpacedWord(sentence)) {
        note("words with a space inside, which become several");
      }
      return;
    }
    new Remainder(dialect(), sentence).parts().forEach(this::note);
  }

  /** Counts only the columns of the sentence's own file, for a format that holds all else. */
  public void addOwnColumns(Sentence sentence) {
    if (!sentence.extraColumns().isEmpty()) {
      Remainder.ofOwnColumns(dialect(), sentence).forEach(this::note);
    }
  }

  private @Nullable Dialect dialect() {
    return target == Format.JSONL ? null : target.dialect();
  }

  private static boolean hasSpacedWord(Sentence sentence) {
    return Arrays.stream(sentence.column(Column.FORM))
        .flatMapToInt(String::chars)
        .anyMatch(Spacing::isSpace);
  }

  private void note(String what) {
    sentences.merge(what, 1L, Long::sum);
  }

  /** A warning that lists what was lost, or null if nothing was. */
  public @Nullable String message() {
    StringJoiner list = new StringJoiner(", ", target + " cannot hold ", "");
    sentences.forEach((what, n) -> list.add(what + " (" + Printable.count(n, "sentence") + ")"));
    return sentences.isEmpty() ? null : list.toString();
  }
}
