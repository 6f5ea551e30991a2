package dev.graft.tokenize;

import dev.graft.stage.UserRules;
import dev.graft.text.NormalForm;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes one token of each abbreviation and term that a user has listed. */
final class ListedTerms {
  private ListedTerms() {}

  static Split apply(UserRules rules, Split found) {
    if (!rules.hasTerms()) {
      return found;
    }
    Spans old = found.tokens();
    BitSet starts = new BitSet();
    BitSet ends = new BitSet();
    BitSet breaks = new BitSet();
    BitSet visible = new BitSet();
    Map<Long, Expansion> fixed = new HashMap<>();
    for (int i = 0; i < old.size(); i++) {
      visible.set(old.start(i), old.end(i));
      starts.set(old.start(i));
      ends.set(old.end(i));
    }
    found.ends().forEach((int end) -> breaks.set(end == 0 ? 0 : old.end(end - 1)));
    found.rules().forEach((i, rule) -> fixed.put(place(old.start(i), old.end(i)), rule));
    String text = NormalForm.signs(old.text);
    for (int i = 0, at = 0; i < old.size(); i++) {
      // An address stays whole, whatever it holds.
      boolean address = old.form(i).contains("@") || old.form(i).contains("://");
      for (at = Math.max(at, old.start(i)); at < old.end(i) && !address; at++) {
        UserRules.Term term = match(rules, text, at);
        // An entry may end with an invisible character, which is in no token.
        if (term != null && visible.get(at + term.text().length() - 1)) {
          int end = at + term.text().length();
          ends.set(at, ends.get(at) || !starts.get(at));
          starts.set(end, starts.get(end) || !ends.get(end));
          starts.clear(at, end);
          ends.clear(at + 1, end);
          starts.set(at);
          ends.set(end);
          breaks.clear(at + 1, term.abbreviation() ? end + 1 : end);
          fixed.put(place(at, end), Expansion.NONE);
          at = end - 1;
        }
      }
    }
    Split split = new Split(new Spans(old), new IntArrayList(), new HashMap<>());
    for (int start = starts.nextSetBit(0); start >= 0; start = starts.nextSetBit(start + 1)) {
      int end = ends.nextSetBit(start + 1);
      Expansion rule = fixed.get(place(start, end));
      if (rule != null) {
        split.rules().put(split.tokens().size(), rule);
      }
      split.tokens().add(start, end);
      if (breaks.get(end)) {
        split.endSentence();
      }
    }
    split.endSentence();
    return split;
  }

  private static long place(int start, int end) {
    return (long) start << Integer.SIZE | end;
  }

  private static UserRules.@Nullable Term match(UserRules rules, String text, int at) {
    if (at > 0 && isWordPart(text.codePointBefore(at)) && isWordPart(text.codePointAt(at))) {
      return null;
    }
    // The "s." of "U.S." is no abbreviation of its own.
    boolean inner =
        at > 1 && ".'".indexOf(text.charAt(at - 1)) >= 0 && Character.isLetter(text.charAt(at - 2));
    for (UserRules.Term term : rules.terms(text.charAt(at))) {
      int end = at + term.text().length();
      if (text.startsWith(term.text(), at)
          && !(inner && term.abbreviation())
          && (end == text.length()
              || !isWordPart(text.codePointAt(end))
              || !isWordPart(text.codePointBefore(end)))) {
        return term;
      }
    }
    return null;
  }

  private static boolean isWordPart(int c) {
    return Character.isLetterOrDigit(c) || Spans.isExtender(c);
  }
}
