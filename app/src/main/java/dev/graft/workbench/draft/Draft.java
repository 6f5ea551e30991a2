package dev.graft.workbench.draft;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sentence under correction. Beside each value it records whether the annotator has fixed it; the
 * others are the model's, and may change at the next parse. Word ids start at 1.
 *
 * @param corrections how many changes the annotator has made
 * @param retokenized whether the annotator has changed the tokens
 * @param marks the model's values that have changed since the annotator first saw them
 * @param missing what an imported sentence came without, which accepting it must not fill in
 */
public record Draft(
    List<Word> words,
    List<Frame> frames,
    int corrections,
    boolean retokenized,
    List<Mark> marks,
    Set<Field> missing) {
  public static final int MAX_WORDS = 2000;

  public Draft {
    missing = new TreeSet<>(missing);
  }

  /** What can be fixed at a word. {@code PREDICATE} is whether it is one. */
  public enum Field {
    LEMMA,
    UPOS,
    XPOS,
    FEATS,
    HEAD,
    DEPREL,
    PREDICATE
  }

  /**
   * A word with its arc.
   *
   * @param token the multiword token that starts here
   * @param asked whether the model doubted the arc
   */
  public record Word(
      String form,
      String lemma,
      String upos,
      String xpos,
      String feats,
      int head,
      String deprel,
      String misc,
      @Nullable Token token,
      Set<Field> fixed,
      boolean asked) {
    public Word {
      fixed = new TreeSet<>(fixed);
    }

    String get(Field field) {
      return switch (field) {
        case LEMMA -> lemma;
        case UPOS -> upos;
        case XPOS -> xpos;
        case FEATS -> feats;
        case DEPREL -> deprel;
        case HEAD -> String.valueOf(head);
        case PREDICATE -> throw new IllegalArgumentException("a word does not know its frame");
      };
    }

    Word with(Field field, String value) {
      return new Word(
          form,
          field == Field.LEMMA ? value : lemma,
          field == Field.UPOS ? value : upos,
          field == Field.XPOS ? value : xpos,
          field == Field.FEATS ? value : feats,
          field == Field.HEAD ? Integer.parseInt(value) : head,
          field == Field.DEPREL ? value : deprel,
          misc,
          token,
          fixed,
          asked);
    }

    Word withHead(int id) {
      return with(Field.HEAD, String.valueOf(id));
    }

    Word withForm(String newForm, String newMisc, @Nullable Token newToken) {
      return new Word(
          newForm, lemma, upos, xpos, feats, head, deprel, newMisc, newToken, fixed, asked);
    }

    Word fixing(Field... fields) {
      return withFixed(Stream.concat(fixed.stream(), Stream.of(fields)));
    }

    Word releasing(Field... fields) {
      return withFixed(fixed.stream().filter(field -> !List.of(fields).contains(field)));
    }

    /** Leaves the arc to the parser. */
    Word detached() {
      return withHead(Sentence.NO_HEAD)
          .with(Field.DEPREL, Sentence.BLANK)
          .releasing(Field.HEAD, Field.DEPREL);
    }

    private Word withFixed(Stream<Field> fields) {
      Set<Field> all = Set.copyOf(fields.toList());
      return new Word(form, lemma, upos, xpos, feats, head, deprel, misc, token, all, asked);
    }

    public boolean isFixed(Field field) {
      return fixed.contains(field);
    }
  }

  /** A written token that stands for several words. */
  public record Token(String form, int words, String misc) {}

  /**
   * A predicate.
   *
   * @param fixed whether its roleset is
   * @param closed whether the words that it does not list are fixed to have no role
   * @param polarity null unless the annotator has fixed it as a whole fact
   */
  public record Frame(
      int word,
      String roleset,
      String meaning,
      boolean fixed,
      boolean asked,
      boolean closed,
      List<Role> roles,
      @Nullable Polarity polarity) {
    @Nullable Role role(int id) {
      return roles.stream().filter(role -> role.word == id).findAny().orElse(null);
    }

    String label(int id) {
      Role role = role(id);
      return role == null ? Sentence.BLANK : role.role;
    }

    Frame at(int id, Stream<Role> newRoles) {
      List<Role> sorted = newRoles.sorted(Comparator.comparingInt(Role::word)).toList();
      return new Frame(id, roleset, meaning, fixed, asked, closed, sorted, polarity);
    }
  }

  /** Whether a fact is stated or denied. */
  public enum Polarity {
    AFFIRMED,
    NEGATED
  }

  /**
   * A word's role. It is {@code _} where having none is a question or an answer.
   *
   * @param span null unless the annotator has marked its words
   */
  public record Role(
      int word, String role, String meaning, boolean fixed, boolean asked, @Nullable Span span) {
    Role with(String label, String newMeaning, boolean nowFixed) {
      return new Role(word, label, newMeaning, nowFixed, asked, span);
    }

    /** A span that a split cuts keeps the words that stay with its head. */
    Role renumbered(IntUnaryOperator newId, int size) {
      int id = newId.applyAsInt(word);
      if (span == null || id == 0) {
        return new Role(id, role, meaning, fixed, asked, null);
      }
      int[] kept =
          IntStream.rangeClosed(span.first(), span.last())
              .map(newId)
              .filter(own -> own > 0)
              .toArray();
      int after = span.last() < size ? newId.applyAsInt(span.last() + 1) : 0;
      return new Role(
          id,
          role,
          meaning,
          fixed,
          asked,
          new Span(kept[0], Math.max(kept[kept.length - 1], after - 1)));
    }
  }

  public Word word(int id) {
    require(id >= 1 && id <= words.size(), "word " + id + " is out of range");
    return words.get(id - 1);
  }

  @Nullable Frame frame(int id) {
    return frames.stream().filter(frame -> frame.word == id).findAny().orElse(null);
  }

  int[] heads() {
    return words.stream().mapToInt(Word::head).toArray();
  }

  /** The first word of the multiword token that a word is in, or 0. */
  int tokenStart(int id) {
    for (int start = 1; start <= id; start++) {
      Token token = word(start).token;
      if (token != null && id < start + token.words) {
        return start;
      }
    }
    return 0;
  }

  static void checkSize(int words) {
    require(words <= MAX_WORDS, "a sentence has at most " + MAX_WORDS + " words");
  }

  /** How a message refers to a word. */
  String name(int id) {
    return "word " + id + " " + Printable.quote(word(id).form);
  }

  Draft with(List<Word> newWords, List<Frame> newFrames) {
    return new Draft(newWords, newFrames, corrections, retokenized, marks, missing);
  }

  Draft with(int id, Word word) {
    List<Word> changed = new ArrayList<>(words);
    changed.set(id - 1, word);
    return with(changed, frames);
  }

  /** Sets or removes a word's frame. An annotator who does so has taken up the roles. */
  Draft withFrame(int id, @Nullable Frame frame) {
    List<Frame> changed =
        Stream.concat(frames.stream().filter(other -> other.word != id), Stream.ofNullable(frame))
            .sorted(Comparator.comparingInt(Frame::word))
            .toList();
    Set<Field> rest = new TreeSet<>(missing);
    rest.remove(Field.PREDICATE);
    return new Draft(words, changed, corrections, retokenized, marks, rest);
  }

  public Draft withMarks(List<Mark> newMarks) {
    return new Draft(words, frames, corrections, retokenized, newMarks, missing);
  }

  public Draft withCorrections(int count) {
    return new Draft(words, frames, count, retokenized, marks, missing);
  }

  Draft correctedIf(boolean changed) {
    return withCorrections(corrections + (changed ? 1 : 0));
  }

  /**
   * The draft with other words.
   *
   * @param newWords their heads are still old ids
   * @param newId gives 0 for a word that is gone; arcs, roles and marks that name it go with it
   */
  Draft renumbered(List<Word> newWords, IntUnaryOperator newId) {
    List<Word> moved = new ArrayList<>();
    for (Word word : newWords) {
      int head = word.head > 0 ? newId.applyAsInt(word.head) : word.head;
      moved.add(word.head > 0 && head == 0 ? word.detached() : word.withHead(head));
    }
    List<Frame> kept = new ArrayList<>();
    for (Frame frame : frames) {
      Stream<Role> roles = frame.roles.stream().map(role -> role.renumbered(newId, words.size()));
      kept.add(frame.at(newId.applyAsInt(frame.word), roles.filter(role -> role.word > 0)));
    }
    kept.removeIf(frame -> frame.word == 0);
    List<Mark> left = marks.stream().flatMap(mark -> mark.renumbered(newId)).toList();
    return new Draft(moved, kept, corrections, true, left, missing);
  }
}
