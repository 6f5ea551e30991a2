package dev.graft.tokenize;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * A rule that turns a token into words. It is either for one token ("della" is "di la") or for any
 * stem between some clitics (a stem and "n't").
 *
 * @param multiword whether the result is a multiword token, or else tokens that touch
 * @param token the folded token that the rule is for, or "" for any stem
 * @param words the folded words, with "" for the stem
 */
record Expansion(boolean multiword, String token, List<String> words) {
  /** Leaves a token as it is. */
  static final Expansion NONE = new Expansion(false, "", List.of(""));

  /** The rule for just this token. */
  static Expansion of(boolean multiword, String token, List<String> words) {
    return new Expansion(multiword, Spans.fold(token), words.stream().map(Spans::fold).toList());
  }

  static Expansion parse(String name) {
    List<String> fields = Arrays.asList(name.split("\t", -1));
    return new Expansion(!fields.get(0).isEmpty(), fields.get(1), fields.subList(2, fields.size()));
  }

  /** Whether a name's fields have words, with one stem if the rule is for any and else none. */
  static boolean isRule(String[] fields) {
    long stems = Arrays.stream(fields).skip(2).filter(String::isEmpty).count();
    return fields.length > 2 && stems == (fields[1].isEmpty() ? 1 : 0);
  }

  String name() {
    return (multiword ? "+\t" : "\t") + token + "\t" + String.join("\t", words);
  }

  /** Whether the words are slices of the token. */
  boolean isConcatenative() {
    return token.isEmpty() || token.equals(String.join("", words));
  }

  /** The same rule for any stem in place of the longest word, if the words are slices. */
  Expansion generalised() {
    if (!isConcatenative()) {
      return this;
    }
    int stem = 0;
    for (int i = 1; i < words.size(); i++) {
      String word = words.get(i);
      if (word.length() > words.get(stem).length() && word.indexOf('\'') < 0) {
        stem = i;
      }
    }
    List<String> pattern = new ArrayList<>(words);
    pattern.set(stem, "");
    return new Expansion(multiword, "", pattern);
  }

  /** What a token must start with. */
  String prefix() {
    return token.isEmpty() ? String.join("", words.subList(0, Math.max(words.indexOf(""), 0))) : "";
  }

  /** What a token must end with. */
  String suffix() {
    return token.isEmpty()
        ? String.join("", words.subList(words.indexOf("") + 1, words.size()))
        : "";
  }

  /** Whether it can be applied to a folded token. */
  boolean fits(String form) {
    return token.isEmpty()
        ? form.length() > String.join("", words).length()
            && form.startsWith(prefix())
            && form.endsWith(suffix())
        : token.equals(form);
  }

  /** This rule, which fits a token's plain spelling, for the form that keeps its ligatures. */
  Expansion respelt(String plain, String form) {
    if (!multiword) {
      return NONE;
    }
    return fits(Spans.fold(form)) ? this : of(true, form, List.of(apply(plain)));
  }

  /** The words of a token that the rule fits, in the token's case. */
  String[] apply(String form) {
    String[] result = words.toArray(new String[0]);
    if (isConcatenative()) {
      int stem = form.length() - String.join("", words).length();
      for (int i = 0, at = 0; i < result.length; i++) {
        int end = at + (result[i].isEmpty() ? stem : result[i].length());
        result[i] = form.substring(at, end);
        at = end;
      }
    } else if (Character.isUpperCase(form.charAt(0))) {
      if (form.length() > 1 && form.equals(form.toUpperCase(Locale.ROOT))) {
        Arrays.setAll(result, i -> words.get(i).toUpperCase(Locale.ROOT));
      } else {
        result[0] = Character.toTitleCase(result[0].charAt(0)) + result[0].substring(1);
      }
    }
    return result;
  }
}
