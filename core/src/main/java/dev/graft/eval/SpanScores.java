package dev.graft.eval;

import dev.graft.error.DataException;
import dev.graft.text.Marks;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Origin;
import dev.graft.text.Printable;
import dev.graft.text.Proposition;
import dev.graft.text.RoleFiller;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Standoff;
import dev.graft.text.Standoff.Stretch;
import dev.graft.text.Surface;
import dev.graft.text.Tokens;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/**
 * Scores roles against gold spans. Places are counted in the characters that are neither space nor
 * punctuation, so tokens, sentence breaks and the punctuation at a span's edges make no difference.
 */
public final class SpanScores {
  public static final String SPANS = "Spans";
  public static final String MARKED = "Spans of gold predicates";
  public static final String HEADS = "Heads";

  private static final Pattern IGNORED = Pattern.compile("[\\p{P}\\p{Z}\\p{C}\\p{M}]");
  private static final int SHOWN = 30;

  /** An argument; its head is at -1 if it is unknown. */
  private record Filler(String role, int start, int end, int head, String text) {}

  private record Frame(int start, int end, String text, Origin origin, List<Filler> fillers) {}

  /** One file's propositions, by their places in its whole text. */
  public static final class Side {
    private final StringBuilder letters = new StringBuilder();
    private final List<Frame> frames = new ArrayList<>();
    private final NavigableMap<Integer, Origin> units = new TreeMap<>();
    private final BitSet remembered = new BitSet();
    private final boolean hasHeads;

    public Side(List<Sentence> sentences, List<Standoff> texts) {
      hasHeads = texts.isEmpty();
      sentences.forEach(this::add);
      texts.forEach(this::add);
    }

    private static String counted(String text) {
      return IGNORED.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
    }

    private void add(Standoff text) {
      units.put(letters.length(), text.origin());
      int[] characters = text.text().codePoints().toArray();
      int[] at = new int[characters.length + 1];
      for (int i = 0; i < characters.length; i++) {
        at[i] = letters.length();
        at[i + 1] = letters.append(counted(Character.toString(characters[i]))).length();
      }
      for (Standoff.Event event : text.events()) {
        List<Filler> fillers =
            event.arguments().stream()
                .filter(own -> Roles.isScored(own.label()))
                .map(
                    own ->
                        new Filler(own.label(), at[own.start()], at[own.end()], -1, text.text(own)))
                .toList();
        Stretch own = event.predicate();
        Origin origin = new Origin(text.origin().file(), own.line());
        frames.add(new Frame(at[own.start()], at[own.end()], text.text(own), origin, fillers));
      }
    }

    private void add(Sentence sentence) {
      int first = letters.length();
      units.put(first, sentence.origin());
      int[] starts = new int[sentence.size() + 1];
      int[] ends = new int[starts.length];
      for (MultiwordToken token : Tokens.of(sentence)) {
        int at = letters.length();
        int end = letters.append(counted(token.form())).length();
        for (int id = token.first(); id <= token.last(); id++) {
          starts[id] = at;
          at = Math.min(end, at + counted(sentence.form(id)).length());
          ends[id] = id == token.last() ? end : at;
        }
      }
      remembered.set(first, letters.length(), sentence.comment(Marks.REMEMBERED) != null);
      Surface surface = new Surface(sentence);
      for (Proposition proposition : sentence.propositions()) {
        List<Filler> fillers = new ArrayList<>();
        for (RoleFiller own : RoleFiller.of(sentence, proposition)) {
          int from = own.span().first();
          int to = own.span().last();
          String role = own.argument().role();
          int head = starts[own.argument().word()];
          if (!role.equals(Proposition.UNKNOWN)) {
            fillers.add(new Filler(role, starts[from], ends[to], head, surface.text(from, to)));
          }
        }
        int id = proposition.predicate();
        frames.add(new Frame(starts[id], ends[id], sentence.form(id), sentence.origin(), fillers));
      }
    }

    private Origin originAt(int place) {
      Map.Entry<Integer, Origin> unit = units.floorEntry(place);
      return unit == null ? new Origin("input", 1) : unit.getValue();
    }

    private String shownAt(int place) {
      return Printable.quote(letters.substring(place, Math.min(letters.length(), place + SHOWN)));
    }
  }

  private final Side gold;
  private final Map<Integer, Integer> unitNumbers = new TreeMap<>();
  private final Map<String, List<Counts>> byUnit = new LinkedHashMap<>();
  private final Map<String, Counts> byRole = new TreeMap<>();
  private final List<String> differences = new ArrayList<>();
  private long leftOut;

  /**
   * Scores a system.
   *
   * @param unscored the systems whose remembered sentences are left out
   */
  public SpanScores(Side gold, Side system, List<Side> unscored) {
    this.gold = gold;
    requireSameText(gold, system);
    gold.units.keySet().forEach(start -> unitNumbers.put(start, unitNumbers.size()));
    for (String name : system.hasHeads ? List.of(SPANS, MARKED, HEADS) : List.of(SPANS, MARKED)) {
      byUnit.put(name, new ArrayList<>(Collections.nCopies(unitNumbers.size(), Counts.ZERO)));
    }
    BitSet skipped = new BitSet();
    unscored.forEach(side -> skipped.or(side.remembered));
    NavigableMap<Integer, List<Frame>> found = new TreeMap<>();
    system.frames.forEach(
        own -> found.computeIfAbsent(own.start, at -> new ArrayList<>()).add(own));
    for (Frame expected : gold.frames) {
      Frame own = take(found, expected);
      if (skipped.get(expected.start)) {
        leftOut++;
      } else {
        compare(expected, own.fillers);
      }
    }
    found.values().stream()
        .flatMap(List::stream)
        .filter(own -> !skipped.get(own.start))
        .forEach(own -> count(SPANS, own, new Counts(0, own.fillers.size(), 0)));
  }

  private static void requireSameText(Side gold, Side system) {
    int at = 0;
    int common = Math.min(gold.letters.length(), system.letters.length());
    while (at < common && gold.letters.charAt(at) == system.letters.charAt(at)) {
      at++;
    }
    if (at < Math.max(gold.letters.length(), system.letters.length())) {
      Origin own = gold.originAt(at);
      Origin other = system.originAt(at);
      throw new DataException(
          own.file(),
          own.line(),
          "the texts differ: spaces and punctuation aside, this goes on %s, and %s:%d goes on %s"
              .formatted(gold.shownAt(at), other.file(), other.line(), system.shownAt(at)));
    }
  }

  /** The system's predicate that starts within a gold one, or else an empty one. */
  private static Frame take(NavigableMap<Integer, List<Frame>> found, Frame expected) {
    int end = Math.max(expected.end, expected.start + 1);
    for (List<Frame> frames : found.subMap(expected.start, end).values()) {
      if (!frames.isEmpty()) {
        return frames.remove(0);
      }
    }
    return new Frame(0, 0, "", expected.origin, List.of());
  }

  private void compare(Frame expected, List<Filler> found) {
    List<Filler> missed = new ArrayList<>(expected.fillers);
    List<Filler> spurious = new ArrayList<>(found);
    strike(missed, spurious, (one, own) -> one.start == own.start && one.end == own.end);
    Counts exact =
        new Counts(found.size() - spurious.size(), found.size(), expected.fillers.size());
    count(SPANS, expected, exact);
    count(MARKED, expected, exact);
    expected.fillers.forEach(own -> count(own, new Counts(1, 0, 1)));
    found.forEach(own -> count(own, new Counts(0, 1, 0)));
    missed.forEach(own -> count(own, new Counts(-1, 0, 0)));
    missed.forEach(own -> note(expected, own, "first"));
    spurious.forEach(own -> note(expected, own, "second"));
    if (byUnit.containsKey(HEADS)) {
      List<Filler> wanted = parties(expected.fillers);
      List<Filler> given = parties(found);
      Counts all = new Counts(0, given.size(), wanted.size());
      strike(wanted, given, (one, own) -> one.start <= own.head && own.head < one.end);
      count(HEADS, expected, all.plus(new Counts(all.system() - given.size(), 0, 0)));
    }
  }

  /** The numbered roles, and those with names of the user's own. */
  private static List<Filler> parties(List<Filler> fillers) {
    List<Filler> parties = new ArrayList<>(fillers);
    parties.removeIf(
        own -> !Roles.isCore(own.role) && own.role.matches("([RC]-.*|A(RG)?[A-Z](-.*)?)"));
    return parties;
  }

  /** Removes from both lists the pairs of one role that match. */
  private static void strike(
      List<Filler> expected, List<Filler> found, BiPredicate<Filler, Filler> match) {
    found.removeIf(
        own ->
            expected.stream()
                .filter(one -> Roles.canonical(one.role).equals(Roles.canonical(own.role)))
                .filter(one -> match.test(one, own))
                .findFirst()
                .map(expected::remove)
                .orElse(false));
  }

  private void count(String measure, Frame frame, Counts counts) {
    Integer start = gold.units.floorKey(frame.start);
    int unit = unitNumbers.getOrDefault(start, 0);
    List<Counts> units = byUnit.getOrDefault(measure, List.of());
    units.set(unit, units.get(unit).plus(counts));
  }

  private void count(Filler filler, Counts counts) {
    byRole.merge(Roles.canonical(filler.role), counts, Counts::plus);
  }

  private void note(Frame frame, Filler filler, String side) {
    differences.add(
        "%s:%d: %s: only the %s has %s %s"
            .formatted(
                frame.origin.file(),
                frame.origin.line(),
                Printable.quote(frame.text),
                side,
                Printable.of(filler.role),
                Printable.quote(filler.text)));
  }

  public List<Score> scores() {
    List<Score> scores = new ArrayList<>();
    byUnit.forEach(
        (name, units) ->
            scores.add(Score.of(name, units.stream().reduce(Counts.ZERO, Counts::plus))));
    return scores;
  }

  /** The exact spans of the gold predicates, by role. */
  public Map<String, Counts> byRole() {
    return byRole;
  }

  /** The gold predicates' spans that only one side has, a line each. */
  public List<String> differences() {
    return differences;
  }

  /** The gold predicates that lie in remembered sentences. */
  public long leftOut() {
    return leftOut;
  }

  /** Tests each measure that both have, over the gold file's texts. */
  public List<Bootstrap> against(SpanScores other, int samples, long seed) {
    List<Bootstrap> tests = new ArrayList<>();
    byUnit.forEach(
        (name, units) -> {
          List<Counts> theirs = other.byUnit.get(name);
          if (theirs != null) {
            tests.add(Bootstrap.of(name, units, theirs, samples, seed));
          }
        });
    return tests;
  }
}
