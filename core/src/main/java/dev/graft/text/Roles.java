package dev.graft.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** PropBank's role labels, which corpora spell in two ways. Other labels are left as they are. */
public final class Roles {
  /** The mark of the predicate itself in its own role column. */
  public static final String PREDICATE = "V";

  /** The mark of a further part of the predicate, such as a particle. */
  public static final String PREDICATE_PART = "C-V";

  /** How a corpus spells its roles. */
  public enum Spelling {
    /** {@code A0}, {@code AM-TMP}, as in the CoNLL shared tasks. */
    SHORT,
    /** {@code ARG0}, {@code ARGM-TMP}, as in PropBank. */
    LONG
  }

  private Roles() {}

  /** The one spelling under which roles are compared and learnt: the long one. */
  public static String canonical(String role) {
    return respell(role, Spelling.LONG);
  }

  public static String respell(String role, Spelling wanted) {
    Spelling found = spelling(role);
    if (found == null || found == wanted) {
      return role;
    }
    String stem = wanted == Spelling.LONG ? "ARG" : "A";
    return role.substring(0, prefixLength(role)) + stem + role.substring(kindAt(role));
  }

  /** A sentence with all its roles in one spelling. */
  public static Sentence respell(Sentence sentence, Spelling wanted) {
    for (Proposition proposition : sentence.propositions()) {
      for (Proposition.Argument argument : proposition.arguments()) {
        Spelling found = spelling(argument.role());
        if (found != null && found != wanted) {
          return respelt(sentence, wanted);
        }
      }
    }
    return sentence;
  }

  private static Sentence respelt(Sentence sentence, Spelling wanted) {
    List<Proposition> propositions = new ArrayList<>();
    for (Proposition old : sentence.propositions()) {
      List<Proposition.Argument> arguments = new ArrayList<>();
      for (Proposition.Argument argument : old.arguments()) {
        String role = respell(argument.role(), wanted);

        arguments.add(
            new Proposition.Argument(
                argument.word(), role, argument.confidence(), argument.meaning()));
      }
      propositions.add(
          new Proposition(
              old.predicate(), old.roleset(), arguments, old.meaning(), old.decisions()));
    }
    return sentence.toBuilder().propositions(propositions).build();
  }

  /** A label's spelling, or null if it has only one, as {@code V} does. */
  public static @Nullable Spelling spelling(String role) {
    int kind = kindAt(role);
    if (kind < 0) {
      return null;
    }
    return kind - prefixLength(role) == 1 ? Spelling.SHORT : Spelling.LONG;
  }

  /** The spelling of the first role that shows one, or null. */
  public static @Nullable Spelling spelling(List<Sentence> sentences) {
    for (Sentence sentence : sentences) {
      for (Proposition proposition : sentence.propositions()) {
        for (Proposition.Argument argument : proposition.arguments()) {
          Spelling spelling = spelling(argument.role());
          if (spelling != null) {
            return spelling;
          }
        }
      }
    }
    return null;
  }

  /** Whether this is a numbered role or ARGA, and not a reference to one or its continuation. */
  public static boolean isCore(String role) {
    int kind = kindAt(role);
    return kind >= 0 && prefixLength(role) == 0 && role.charAt(kind) != 'M';
  }

  /** Whether a label is an argument's, and not a mark of the predicate. */
  public static boolean isScored(String role) {
    return !role.equals(PREDICATE) && !role.equals(PREDICATE_PART);
  }

  /** The role without {@code R-} (reference) or {@code C-} (continuation). */
  public static String base(String role) {
    return role.substring(prefixLength(role));
  }

  /** What a modifier means, which is the same in every roleset; null for other roles. */
  public static @Nullable String modifierMeaning(String role) {
    return Modifiers.MEANINGS.get(base(canonical(role)));
  }

  private static int prefixLength(String role) {
    int length = 0;
    while (role.startsWith("R-", length) || role.startsWith("C-", length)) {
      length += 2;
    }
    return length;
  }

  /** The index of the digit, M or A that follows A or ARG; -1 if the label is not PropBank's. */
  private static int kindAt(String role) {
    int start = prefixLength(role);
    int at = start + (role.startsWith("ARG", start) ? 3 : 1);
    if (at >= role.length() || role.charAt(start) != 'A') {
      return -1;
    }
    char kind = role.charAt(at);
    boolean known = (kind >= '0' && kind <= '9') || kind == 'M' || kind == 'A';
    return known && (at + 1 == role.length() || role.charAt(at + 1) == '-') ? at : -1;
  }

  /** Loaded only for output that shows meanings. */
  private static final class Modifiers {
    static final Map<String, String> MEANINGS =
        Map.ofEntries(
            Map.entry("ARGM-ADJ", "description"),
            Map.entry("ARGM-ADV", "circumstance"),
            Map.entry("ARGM-CAU", "cause"),
            Map.entry("ARGM-COM", "companion"),
            Map.entry("ARGM-CXN", "construction"),
            Map.entry("ARGM-DIR", "direction"),
            Map.entry("ARGM-DIS", "discourse marker"),
            Map.entry("ARGM-DSP", "direct speech"),
            Map.entry("ARGM-EXT", "extent"),
            Map.entry("ARGM-GOL", "goal"),
            Map.entry("ARGM-LOC", "place"),
            Map.entry("ARGM-LVB", "light verb"),
            Map.entry("ARGM-MNR", "manner"),
            Map.entry("ARGM-MOD", "modal"),
            Map.entry("ARGM-NEG", "negation"),
            Map.entry("ARGM-PNC", "purpose"),
            Map.entry("ARGM-PRD", "secondary predicate"),
            Map.entry("ARGM-PRP", "purpose"),
            Map.entry("ARGM-PRR", "true predicate"),
            Map.entry("ARGM-REC", "reciprocal"),
            Map.entry("ARGM-TMP", "time"));
  }
}
