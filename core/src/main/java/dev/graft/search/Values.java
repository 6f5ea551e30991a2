package dev.graft.search;

import com.google.re2j.PatternSyntaxException;
import dev.graft.text.Printable;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads what a feature or a label may be: {@code a|"b"}, {@code re"..."} or {@code /.../i}. */
final class Values {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}_'.:@$-]++");
  private static final Pattern LEXICON = Pattern.compile("\\w+\\.[A-Za-z_]\\w*+(?<!\\.LV)");
  private static final Pattern STRING = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"");
  private static final Pattern SLASHED = Pattern.compile("/(?:[^/\\\\\\n]++|\\\\.)*+/i?");
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\"\\\\])");
  private static final Pattern REPEAT = Pattern.compile("\\{(?:\\d*,)?(\\d+),?}");

  /** A set in brackets, an escape, or a sign that only OCaml's syntax takes literally. */
  private static final Pattern OCAML_PART = Pattern.compile("\\[\\^?+]?+[^]]*+]|\\\\.|[|(){}]");

  private static final int LONGEST_REGEX = 1000;

  /** RE2 writes each counted repetition out, so that nested ones would fill the memory. */
  private static final int LARGEST_REGEX = 100_000;

  private Values() {}

  static boolean seesRegex(Cursor in) {
    return in.sees("re\"") || in.sees("/");
  }

  /** Reads a regular expression or alternatives. */
  static Predicate<String> read(Cursor in) {
    return seesRegex(in) ? regex(in) : alternatives(in, value -> value)::contains;
  }

  static Set<String> alternatives(Cursor in, UnaryOperator<String> spelling) {
    Set<String> values = new HashSet<>();
    do {
      if (seesRegex(in)) {
        throw in.unsupported(in.position(), "a regular expression among alternatives");
      }
      if (in.sees(LEXICON)) {
        throw in.unsupported(
            in.position(), "lexicons, or a node's feature here; quote a value with a dot");
      }
      String value = spelling.apply(in.sees("\"") ? string(in) : in.expect(WORD, "a value"));
      values.add(value);
      values.add(Normalizer.normalize(value, Normalizer.Form.NFC));
      values.add(Normalizer.normalize(value, Normalizer.Form.NFD));
    } while (in.take("|"));
    return values;
  }

  private static String string(Cursor in) {
    String quoted = in.expect(STRING, "a string with its closing quote");
    return ESCAPE.matcher(quoted.substring(1, quoted.length() - 1)).replaceAll("$1");
  }

  /** The expression must match the whole value. RE2 does so in linear time. */
  static Predicate<String> regex(Cursor in) {
    int start = in.position();
    String regex;
    if (in.take("re")) {
      regex = fromOcaml(string(in));
    } else {
      String slashed = in.expect(SLASHED, "a regular expression with its closing slash");
      regex =
          (slashed.endsWith("i") ? "(?i)" : "") + slashed.substring(1, slashed.lastIndexOf('/'));
    }
    double size =
        REPEAT
            .matcher(regex)
            .results()
            .mapToDouble(repeat -> Math.max(1, Double.parseDouble(repeat.group(1))))
            .reduce(regex.length(), (a, b) -> a * b);
    if (regex.length() > LONGEST_REGEX || size > LARGEST_REGEX) {
      throw in.error(start, "the regular expression is too large; shorten it, or use + for {n}");
    }
    try {
      return com.google.re2j.Pattern.compile(regex)::matches;
    } catch (PatternSyntaxException e) {
      throw in.error(
          start,
          "bad regular expression: %s in %s (backreferences and lookaround are not supported)"
              .formatted(e.getDescription(), Printable.quote(e.getPattern())));
    }
  }

  /** In the syntax of OCaml's Str, groups and alternatives are written with a backslash. */
  private static String fromOcaml(String regex) {
    return OCAML_PART
        .matcher(regex)
        .replaceAll(part -> java.util.regex.Matcher.quoteReplacement(fromOcaml(part)));
  }

  private static String fromOcaml(MatchResult match) {
    String part = match.group();
    if (part.startsWith("[")) {
      return "[" + part.substring(1).replace("\\", "\\\\").replace("[", "\\[");
    }
    if (!part.startsWith("\\")) {
      return "\\" + part;
    }
    String escaped = part.substring(1);
    if ("|()".contains(escaped)) {
      return escaped;
    }
    return "b123456789".contains(escaped) ? part : com.google.re2j.Pattern.quote(escaped);
  }
}
