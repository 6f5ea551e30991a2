package dev.graft.text;

import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import java.util.ArrayList;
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

  /** The offset of a word whose place in the source text is unknown. */
  public static final long NO_OFFSET = -1;

  /** Stands for a HEAD that a file gave as -1, or as a number too long for an int. */
  public static final int BAD_HEAD = Integer.MIN_VALUE;

  private static final int COLUMNS = Column.values().length;
  private static final Origin NOWHERE = new Origin("input", 1);

  private final String[][] columns;
  private final int @Nullable [] heads;
  private final List<String> comments;
  private final List<MultiwordToken> multiwordTokens;
  private final @Nullable List<Proposition> propositions;
  private final @Nullable Confidence confidence;
  private final List<EmptyNode> emptyNodes;
  private final List<ExtraColumn> extraColumns;
  private final long @Nullable [] starts;
  private final long @Nullable [] ends;
  private final Origin origin;
  private final @Nullable WordVectors vectors;

  private Sentence(Builder builder) {
    columns = builder.columns.clone();
    heads = builder.heads;
    comments = builder.comments;
    multiwordTokens = builder.multiwordTokens;
    propositions = builder.propositions;
    confidence = builder.confidence;
    emptyNodes = builder.emptyNodes;
    extraColumns = builder.extraColumns;
    starts = builder.starts;
    ends = builder.ends;
    origin = builder.origin;
    vectors = builder.vectors;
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
    builder.emptyNodes = emptyNodes;
    builder.extraColumns = extraColumns;
    builder.starts = starts;
    builder.ends = ends;
    builder.vectors = vectors;
    return builder.origin(origin);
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

  /** Whether another sentence has this one's values in a column. */
  public boolean agrees(Sentence other, Column column) {
    return columns[column.ordinal()] == other.columns[column.ordinal()]
        || Arrays.equals(column(column), other.column(column));
  }

  /** A copy of a column. */
  public String[] column(Column column) {
    String[] values = columns[column.ordinal()];
    if (values != null) {
      return values.clone();
    }
    String[] blanks = new String[size()];
    Arrays.fill(blanks, BLANK);
    return blanks;
  }

  /** A word's head or {@link #NO_HEAD}, as read: only {@link Trees#check} vouches for it. */
  public int head(int id) {
    return heads == null ? NO_HEAD : heads[id - 1];
  }

  /** A copy of the heads. */
  public int[] heads() {
    if (heads != null) {
      return heads.clone();
    }
    int[] unknown = new int[size()];
    Arrays.fill(unknown, NO_HEAD);
    return unknown;
  }

  /** The comment lines, each with its {@code #}. */
  public List<String> comments() {
    return comments;
  }

  /** The value of the first comment {@code # key = value}, if there is one. */
  public @Nullable String comment(String key) {
    return comment(comments, key);
  }

  private static @Nullable String comment(List<String> comments, String key) {
    for (String comment : comments) {
      if (hasKey(comment, key)) {
        return comment.substring(comment.indexOf('=') + 1).strip();
      }
    }
    return null;
  }

  private static boolean hasKey(String comment, String key) {
    // Most comments are "# key", and differ in their first letter.
    char letter = comment.length() > 2 && comment.charAt(1) == ' ' ? comment.charAt(2) : ' ';
    return (letter <= ' ' || key.indexOf(letter) == 0) && spellsKey(comment, key);
  }

  private static boolean spellsKey(String comment, String key) {
    int start = 1;
    while (start < comment.length() && comment.charAt(start) <= ' ') {
      start++;
    }
    if (!comment.startsWith(key, start)) {
      return false;
    }
    int equals = comment.indexOf('=');
    return equals >= start + key.length()
        && comment.substring(start + key.length(), equals).isBlank();
  }

  /** The sentence on one line: its {@code # text}, or else its tokens joined. */
  public String text() {
    String text = comment("text");
    return text == null || text.isEmpty() ? Surface.join(Tokens.of(this)) : text;
  }

  /** Whether the words' places in the source text are known. */
  public boolean hasOffsets() {
    return starts != null;
  }

  /** The code points of source text before a word, or {@link #NO_OFFSET}. */
  public long start(int id) {
    return starts == null ? NO_OFFSET : starts[id - 1];
  }

  /** The code points of source text up to a word's end, or {@link #NO_OFFSET}. */
  public long end(int id) {
    return ends == null ? NO_OFFSET : ends[id - 1];
  }

  public List<EmptyNode> emptyNodes() {
    return emptyNodes;
  }

  public List<ExtraColumn> extraColumns() {
    return extraColumns;
  }

  public Origin origin() {
    return origin;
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

  /** The encoder's vectors, which a pipeline attaches so that its stages share one pass. */
  public @Nullable WordVectors vectors() {
    return vectors;
  }

  /** The same for a stage that needs them, and of this width. */
  public WordVectors vectors(int width) {
    if (vectors == null || vectors.width() != width) {
      throw new GraftException("the model is damaged: a stage does not fit its encoder");
    }
    return vectors;
  }

  /** The same sentence, with {@link WordVectors#keepingContexts} if it has vectors. */
  public Sentence keepingContexts() {
    return vectors == null ? this : toBuilder().vectors(vectors.keepingContexts()).build();
  }

  /** An error at a word's line of the file that the sentence came from. */
  public DataException error(int id, String cause) {
    String name = comment("sent_id");
    return new DataException(
        origin.file(),
        origin.line(id),
        name == null ? cause : cause + " (sentence " + Printable.shortened(name, 200) + ")");
  }

  /** Takes over the arrays it is given, without copying: the caller must not change them later. */
  public static final class Builder {
    private final String[][] columns;
    private int @Nullable [] heads;
    private List<String> comments = List.of();
    private List<MultiwordToken> multiwordTokens = List.of();
    private @Nullable List<Proposition> propositions;
    private @Nullable Confidence confidence;
    private List<EmptyNode> emptyNodes = List.of();
    private List<ExtraColumn> extraColumns = List.of();
    private long @Nullable [] starts;
    private long @Nullable [] ends;
    private Origin origin = NOWHERE;
    private @Nullable WordVectors vectors;

    private Builder(String[][] columns) {
      this.columns = columns;
    }

    public Builder column(Column column, String... values) {
      columns[column.ordinal()] = values;
      vectors = column == Column.FORM ? null : vectors;
      return dropExtraColumns(column);
    }

    /** Makes a column unknown. */
    public Builder clear(Column column) {
      columns[column.ordinal()] = null;
      return dropExtraColumns(column);
    }

    public Builder heads(int... heads) {
      this.heads = heads;
      return dropExtraColumns(Column.DEPREL);
    }

    /** Sets a new tree, and drops what described the old one: DEPS and confidence. */
    public Builder tree(int[] heads, String[] relations) {
      confidence = null;
      for (String key : Marks.TREE_CONFIDENCE) {
        dropComment(key);
      }
      if (!emptyNodes.isEmpty()) {
        emptyNodes = emptyNodes.stream().map(node -> node.without(Column.DEPS)).toList();
      }
      dropMisc(Marks.ARC_CONFIDENCE).dropMisc(Marks.PREDICTED_SPAN);
      return heads(heads).column(Column.DEPREL, relations).clear(Column.DEPS);
    }

    /** Adds {@code # key = value} after the other comments, in place of any with that key. */
    public Builder comment(String key, String value) {
      dropComment(key);
      List<String> longer = new ArrayList<>(comments);
      longer.add("# " + key + " = " + value);
      return comments(longer);
    }

    /** Removes every comment {@code # key = ...}. */
    public Builder dropComment(String key) {
      for (int i = comments.size() - 1; i >= 0; i--) {
        if (hasKey(comments.get(i), key)) {
          return comments(comments.stream().filter(line -> !hasKey(line, key)).toList());
        }
      }
      return this;
    }

    /** Removes a key from every word's MISC. */
    public Builder dropMisc(String key) {
      String[] shared = columns[Column.MISC.ordinal()];
      for (int i = 0; shared != null && i < shared.length; i++) {
        if (Misc.get(shared[i], key) != null) {
          String[] changed = new String[shared.length];
          Arrays.setAll(changed, word -> Misc.without(shared[word], key));
          return column(Column.MISC, changed);
        }
      }
      return this;
    }

    private Builder dropExtraColumns(@Nullable Column stale) {
      if (!extraColumns.isEmpty()) {
        extraColumns = extraColumns.stream().filter(extra -> extra.describes() != stale).toList();
      }
      return this;
    }

    public Builder emptyNodes(List<EmptyNode> nodes) {
      emptyNodes = List.copyOf(nodes);
      return this;
    }

    public Builder extraColumns(List<ExtraColumn> extras) {
      extraColumns = List.copyOf(extras);
      return this;
    }

    /**
     * Sets the words' places in the source text, in code points with the end excluded. Each word of
     * a multiword token has the whole token's.
     */
    public Builder offsets(long[] starts, long[] ends) {
      this.starts = starts;
      this.ends = ends;
      return this;
    }

    public Builder comments(List<String> comments) {
      this.comments = List.copyOf(comments);
      return this;
    }

    public Builder multiwordTokens(List<MultiwordToken> tokens) {
      multiwordTokens = List.copyOf(tokens);
      return this;
    }

    /**
     * Sets the propositions, and drops what described the old ones; null marks the sentence as not
     * annotated for roles.
     */
    public Builder propositions(@Nullable List<Proposition> propositions) {
      this.propositions = propositions == null ? null : List.copyOf(propositions);
      if (propositions != null
          && Marks.UNANNOTATED.equals(Sentence.comment(comments, Marks.PROPBANK))) {
        dropComment(Marks.PROPBANK);
      }
      return dropExtraColumns(null).dropMisc(Marks.ROLE_CONFIDENCE);
    }

    public Builder confidence(@Nullable Confidence confidence) {
      this.confidence = confidence;
      return this;
    }

    public Builder vectors(@Nullable WordVectors vectors) {
      this.vectors = vectors;
      return this;
    }

    /** Records the file and the line where the sentence starts, for error messages. */
    public Builder origin(String file, long line) {
      return origin(new Origin(file, line));
    }

    public Builder origin(Origin origin) {
      this.origin = origin;
      return this;
    }

    public Sentence build() {
      return new Sentence(this);
    }
  }
}
