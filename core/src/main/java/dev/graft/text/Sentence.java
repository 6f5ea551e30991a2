package dev.graft.text;

import dev.graft.error.DataException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sentence in which any value may be unknown, so that gold, predicted and partly
 * corrected data are one type.
 *
 * <p>Words have CoNLL's ids, 1 to {@link #size()}, and 0 is the root. In arrays that go in or out,
 * word {@code id} is at {@code id - 1}.
 */
public final class Sentence {
  /** The value of a column that is unknown or empty. */
  public static final String BLANK = "_";

  /** The head of a word whose head is unknown. */
  public static final int NO_HEAD = -1;

  private static final int COLUMNS = Column.values().length;

  private final String[][] columns;
  private final int @Nullable [] heads;
  private final List<String> comments;
  private final List<MultiwordToken> multiwordTokens;
  private final @Nullable List<Proposition> propositions;
  private final @Nullable Confidence confidence;
  private final String file;
  private final long line;

  private Sentence(Builder builder) {
    columns = builder.columns.clone();
    heads = builder.heads;
    comments = builder.comments;
    multiwordTokens = builder.multiwordTokens;
    propositions = builder.propositions;
    confidence = builder.confidence;
    file = builder.file;
    line = builder.line;
  }

  /** Starts a sentence of these words, with everything else unknown. */
  public static Builder of(String... forms) {
    return new Builder(new String[COLUMNS][]).column(Column.FORM, forms);
  }

  /** Starts a changed copy; what is not changed is shared. */
  public Builder toBuilder() {
    Builder builder = new Builder(columns.clone());
    builder.heads = heads;
    builder.comments = comments;
    builder.multiwordTokens = multiwordTokens;
    builder.propositions = propositions;
    builder.confidence = confidence;
    return builder.origin(file, line);
  }

  public int size() {
    return columns[Column.FORM.ordinal()].length;
  }

  /** A word's value, {@link #BLANK} if it is unknown. */
  public String get(Column column, int id) {
    String[] values = columns[column.ordinal()];
    return values == null ? BLANK : values[id - 1];
  }

  public String form(int id) {
    return get(Column.FORM, id);
  }

  /** Whether a word has a value. The word "_" is an ordinary word, and "_" is its lemma. */
  public boolean has(Column column, int id) {
    return column == Column.FORM
        || !get(column, id).equals(BLANK)
        || (column == Column.LEMMA && form(id).equals(BLANK));
  }

  /** Whether any word has a value other than {@link #BLANK}. */
  public boolean has(Column column) {
    for (int id = 1; id <= size(); id++) {
      if (!get(column, id).equals(BLANK)) {
        return true;
      }
    }
    return false;
  }

  /** A copy of a column. */
  public String[] column(Column column) {
    String[] values = new String[size()];
    Arrays.setAll(values, i -> get(column, i + 1));
    return values;
  }

  /** A word's head or {@link #NO_HEAD}, as read: only {@link Trees#check} vouches for it. */
  public int head(int id) {
    return heads == null ? NO_HEAD : heads[id - 1];
  }

  /** A copy of the heads. */
  public int[] heads() {
    int[] copy = new int[size()];
    Arrays.setAll(copy, i -> head(i + 1));
    return copy;
  }

  /** The comment lines, each with its {@code #}. */
  public List<String> comments() {
    return comments;
  }

  /** The value of the first comment {@code # key = value}, if there is one. */
  public @Nullable String comment(String key) {
    for (String comment : comments) {
      int equals = comment.indexOf('=');
      if (equals > 0 && comment.substring(1, equals).strip().equals(key)) {
        return comment.substring(equals + 1).strip();
      }
    }
    return null;
  }

  public List<MultiwordToken> multiwordTokens() {
    return multiwordTokens;
  }

  /** Whether the sentence is annotated for roles, even if it has no predicates. */
  public boolean hasRoles() {
    return propositions != null;
  }

  /** The propositions in the order of their predicates. */
  public List<Proposition> propositions() {
    return propositions == null ? List.of() : propositions;
  }

  /** The parser's confidence in the tree, if it was asked for. */
  public @Nullable Confidence confidence() {
    return confidence;
  }

  /** An error at a word's line of the file that the sentence came from. */
  public DataException error(int id, String cause) {
    long ranges = multiwordTokens.stream().filter(token -> token.first() <= id).count();
    String name = comment("sent_id");
    return new DataException(
        file,
        line + comments.size() + ranges + id - 1,
        name == null ? cause : cause + " (sentence " + name + ")");
  }

  /** Takes over the arrays it is given, without copying: the caller must not change them later. */
  public static final class Builder {
    private final String[][] columns;
    private int @Nullable [] heads;
    private List<String> comments = List.of();
    private List<MultiwordToken> multiwordTokens = List.of();
    private @Nullable List<Proposition> propositions;
    private @Nullable Confidence confidence;
    private String file = "input";
    private long line = 1;

    private Builder(String[][] columns) {
      this.columns = columns;
    }

    public Builder column(Column column, String... values) {
      columns[column.ordinal()] = values;
      return this;
    }

    /** Makes a column unknown. */
    public Builder clear(Column column) {
      columns[column.ordinal()] = null;
      return this;
    }

    public Builder heads(int... heads) {
      this.heads = heads;
      return this;
    }

    /** Sets a new tree, and drops what described the old one. */
    public Builder tree(int[] heads, String[] relations) {
      confidence = null;
      return heads(heads).column(Column.DEPREL, relations).clear(Column.DEPS);
    }

    public Builder comments(List<String> comments) {
      this.comments = List.copyOf(comments);
      return this;
    }

    public Builder multiwordTokens(List<MultiwordToken> tokens) {
      multiwordTokens = List.copyOf(tokens);
      return this;
    }

    /** Sets the propositions; null marks the sentence as not annotated for roles. */
    public Builder propositions(@Nullable List<Proposition> propositions) {
      this.propositions = propositions == null ? null : List.copyOf(propositions);
      return this;
    }

    public Builder confidence(@Nullable Confidence confidence) {
      this.confidence = confidence;
      return this;
    }

    /** Records the file and the line where the sentence starts, for error messages. */
    public Builder origin(String file, long line) {
      this.file = file;
      this.line = line;
      return this;
    }

    public Sentence build() {
      return new Sentence(this);
    }
  }
}
