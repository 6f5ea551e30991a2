package dev.graft.format.columns;

import dev.graft.learn.Hashing;
import dev.graft.text.Column;
import dev.graft.text.Marks;
import dev.graft.text.Sentence;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The entries of {@code # unchecked}, as far as readers and writers need them. */
public final class Checksums {
  /** The entry for words that no tokenizer made. */
  public static final String WORDS = "words";

  /** The entry for the words' characters, which shows how much was cut from a sentence. */
  public static final String LENGTH = "length";

  private Checksums() {}

  public static int length(Sentence sentence) {
    int length = 0;
    for (int id = 1; id <= sentence.size(); id++) {
      length += sentence.form(id).length();
    }
    return length;
  }

  /** Each entry's checksum, or "" if it has none. */
  public static Map<String, String> of(Sentence sentence) {
    String comment = sentence.comment(Marks.UNCHECKED);
    if (comment == null) {
      return Map.of();
    }
    Map<String, String> sums = new HashMap<>();
    for (String entry : comment.replace('\t', ' ').split(" ", -1)) {
      String[] parts = entry.split(":", 2);
      if (!entry.isEmpty()) {
        sums.put(parts[0], parts.length > 1 ? parts[1] : "");
      }
    }
    return sums;
  }

  /** Whether these are other words than the marked sentence had when it was marked. */
  public static boolean areOtherWords(List<String> forms, Sentence marked) {
    Map<String, String> sums = of(marked);
    String sum = sums.getOrDefault(WORDS, sums.getOrDefault("tokenize", ""));
    return !sum.isEmpty() && !sum.equals(hex(Hashing.of(String.join("\t", forms))));
  }

  /** The hash of some columns. Saved batches hold its sum, so this must not change. */
  public static long hash(Sentence sentence, List<Column> columns) {
    long hash = Hashing.of("");
    for (Column column : columns) {
      hash = extended(hash, sentence, column);
    }
    return hash;
  }

  private static long extended(long start, Sentence sentence, Column column) {
    long hash = start;
    for (int id = 1, size = sentence.size(); id <= size; id++) {
      hash =
          Hashing.extended(id == 1 ? hash : Hashing.extended(hash, '\t'), sentence.get(column, id));
    }
    return hash;
  }

  static String hex(long hash) {
    return HexFormat.of().toHexDigits(Long.hashCode(hash));
  }
}
