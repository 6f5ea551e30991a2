package dev.graft.extract;

import dev.graft.text.Column;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** The list markers and citations of a sentence, which belong to no argument. */
final class Asides {
  /** The words {@code first} to {@code last}, such as "(", "a" and ")", and their text. */
  record Marker(int first, int last, String text) {}

  private static final String LABEL = "([a-z]|[ivx]{1,5}|\\d{1,2})";
  private static final Pattern BRACKETED = Pattern.compile("\\(" + LABEL + "\\)");
  private static final Pattern OPENING =
      Pattern.compile(LABEL + "[.)]|\\d{1,2}(\\.\\d{1,2}){1,4}\\.?|[-*+•‣◦▪·–—]");
  private static final Pattern NUMBERS = Pattern.compile("\\d[\\d\\s,;–-]*");
  private static final int MARKER_WORDS = 3;
  private static final int LONGEST_MARKER = 15;
  private static final int CITATION_WORDS = 60;

  final List<Marker> markers = new ArrayList<>();
  private final BitSet words = new BitSet();
  private final Syntax syntax;

  Asides(Syntax syntax) {
    this.syntax = syntax;
    for (int id = 1; id <= syntax.size; id = Math.max(id + 1, words.length())) {
      if (!findMarker(id)) {
        findCitation(id);
      }
    }
  }

  boolean contains(int id) {
    return words.get(id);
  }

  private boolean findMarker(int first) {
    boolean opens = opensLine(first);
    if (!opens && !syntax.word(first).startsWith("(")) {
      return false;
    }
    String text = "";
    Marker found = null;
    for (int last = first; last < first + MARKER_WORDS && last <= syntax.size; last++) {
      text += syntax.word(last);
      if (text.length() > LONGEST_MARKER) {
        break;
      }
      if (BRACKETED.matcher(text).matches()
          ? opens || startsItem(first, last)
          : opens && OPENING.matcher(text).matches() && !continues(first, last)) {
        found = new Marker(first, last, text);
      }
    }
    if (found != null) {
      markers.add(found);
      words.set(first, found.last + 1);
    }
    return found != null;
  }

  /** Whether what looks like a marker is part of a word or an amount, as in "2.5 mg". */
  private boolean continues(int first, int last) {
    boolean amount = first == last && last < syntax.size && syntax.is(first, "nummod");
    return syntax.touchesNext(last)
        || (amount && !Character.isUpperCase(syntax.sentence.form(last + 1).charAt(0)));
  }

  private boolean opensLine(int id) {
    String before = syntax.word(id - 1);
    return id == 1
        || before.equals(":")
        || before.equals(";")
        || (syntax.word(id - 2).equals(";") && syntax.upos(id - 1).equals("CCONJ"))
        || (syntax.isPunctuation(id) && syntax.sentence.get(Column.MISC, id - 1).contains("\\n"))
        || (words.get(id - 1) && syntax.word(id).startsWith("("));
  }

  /** Tells "shall (a) pay" from "clause 5(a)", "ten (10) days" and "the cornea (C)". */
  private boolean startsItem(int first, int last) {
    return !syntax.touchesNext(first - 1)
        && !syntax.upos(first - 1).equals("NUM")
        && !English.REFERENCE.matcher(syntax.word(first - 1)).matches()
        && last < syntax.size
        && !syntax.isPunctuation(last + 1)
        && (!syntax.isNominal(first - 1) || !markers.isEmpty() || syntax.isVerb(last + 1));
  }

  private void findCitation(int first) {
    boolean square = syntax.word(first).equals("[");
    if (!square && !syntax.word(first).equals("(")) {
      return;
    }
    for (int last = first + 2; last <= Math.min(syntax.size, first + CITATION_WORDS); last++) {
      if (syntax.word(last).equals(square ? "]" : ")")) {
        String inside = syntax.surface().text(first + 1, last - 1);
        boolean numbers =
            NUMBERS.matcher(inside).matches()
                && (square
                    ? !syntax.touchesNext(last) || syntax.isPunctuation(last + 1)
                    : endsClause(first, last));
        if (numbers
            || (English.CITATION.matcher(inside).find() && !English.MONTH.matcher(inside).find())) {
          words.set(first, last + 1);
        }
        return;
      }
    }
  }

  private boolean endsClause(int first, int last) {
    return syntax.isPunctuation(last + 1)
        && !syntax.touchesNext(first - 1)
        && !syntax.upos(first - 1).equals("NUM");
  }
}
