package dev.graft.text;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a person has said of a proposition beyond its heads. It stands in MISC, so every format with
 * that column keeps it.
 */
public final class GivenSpans {
  /** On an argument's head: {@code predicate:first-last} for each span that it heads. */
  public static final String KEY = "RoleSpan";

  /** On a predicate that was confirmed as a row of the table of facts, which no rule may change. */
  public static final String CONFIRMED = "Fact";

  public static final String AFFIRMED = "Affirmed";
  public static final String NEGATED = "Negated";

  private static final List<String> KEYS = List.of(KEY, CONFIRMED);
  private static final Pattern ENTRY = Pattern.compile("(\\d{1,9}):(\\d{1,9})-(\\d{1,9})");

  private GivenSpans() {}

  /** An argument's span; null if none is given, or if an edit has left one without its head. */
  public static @Nullable Span of(Sentence sentence, int predicate, int head) {
    return of(KEY, sentence, predicate, head);
  }

  /** The same for a span that a model has predicted, which is written alike. */
  static @Nullable Span predicted(Sentence sentence, int predicate, int head) {
    return of(Marks.PREDICTED_SPAN, sentence, predicate, head);
  }

  private static @Nullable Span of(String key, Sentence sentence, int predicate, int head) {
    String entries = Misc.get(sentence.get(Column.MISC, head), key);
    for (Matcher entry = entries == null ? null : ENTRY.matcher(entries);
        entry != null && entry.find(); ) {
      Span span = new Span(Integer.parseInt(entry.group(2)), Integer.parseInt(entry.group(3)));
      if (Integer.parseInt(entry.group(1)) == predicate
          && span.contains(head)
          && span.first() > 0
          && span.last() <= sentence.size()) {
        return span;
      }
    }
    return null;
  }

  /** The MISC of an argument's head, with its span. */
  public static String with(String misc, int predicate, Span span) {
    return with(KEY, misc, predicate, span);
  }

  public static String withPredicted(String misc, int predicate, Span span) {
    return with(Marks.PREDICTED_SPAN, misc, predicate, span);
  }

  private static String with(String key, String misc, int predicate, Span span) {
    String earlier = Misc.get(misc, key);
    String entry = predicate + ":" + span.first() + "-" + span.last();
    return Misc.with(misc, key, earlier == null ? entry : earlier + "," + entry);
  }

  /** The sentence with each argument's span as if a person had given it. */
  public static Sentence accepted(Sentence sentence) {
    String[] misc = drop(sentence.toBuilder()).build().column(Column.MISC);
    for (Proposition proposition : sentence.propositions()) {
      for (RoleFiller filler : RoleFiller.of(sentence, proposition)) {
        int at = filler.argument().word() - 1;
        misc[at] = with(misc[at], proposition.predicate(), filler.span());
      }
    }
    return sentence.toBuilder().column(Column.MISC, misc).build();
  }

  public static boolean hasAny(Sentence sentence) {
    return has(KEY, sentence);
  }

  public static boolean hasPredicted(Sentence sentence) {
    return has(Marks.PREDICTED_SPAN, sentence);
  }

  private static boolean has(String key, Sentence sentence) {
    for (int id = 1; id <= sentence.size(); id++) {
      if (Misc.get(sentence.get(Column.MISC, id), key) != null) {
        return true;
      }
    }
    return false;
  }

  /** Whether a person has said of some word that it is no predicate. */
  public static boolean deniesPredicate(Sentence sentence) {
    return IntStream.rangeClosed(1, sentence.size())
        .anyMatch(id -> "No".equals(Misc.get(sentence.get(Column.MISC, id), "Predicate")));
  }

  public static boolean isConfirmed(Sentence sentence, int predicate) {
    return Misc.get(sentence.get(Column.MISC, predicate), CONFIRMED) != null;
  }

  public static boolean isNegated(Sentence sentence, int predicate) {
    return NEGATED.equals(Misc.get(sentence.get(Column.MISC, predicate), CONFIRMED));
  }

  /** One word's MISC with what another's says of spans. */
  public static String copied(String from, String to) {
    String misc = to;
    for (String key : KEYS) {
      String value = Misc.get(from, key);
      misc = value == null ? Misc.without(misc, key) : Misc.with(misc, key, value);
    }
    return misc;
  }

  /** Removes it all, and predicted spans too, as new roles make it stale. */
  public static Sentence.Builder drop(Sentence.Builder sentence) {
    return sentence.dropMisc(KEY).dropMisc(CONFIRMED).dropMisc(Marks.PREDICTED_SPAN);
  }
}
