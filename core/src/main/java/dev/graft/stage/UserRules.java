package dev.graft.stage;

import dev.graft.error.Names;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Source;
import dev.graft.format.bytes.LineScanner;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.NormalForm;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a user has laid down, which holds whatever any stage has learnt or remembers. Each entry is
 * matched as it is spelt, with a capital at its start, or all in capitals.
 */
public final class UserRules {
  public static final UserRules NONE = new UserRules(new EnumMap<>(Kind.class));

  private static final int MAX_ENTRIES = 100_000;
  private static final int MAX_LENGTH = 200;

  /** A kind, perhaps a spreadsheet's separator, and the entry. */
  private static final Pattern LINE =
      Pattern.compile("\"?([\\p{L}_-]+)\"?[\\h:,;=]+(?:\"(.+)\"|(.+?))[\\h,;]*");

  /** The word that starts a line of the file. */
  public enum Kind {
    /** A word with its full stop: one token, after which no sentence ends inside a paragraph. */
    ABBREVIATION,
    /** One token, wherever it is not part of a longer word. */
    TOKEN,
    /** Words of which none is a predicate where they stand together. */
    NOT_PREDICATE;

    @Override
    public String toString() {
      return Names.of(this);
    }
  }

  private final Map<Kind, SortedSet<String>> entries;

  /** Every spelling of the abbreviations and tokens, by its first character, the longest first. */
  private final Map<Character, List<Term>> terms = new HashMap<>();

  /** Every spelling of the phrases, without spaces. */
  private final Set<String> phrases = new HashSet<>();

  private int longestPhrase;

  /** One spelling of an abbreviation or a token. */
  public record Term(String text, boolean abbreviation) {}

  private UserRules(Map<Kind, SortedSet<String>> entries) {
    this.entries = entries;
    entries.forEach((kind, own) -> own.forEach(entry -> index(kind, entry)));
    terms
        .values()
        .forEach(
            list ->
                list.sort(
                    Comparator.comparing((Term term) -> -term.text.length())
                        .thenComparing(term -> !term.abbreviation)));
  }

  private void index(Kind kind, String entry) {
    String capital = Character.toUpperCase(entry.charAt(0)) + entry.substring(1);
    for (String spelling : new TreeSet<>(List.of(entry, capital, entry.toUpperCase(Locale.ROOT)))) {
      if (kind == Kind.NOT_PREDICATE) {
        phrases.add(spelling.replace(" ", ""));
        longestPhrase = Math.max(longestPhrase, spelling.length());
      } else {
        terms
            .computeIfAbsent(spelling.charAt(0), first -> new ArrayList<>())
            .add(new Term(spelling, kind == Kind.ABBREVIATION));
      }
    }
  }

  /** Reads a file with a kind and an entry on each line. */
  public static UserRules read(Input input) {
    Map<Kind, SortedSet<String>> entries = new EnumMap<>(Kind.class);
    try (Source source = input.withFormat(Format.LINES).decode()) {
      int count = 0;
      for (LineScanner lines = new LineScanner(source); lines.nextNonBlank(); ) {
        String line = NormalForm.letters(lines.text()).strip();
        if (!line.matches("\"?#.*|[\\h,;\"]*|sep=.")) {
          if (++count > MAX_ENTRIES || line.length() > MAX_LENGTH) {
            throw lines.error(
                "there may be %d rules, of %d characters each".formatted(MAX_ENTRIES, MAX_LENGTH));
          }
          add(line, lines, entries);
        }
      }
    }
    return new UserRules(entries);
  }

  private static void add(String line, LineScanner lines, Map<Kind, SortedSet<String>> entries) {
    Matcher parts = LINE.matcher(NormalForm.signs(line));
    Kind kind =
        Stream.of(Kind.values())
            .filter(
                each ->
                    parts.matches()
                        && parts.group(1).replace('_', '-').equalsIgnoreCase(each.toString()))
            .findFirst()
            .orElseThrow(
                () ->
                    lines.error(
                        "a rule is 'abbreviation', 'token' or 'not-predicate' and then its words, as in: token IL-2"));
    String entry =
        Objects.requireNonNullElse(parts.group(2), parts.group(3))
            .replaceAll("[\\p{Z}\\p{Cc}\\u200b\\ufeff]+", " ")
            .strip();
    if (entry.isEmpty() || (kind == Kind.TOKEN && entry.contains(" "))) {
      throw lines.error("a token is one word without a space; give each on a line of its own");
    }
    Set<String> own = entries.computeIfAbsent(kind, none -> new TreeSet<>());
    if (kind != Kind.ABBREVIATION) {
      own.add(entry);
      return;
    }
    // Of "et al.", only the second word is abbreviated.
    List<String> words = List.of(entry.split(" "));
    words.stream().filter(word -> word.endsWith(".")).forEach(own::add);
    if (!entry.endsWith(".")) {
      own.add(words.get(words.size() - 1) + ".");
    }
  }

  public UserRules plus(UserRules more) {
    Map<Kind, SortedSet<String>> all = new EnumMap<>(Kind.class);
    for (UserRules rules : List.of(this, more)) {
      rules.entries.forEach(
          (kind, own) -> all.computeIfAbsent(kind, none -> new TreeSet<>()).addAll(own));
    }
    return new UserRules(all);
  }

  /** The rules as the lines of a file. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    entries.forEach((kind, own) -> own.forEach(entry -> lines.add(kind + " " + entry)));
    return lines;
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  public boolean hasTerms() {
    return !terms.isEmpty();
  }

  /** The terms that start with a character, the longest first. */
  public List<Term> terms(char first) {
    return terms.getOrDefault(first, List.of());
  }

  /** The sentence without the propositions that these rules forbid. */
  public Sentence withoutForbidden(Sentence sentence) {
    if (phrases.isEmpty() || sentence.propositions().isEmpty()) {
      return sentence;
    }
    String[] words = sentence.column(Column.FORM);
    Arrays.setAll(words, i -> NormalForm.signs(NormalForm.letters(words[i])));
    BitSet forbidden = new BitSet();
    for (int first = 0; first < words.length; first++) {
      StringBuilder phrase = new StringBuilder();
      for (int last = first; last < words.length && phrase.length() < longestPhrase; last++) {
        if (phrases.contains(phrase.append(words[last]).toString())) {
          forbidden.set(first + 1, last + 2);
        }
      }
    }
    List<Proposition> kept =
        sentence.propositions().stream().filter(each -> !forbidden.get(each.predicate())).toList();
    return kept.size() == sentence.propositions().size()
        ? sentence
        : sentence.toBuilder().propositions(kept).build();
  }

  public void write(SectionWriter out) {
    for (Kind kind : Kind.values()) {
      out.writeStrings(entries.getOrDefault(kind, new TreeSet<>()));
    }
  }

  public static UserRules read(SectionReader in) {
    Map<Kind, SortedSet<String>> entries = new EnumMap<>(Kind.class);
    for (Kind kind : Kind.values()) {
      for (String entry : in.readStrings()) {
        in.require(
            !entry.isBlank() && entry.length() <= MAX_LENGTH + 1, "a rule is empty or endless");
        entries.computeIfAbsent(kind, none -> new TreeSet<>()).add(entry);
      }
    }
    return new UserRules(entries);
  }
}
