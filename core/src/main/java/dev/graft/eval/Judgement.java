package dev.graft.eval;

import static dev.graft.text.Proposition.UNKNOWN;

import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Marks;
import dev.graft.text.Misc;
import dev.graft.text.Printable;
import dev.graft.text.Proposition;
import dev.graft.text.RoleFiller;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import dev.graft.text.Surface;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One decision in two annotations of the same words, each written out for people.
 *
 * @param first null if that annotation leaves it open, and so for {@code second}
 */
public record Judgement(Kind kind, int word, @Nullable String first, @Nullable String second) {
  private static final String NONE = "no predicate";

  /** What is decided at a word. */
  public enum Kind {
    LEMMA,
    UPOS,
    XPOS,
    FEATS,
    ARC,
    PROPOSITION;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean isShared() {
    return first != null && second != null;
  }

  public boolean differs() {
    return first != null && second != null && !first.equals(second);
  }

  /** Every decision that either has made, but for the words that nobody took for a predicate. */
  public static List<Judgement> of(Sentence first, Sentence second) {
    List<Judgement> all = new ArrayList<>();
    for (int id = 1; id <= first.size(); id++) {
      for (Kind kind : Kind.values()) {
        String one = describe(kind, id, first, second);
        String other = describe(kind, id, second, first);
        boolean deleted = kind == Kind.PROPOSITION && isDenied(first, id) && isDenied(second, id);
        if (deleted
            || (one != null && !one.equals(NONE))
            || (other != null && !other.equals(NONE))) {
          all.add(new Judgement(kind, id, one, other));
        }
      }
    }
    return all;
  }

  private static @Nullable String describe(Kind kind, int id, Sentence own, Sentence other) {
    return switch (kind) {
      case ARC -> arc(id, own, other.has(Column.DEPREL, id));
      case PROPOSITION -> proposition(id, own, other);
      case FEATS -> own.has(Column.FEATS) ? own.get(Column.FEATS, id) : null;
      default -> {
        Column column = Column.valueOf(kind.name());
        yield own.has(column, id) ? own.get(column, id) : null;
      }
    };
  }

  private static @Nullable String arc(int id, Sentence own, boolean withRelation) {
    int head = own.head(id);
    if (head < 0 || head > own.size()) {
      return null;
    }
    String relation =
        withRelation && own.has(Column.DEPREL, id) ? own.get(Column.DEPREL, id) : "dependent";
    return head == 0
        ? "the root"
        : relation + " of " + head + " " + Printable.quote(own.form(head));
  }

  /**
   * Spans count where both give them, and heads otherwise. A role that either leaves open does not.
   */
  private static @Nullable String proposition(int id, Sentence own, Sentence other) {
    Proposition found = at(own, id);
    if (found == null) {
      boolean whole =
          own.hasRoles()
              && own.comment(Marks.PARTIAL) == null
              && own.propositions().stream()
                  .flatMap(each -> each.arguments().stream())
                  .noneMatch(argument -> argument.role().equals(UNKNOWN));
      return whole || isDenied(own, id) ? NONE : null;
    }
    Proposition theirs = at(other, id);
    boolean spans = GivenSpans.hasAny(own) && GivenSpans.hasAny(other);
    boolean named = theirs == null || !theirs.roleset().equals(UNKNOWN);
    StringJoiner text = new StringJoiner(", ").add(named ? found.roleset() : UNKNOWN);
    if (GivenSpans.isNegated(own, id) && (theirs == null || GivenSpans.isConfirmed(other, id))) {
      text.add("negated");
    }
    for (RoleFiller filler : RoleFiller.of(own, found)) {
      int head = filler.argument().word();
      Span given = spans ? GivenSpans.of(own, id, head) : null;
      boolean open =
          given == null
              && theirs != null
              && theirs.arguments().stream()
                  .anyMatch(a -> a.word() == head && a.role().equals(UNKNOWN));
      if (!open && !filler.argument().role().equals(UNKNOWN)) {
        Span shown = given == null ? new Span(head, head) : given;
        String words = new Surface(own).text(shown.first(), shown.last());
        text.add(
            "%s %d '%s'"
                .formatted(
                    Roles.canonical(filler.argument().role()), shown.first(), Printable.of(words)));
      }
    }
    return text.toString();
  }

  private static boolean isDenied(Sentence sentence, int id) {
    return "No".equals(Misc.get(sentence.get(Column.MISC, id), "Predicate"));
  }

  private static @Nullable Proposition at(Sentence sentence, int id) {
    return sentence.propositions().stream().filter(p -> p.predicate() == id).findAny().orElse(null);
  }
}
