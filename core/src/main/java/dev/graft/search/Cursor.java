package dev.graft.search;

import dev.graft.error.UsageException;
import dev.graft.text.Printable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in a pattern's text. It always rests on a token, past spaces and comments. */
final class Cursor {
  private static final Pattern BLANKS = Pattern.compile("(?:[\\s\\h\\ufeff]++|%[^\\n]*+)*+");

  private final String text;
  private int at;

  Cursor(String text) {
    this.text = text;
    moveTo(0);
  }

  int position() {
    return at;
  }

  boolean atEnd() {
    return at == text.length();
  }

  /** Whether a line break parts this token from the one before. */
  boolean startsLine() {
    return text.substring(text.lastIndexOf('\n', at - 1) + 1, at).isBlank();
  }

  boolean sees(String symbol) {
    return text.startsWith(symbol, at);
  }

  boolean sees(Pattern token) {
    return matcher(token).lookingAt();
  }

  /** Passes a symbol if it comes next. */
  boolean take(String symbol) {
    boolean seen = sees(symbol);
    if (seen) {
      moveTo(at + symbol.length());
    }
    return seen;
  }

  /** Passes a token if it comes next, and returns its text. */
  @Nullable String take(Pattern token) {
    Matcher matcher = matcher(token);
    if (!matcher.lookingAt()) {
      return null;
    }
    moveTo(matcher.end());
    return matcher.group();
  }

  void expect(String symbol) {
    if (!take(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  String expect(Pattern token, String what) {
    String found = take(token);
    if (found == null) {
      throw expected(what);
    }
    return found;
  }

  UsageException expected(String what) {
    return error(
        at, "expected " + what + ", not " + (atEnd() ? "the end" : Printable.quote(rest())));
  }

  UsageException unsupported(int position, String what) {
    return error(position, "Graft does not support " + what);
  }

  UsageException error(int position, String cause) {
    int lineStart = text.lastIndexOf('\n', position - 1) + 1;
    long line = 1 + text.chars().limit(position).filter(c -> c == '\n').count();
    int column = 1 + text.codePointCount(lineStart, position);
    return new UsageException("pattern, line " + line + ", column " + column + ": " + cause);
  }

  private String rest() {
    return text.substring(at).lines().findFirst().orElse("");
  }

  private void moveTo(int position) {
    at = position;
    Matcher blanks = matcher(BLANKS);
    at = blanks.lookingAt() ? blanks.end() : at;
  }

  private Matcher matcher(Pattern token) {
    return token.matcher(text).region(at, text.length());
  }
}
