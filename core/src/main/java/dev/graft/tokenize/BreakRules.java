package dev.graft.tokenize;

import dev.graft.learn.linear.FeatureBuffer;
import org.jspecify.annotations.Nullable;

/** The gaps at which a rule says whether a sentence ends. A user's data may overrule each. */
final class BreakRules {
  enum Rule {
    /** After an item's number or letter. */
    MARKER(false),
    /** Before a note's mark. */
    BEFORE_NOTE(false),
    AFTER_NOTE(true),
    /** Before an item on a line of its own. */
    ITEM(true),
    /** At a line end that wrapping does not explain. */
    LINE(true),
    /** After a letter that ends a name, as in "Exhibit B. The". */
    LETTER(true),
    /** After an abbreviation or an ordinal that unlabelled text has shown. */
    ABBREVIATION(false),
    /** Before a defined term, as in "grants You a licence". */
    TERM(false),
    /** Inside ". . .". */
    ELLIPSIS(false);

    private final boolean breaks;

    Rule(boolean breaks) {
      this.breaks = breaks;
    }

    /** Its own label first. */
    int[] labels() {
      return breaks ? new int[] {SentenceBreaks.BREAK, SentenceBreaks.CONTINUE} : Chooser.BINARY;
    }
  }

  private static final int MARKER_TOKENS = 12;
  private static final int MARKER_LENGTH = 14;

  private final Spans tokens;
  private final WordKnowledge vocabulary;
  private final int[] tags;

  /** The same tokens before their capitals were respelt. */
  private final Spans written;

  private final LineEnds lines;

  /** The end of the last marker or note's mark that has begun, as a place in the text. */
  private int markerEnd;

  private int noteEnd;

  BreakRules(Spans tokens, Spans written, WordKnowledge vocabulary, int[] tags) {
    this.tags = tags;
    this.written = written;
    this.tokens = tokens;
    this.vocabulary = vocabulary;
    lines = new LineEnds(written, vocabulary);
  }

  /**
   * The last token of an item's marker that starts here, in the sentence from {@code first}; or -1.
   */
  static int markerEnd(Spans tokens, int i, int first) {
    int kind = tokens.kind(i);
    boolean possible =
        kind == '('
            || kind == '0'
            || (tokens.length(i) <= 5
                && (tokens.is(i + 1, '.') || tokens.is(i + 1, ')') || tokens.last(i) == ')'));
    return possible ? findMarker(tokens, i, isQuoted(tokens, i, first) ? i : first) : -1;
  }

  private static int findMarker(Spans tokens, int i, int first) {
    if (i > first && tokens.touchesNext(i - 1)) {
      return -1;
    }
    char before = tokens.last(i - 1);
    boolean listed =
        (before == ')' && tokens.is(i, '1'))
            || before == ';'
            || before == ':'
            || (tokens.last(i - 2) == ';' && tokens.kind(i - 1) == 'a');
    if (i > first
        && !listed
        && (tokens.kind(i) != '(' || (tokens.length(i) == 1 && tokens.kind(i + 1) != 'a'))) {
      return -1;
    }
    int last = i;
    while (tokens.touchesNext(last) && last < i + MARKER_TOKENS) {
      last++;
    }
    if (last + 1 == tokens.size() || tokens.end(last) - tokens.start(i) > MARKER_LENGTH) {
      return -1;
    }
    char sign = tokens.last(last);
    return (sign == ')' || sign == '.' || Character.isDigit(sign))
            && isMarker(tokens, i, last, first, listed)
        ? last
        : -1;
  }

  private static boolean isMarker(Spans tokens, int i, int last, int first, boolean listed) {
    String text = tokens.text.substring(tokens.start(i), tokens.end(last));
    boolean opens =
        i == first
            || (listed
                && (tokens.last(last) == ')'
                    || tokens.kind(last + 1) == 'a'
                    || tokens.last(i - 1) == ';'
                    || text.matches("[1aAiI]\\.")));
    // "2.5 mg" is an amount.
    boolean amount =
        Character.isDigit(tokens.last(last)) && (tokens.kind(last + 1) == 'a' || i > first);
    return !amount && (opens ? Signs.MARKER : Signs.INNER_MARKER).matcher(text).matches();
  }

  /**
   * Whether the gap after a token lies inside a marker or a note's mark. To be asked at each in
   * turn.
   */
  boolean isInside(int i, int first) {
    int last = tokens.start(i) < markerEnd ? -1 : markerEnd(tokens, i, first);
    // In the middle of a sentence, "(a)" may as well refer to an item.
    if (last >= 0
        && (i == first
            || isQuoted(tokens, i, first)
            || ":;".indexOf(tokens.last(i - 1)) >= 0
            || tokens.last(last) == '.')) {
      markerEnd = tokens.end(last);
    }
    return tokens.end(i) < Math.max(markerEnd, noteEnd);
  }

  /** The rule for the gap after a token, if there is one. */
  @Nullable Rule at(int i, int first) {
    if (tokens.end(i) == markerEnd) {
      return Rule.MARKER;
    }
    if (tokens.touchesNext(i)) {
      noteEnd = Signs.noteEnd(tokens.text, tokens.end(i), vocabulary);
      return noteEnd > 0 ? Rule.BEFORE_NOTE : null;
    }
    if (tokens.end(i) == noteEnd && written.kind(i + 1) != 'a') {
      return Rule.AFTER_NOTE;
    }
    if (tokens.is(i, '.') && tokens.is(i + 1, '.')) {
      return Rule.ELLIPSIS;
    }
    if (lines.beforeItems.get(i)) {
      return Rule.ITEM;
    }
    if (lines.chosen.get(i)) {
      return Rule.LINE;
    }
    return Stops.isSplit(tokens, i) ? afterStop(i - 1, first) : isBeforeTerm(i) ? Rule.TERM : null;
  }

  /** A pronoun with a capital starts no sentence if it is plainly an object. */
  private boolean isBeforeTerm(int i) {
    if (tokens.kind(i) != 'a'
        || tokens.kind(i + 1) != 'A'
        || ".;:".indexOf(tokens.last(tokens.size() - 1)) < 0) {
      return false;
    }
    int after = tags[i + 2];
    return TokenLexicon.isPronoun(tags[i + 1]) && TokenLexicon.followsObject(after);
  }

  private @Nullable Rule afterStop(int word, int first) {
    long next = tokens.word(word + 2);
    boolean starts =
        tokens.kind(word + 2) == 'A'
            && vocabulary.isCommon(next)
            && !Stops.isSplit(tokens, word + 3);
    if (tokens.kind(word) == '0') {
      return vocabulary.abbreviations().followsOrdinals(next) ? Rule.ABBREVIATION : null;
    }
    if (starts
        && word > first
        && tokens.length(word) == 1
        && tokens.kind(word) == 'A'
        && (tokens.last(word - 1) == '°' || isNamed(word - 1) || isLetterList(word))
        && vocabulary.dictionary().kind(next) < 2) {
      return Rule.LETTER;
    }
    // Where annotation has shown an abbreviation, the model knows better, unless a name follows.
    boolean taught =
        TokenLexicon.stop(vocabulary.lexicon(), tokens.word(word)) == TokenLexicon.ABBREVIATED
            && !vocabulary.dictionary().isEmpty()
            && (tokens.kind(word + 2) != 'A' || vocabulary.dictionary().isWord(next));
    return !starts && !taught && vocabulary.abbreviations().has(tokens.word(word))
        ? Rule.ABBREVIATION
        : null;
  }

  /** As in "A and D". */
  private boolean isLetterList(int letter) {
    int before = tokens.is(letter - 2, ',') ? letter - 3 : letter - 2;
    return tokens.length(before) == 1 && tokens.kind(before) == 'A';
  }

  /** Whether a word is a noun that a letter could follow, and no first name. */
  private boolean isNamed(int i) {
    int tag = tags[i];
    return tokens.length(i) > 2
        && !TokenLexicon.isOpener(tag)
        && (tokens.kind(i) == 'a'
            ? !TokenLexicon.isVerb(tag)
            : tokens.kind(i) == 'A'
                && (vocabulary.dictionary().kind(tokens.word(i)) == 1
                    || vocabulary.isCommon(tokens.word(i))));
  }

  void describe(Rule rule, int i, int first, FeatureBuffer features) {
    int id = rule.ordinal();
    long word = tokens.word(Stops.isSplit(tokens, i) ? i - 1 : i);
    features.add(200, id);
    features.add(201, id, tokens.shape(i), tokens.kind(i + 1));
    features.add(202, id, word, tokens.last(i));
    features.add(203, id, word, tokens.word(i + 1));
    features.add(204, id, tokens.shape(i - 1), tokens.shape(i), tokens.shape(i + 1));
    features.add(205, id, tokens.word(i + 1));
    features.add(206, id, first == 0 ? 1 : 0, Math.min(i - first, 4), tokens.kind(first));
    if (rule == Rule.ELLIPSIS) {
      int dots = 1;
      while (dots < 5 && tokens.is(i + dots, '.')) {
        dots++;
      }
      features.add(208, dots, tokens.kind(i - 1), tokens.touchesNext(i - 1) ? 1 : 0);
      features.add(209, dots, tokens.kind(i + dots));
    }
    features.add(207, id, tokens.shape(i + 1), tokens.shape(i + 2));
  }

  private static boolean isQuoted(Spans tokens, int i, int first) {
    return i == first + 1 && tokens.is(first, '"') && tokens.is(i, '(');
  }
}
