package dev.graft.format;

import static java.util.Objects.requireNonNull;

import dev.graft.format.columns.Checksums;
import dev.graft.text.Column;
import dev.graft.text.Marks;
import dev.graft.text.Sentence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the later parts of a sentence that was split by hand the {@code # unchecked} that stayed
 * above its first part. Without it, their predictions would pass for corrections.
 */
final class SplitSentences implements Supplier<@Nullable Sentence> {
  /** A longer run of unmarked sentences is other data, as in files that were joined. */
  private static final int MOST_PARTS = 8;

  /** A sentence this many times as long as what is missing is no edited part. */
  private static final int MOST_GROWTH = 3;

  private static final Pattern NUMBER = Pattern.compile("\\d{1,5}");

  private final Supplier<@Nullable Sentence> source;
  private final Queue<Sentence> ahead = new ArrayDeque<>();

  /** The marked sentences that have lost characters, by how many. */
  private final Map<Integer, List<Sentence>> cut = new HashMap<>();

  private @Nullable Sentence last;
  private boolean ended;

  SplitSentences(Supplier<@Nullable Sentence> source) {
    this.source = source;
  }

  @Override
  public @Nullable Sentence get() {
    if (ahead.isEmpty()) {
      Sentence first = last;
      List<Sentence> following = new ArrayList<>();
      boolean unmarked = read(following);
      if (unmarked && first != null && isMarked(first) && hasChanged(first)) {
        int missing = missing(first);
        for (int left = missing; unmarked && (following.size() < MOST_PARTS || left > 0); ) {
          left -= Checksums.length(following.get(following.size() - 1));
          unmarked = read(following);
        }
        for (int i = parts(first, missing, following, !unmarked) - 1; i >= 0; i--) {
          following.set(i, partOf(first, following.get(i)));
        }
      }
      following.forEach(each -> ahead.add(reunited(each)));
    }
    return ahead.poll();
  }

  /** A part that was moved further down is known by the words that an earlier sentence lacks. */
  private Sentence reunited(Sentence sentence) {
    if (isMarked(sentence)) {
      int missing = missing(sentence);
      if (missing > 0) {
        cut.computeIfAbsent(missing, length -> new ArrayList<>()).add(sentence);
      }
    } else if (!cut.isEmpty()) {
      for (Sentence first : cut.getOrDefault(Checksums.length(sentence), List.of())) {
        List<String> forms = new ArrayList<>(forms(first));
        forms.addAll(forms(sentence));
        if (!Checksums.areOtherWords(forms, first)) {
          return partOf(first, sentence);
        }
      }
    }
    return sentence;
  }

  private static Sentence partOf(Sentence first, Sentence part) {
    String mark = requireNonNull(first.comment(Marks.UNCHECKED));
    return part.toBuilder().comment(Marks.UNCHECKED, mark).build();
  }

  /** Adds the next sentence, and returns whether there was one and it has no mark. */
  private boolean read(List<Sentence> sentences) {
    last = ended ? null : source.get();
    ended = last == null;
    return last != null && sentences.add(last) && !isMarked(last);
  }

  /** How many of the following sentences were cut from the first. */
  private static int parts(
      Sentence first, int missing, List<Sentence> following, boolean shortRun) {
    List<Sentence> unmarked = following.stream().takeWhile(each -> !isMarked(each)).toList();
    List<String> forms = new ArrayList<>(forms(first));
    for (int i = 0; i < unmarked.size(); i++) {
      forms.addAll(forms(unmarked.get(i)));
      if (!Checksums.areOtherWords(forms, first)) {
        return i + 1;
      }
    }
    // Its words were changed too. A sentence whose mark was deleted keeps its other comments.
    int parts = 0;
    int left = missing;
    for (Sentence next : unmarked) {
      int length = Checksums.length(next);
      boolean fits = length < MOST_GROWTH * left && next.comment(Marks.SELECTED) == null;
      if (!fits && !(shortRun && isNew(next, first))) {
        break;
      }
      left -= length;
      parts++;
    }
    return parts;
  }

  /** How many characters a sentence has lost since it was marked, as far as its mark tells. */
  private static int missing(Sentence marked) {
    String length = Checksums.of(marked).getOrDefault(Checksums.LENGTH, "");
    return NUMBER.matcher(length).matches()
        ? Integer.parseInt(length) - Checksums.length(marked)
        : 0;
  }

  private static boolean isNew(Sentence sentence, Sentence first) {
    return Stream.of("sent_id", Marks.SELECTED)
        .anyMatch(key -> first.comment(key) != null && sentence.comment(key) == null);
  }

  private static boolean hasChanged(Sentence sentence) {
    return Checksums.areOtherWords(forms(sentence), sentence);
  }

  private static List<String> forms(Sentence sentence) {
    return List.of(sentence.column(Column.FORM));
  }

  private static boolean isMarked(Sentence sentence) {
    return sentence.comment(Marks.UNCHECKED) != null;
  }
}
