package dev.graft.format;

import dev.graft.error.Names;
import dev.graft.format.columns.Dialect;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The file formats, under the names that {@code --from} and {@code --to} take. */
public enum Format {
  TEXT(".txt"),
  LINES(".txt"),
  /** One sentence a line, with white space between its tokens. */
  TOKENS(".txt"),
  /** Exactly ten columns, with the roles in MISC. */
  CONLLU(".conllu"),
  /** The same, with a {@code sent_id} and a {@code text} even where CoNLL-U input lacked them. */
  CONLLU_STRICT(".conllu"),
  /** Ten columns, then the roleset and a column for each predicate. */
  CONLLU_ROLES(".conllu"),
  /** CoNLL-U Plus, whose first line names its columns. */
  CONLLUP(".conllup"),
  /** The older layout of Universal Propositions. */
  UP1(".conllu"),
  CONLLX(".conllx"),
  CONLL08(".conll08"),
  /** CoNLL-2009, read from its gold columns where they are filled. */
  CONLL09(".conll09"),
  /** CoNLL-2009, read from its predicted columns where they are filled. */
  CONLL09_PREDICTED(".conll09"),
  JSONL(".jsonl"),
  /** A sentence a line in JSON, as its text and the offsets of its propositions. */
  SPANS(".jsonl"),
  /** brat's standoff annotation of the text file beside it. */
  BRAT(".ann"),
  PRETTY(""),
  SVG(".svg");

  private final String label = Names.of(this);
  private final String extension;

  Format(String extension) {
    this.extension = extension;
  }

  public static Format named(String label) {
    return Names.choose("format", label, values());
  }

  /** The first format whose extension a file has, under any {@code .gz}. */
  public static @Nullable Format ofFile(String name) {
    for (Format format : values()) {
      if (format.suits(name)) {
        return format;
      }
    }
    return null;
  }

  /** Whether a file has this format's extension, under any {@code .gz}. */
  public boolean suits(String name) {
    return (!extension.isEmpty() && hasExtension(name, extension))
        || (this == JSONL && hasExtension(name, ".json"));
  }

  static boolean hasExtension(String name, String extension) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.endsWith(extension) || lower.endsWith(extension + ".gz");
  }

  /** Whether this is plain text, which the tokenizer turns into sentences. */
  public boolean isRawText() {
    return this == TEXT || this == LINES || this == TOKENS;
  }

  /** Whether a file of this format holds all that a model adds, comments and MISC included. */
  public boolean isComplete() {
    return isConllu() || this == JSONL;
  }

  /** Whether it starts with the ten columns of CoNLL-U. */
  boolean isConllu() {
    return this == CONLLU || this == CONLLU_STRICT || this == CONLLU_ROLES || this == CONLLUP;
  }

  /** How a tab-separated format is read and written. */
  Dialect dialect() {
    return Dialect.valueOf(name());
  }

  /**
   * Whether it marks spans of raw text, for which a model supplies the tokens. Such are only read.
   */
  public boolean isStandoff() {
    return this == SPANS || this == BRAT;
  }

  public boolean isReadable() {
    return this != PRETTY && this != SVG;
  }

  @Override
  public String toString() {
    return label;
  }
}
