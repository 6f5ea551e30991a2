package dev.graft.extract;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** All the English words that the rules know, in lower case. The rest is UD's and PropBank's. */
final class English {
  static final Set<String> MODALS =
      words("shall must may will can should would could might need ought");

  /** The modals under which a duty is only a possible one. */
  static final Set<String> POSSIBLE = words("may might can could");

  /** The tokenizer leaves these of "shan't", "won't", "can't" and "we'll". */
  static final Map<String, String> CLIPPED =
      Map.of(
          "sha", "shall", "wo", "will", "ca", "can", "'ll", "will", "’ll", "will", "cannot", "can");

  static final Set<String> NEGATORS = words("not n't n’t never neither nor cannot nowhere");

  /** After "not", these say how much or when, and deny nothing: "not only", "not later than". */
  static final Set<String> SCALARS = words("only merely just simply least");

  static final Set<String> COMPARATIVES = words("later earlier sooner less more fewer");
  static final Set<String> NEGATIVE_DETERMINERS = words("no neither");
  static final Set<String> NEGATIVE_PRONOUNS = words("none nothing nobody neither no-one noone");

  /** With "no", these deny the clause, as "in no event" does and "at no cost" does not. */
  static final Set<String> OCCASIONS =
      words(
          "event case circumstance circumstances time way means account point condition conditions"
              + " manner instance respect stage situation occasion");

  /** How a word governs the action in its complement. */
  static final Map<String, Control> CONTROL = new HashMap<>();

  static {
    control(
        Control.DUTY,
        "require oblige obligate compel order instruct bind bound responsible liable have need"
            + " obligation duty responsibility requirement");
    control(
        Control.PERMISSION,
        "permit allow let entitle authorize authorise empower free eligible right permission authority"
            + " option power entitlement license licence");
    control(
        Control.PROHIBITION,
        "prohibit forbid forbidden bar ban preclude restrict enjoin unlawful illegal");
    control(Control.PROMISE, "agree undertake covenant promise commit");
    control(Control.ABILITY, "able capable ability enable");
    control(Control.INABILITY, "unable incapable inability insufficient");
    control(
        Control.OMISSION,
        "fail failure refuse refusal decline neglect omit refrain abstain cease stop avoid prevent"
            + " discontinue desist");
    control(Control.CAUSATION, "cause ensure procure sufficient construe interpret deem");
  }

  /** Verbs that take away the right that is their object. */
  static final Set<String> WAIVERS = words("waive lose forfeit relinquish disclaim lack");

  /** The words that link a controlling word to its complement. */
  static final Set<String> COMPLEMENTIZERS = words("to from for of as");

  /** After these, a clause without a subject has that of the main clause. */
  static final Set<String> SAME_SUBJECT =
      words("by without before after upon when while to thereby");

  /** Verbs that state a duty only if "to" follows at once. */
  static final Set<String> SEMI_MODALS = words("have need");

  /** The words with which a condition starts. */
  static final List<List<String>> CONDITIONS =
      phrases(
          "if, only if, unless, provided, providing that, as long as, so long as, only so long as,"
              + " on condition, on the condition, in the event, in case, subject to, should, where,"
              + " only where, except, save, to the extent");

  /** What only marks a role, and so is left out of its text. */
  static final Set<String> ROLE_MARKERS =
      words("by to of for with from that on upon in into onto against as at");

  /** These begin with such a marker, but belong to a quantity. */
  static final Set<String> BOUNDS = Set.of("at least", "at most");

  /** With these, a lead-in says that its items are what the subject does. */
  static final Set<String> ANNOUNCERS = words("following follows engage");

  /** After these, "(a)" refers to an item and does not start one. */
  static final Pattern REFERENCE =
      Pattern.compile("(sub-?)?(section|clause|paragraph|article|item|rule|schedule)s?");

  /** The text inside round brackets that makes them a citation. */
  static final Pattern CITATION =
      Pattern.compile(
          "(?i)^(see|cf|e\\.g\\., see|figs?|figures?|tables?|refs?|supplementary|additional file"
              + "|reviewed|data not shown)\\b|\\bet al\\b|\\p{L},? (19|20)\\d\\d[a-z]?(;|$)");

  static final Pattern MONTH =
      Pattern.compile(
          "(?i)\\b(january|february|march|april|may|june|july|august|september|october|november|december)\\b");

  /** The endings of nouns for actions, and of verbs that no frame file lists. */
  static final Pattern ACTION_NOUN = Pattern.compile(".{3,}(ion|ment|ance|ence|al|ure|age|sis)");

  static final Pattern COINED_VERB = Pattern.compile(".{4,}(ate|ize|ise|yze|yse|ify)");

  /** Participles whose first part is not their agent, as in "web-based". */
  static final Set<String> NO_AGENT =
      words("based related oriented shaped sized named called aged");

  /** The rolesets of auxiliaries, which in some schemes head their clause. */
  static final Set<String> AUXILIARIES = words("be.03 do.01 have.01 have.02 get.03 go.13");

  /** The verbs that say nothing beside a noun, as in "make a decision". "Pay interest" does. */
  static final Set<String> LIGHT_VERBS = words("make take have do give get");

  static final String BY = "by";
  static final String OF = "of";
  static final String TO = "to";
  static final String NO = "no";
  static final String NOR = "nor";
  static final String OR = "or";
  static final String BUT = "but";
  static final String THAN = "than";
  static final String LONGER = "longer";
  static final String WITHOUT = "without";
  static final String BETWEEN = "between";
  static final String PROVIDED = "provided";
  static final String WHETHER = "whether";
  static final Set<String> RELATIVES = words("which who whom that");

  private English() {}

  /** Whether a clause with this first word is a word's complement, and not its purpose or cause. */
  static boolean links(String governor, String marker) {
    return switch (marker) {
      case "for" -> governor.matches("responsib.*|unlawful|illegal");
      case "as" -> governor.matches("construe|interpret|deem");
      default -> COMPLEMENTIZERS.contains(marker);
    };
  }

  /** The Penn tag that a word would have as a finite verb. */
  static String finiteTag(String word) {
    return word.endsWith("ed")
        ? "VBD"
        : word.endsWith("s") && !word.endsWith("ss") && !word.endsWith("us") && !word.endsWith("is")
            ? "VBZ"
            : "VBP";
  }

  /** The lemmas that a word could have as a finite verb. */
  static List<String> stems(String word) {
    return finiteTag(word).equals("VBP")
        ? List.of(word)
        : List.of(
            word.substring(0, word.length() - 1),
            word.replaceFirst("ie[sd]$", "y").replaceFirst("e[sd]$", ""));
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }

  private static List<List<String>> phrases(String list) {
    return Arrays.stream(list.split(", ")).map(phrase -> List.of(phrase.split(" "))).toList();
  }

  private static void control(Control kind, String lemmas) {
    words(lemmas).forEach(lemma -> CONTROL.put(lemma, kind));
  }
}
