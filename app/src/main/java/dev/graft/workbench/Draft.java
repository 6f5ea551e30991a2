package dev.graft.workbench;

import static dev.graft.workbench.Refusals.require;

import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A sentence as the page edits it. Beside each value it records whether the annotator has fixed it;
 * the others are the model's, and may change at the next parse. Word ids start at 1.
 *
 * @param corrections how many changes the annotator has made
 * @param retokenized whether the annotator has changed the tokens
 */
record Draft(List<Word> words, List<Frame> frames, int corrections, boolean retokenized) {
  static final int MAX_WORDS = 2000;

  /** What can be fixed at a word. {@code PREDICATE} is whether it is one. */
  enum Field {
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
  record Word(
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
    Word {
      fixed = new TreeSet<>(fixed);
    }

    Word withArc(int newHead, String relation, Set<Field> newFixed) {
      return new Word(
          form, lemma, upos, xpos, feats, newHead, relation, misc, token, newFixed, asked);
    }
  }

  /** A written token that stands for several words. */
  record Token(String form, int words, String misc) {}

  /**
   * A predicate.
   *
   * @param fixed whether its roleset is
   * @param closed whether the words that it does not list are fixed to have no role
   */
  record Frame(
      int word,
      String roleset,
      String meaning,
      boolean fixed,
      boolean asked,
      boolean closed,
      List<Role> roles) {
    @Nullable Role role(int id) {
      return roles.stream().filter(role -> role.word == id).findAny().orElse(null);
    }
  }

  /** A word's role. It is {@code _} where having none is a question or an answer. */
  record Role(int word, String role, String meaning, boolean fixed, boolean asked) {}

  Word word(int id) {
    return words.get(id - 1);
  }

  @Nullable Frame frame(int id) {
    return frames.stream().filter(frame -> frame.word == id).findAny().orElse(null);
  }

  int[] heads() {
    return words.stream().mapToInt(Word::head).toArray();
  }

  /** Refuses what no file format could hold. An unfinished or cyclic tree passes. */
  void check() {
    int size = words.size();
    require(size >= 1 && size <= MAX_WORDS, "a sentence has 1 to " + MAX_WORDS + " words");
    int covered = 0;
    for (int id = 1; id <= size; id++) {
      Word word = word(id);
      List.of(word.form, word.lemma, word.misc).forEach(Draft::checkText);
      List.of(word.upos, word.xpos, word.feats, word.deprel).forEach(Draft::checkLabel);
      require(word.head >= Sentence.NO_HEAD && word.head <= size, "a head is out of range");
      if (word.token != null) {
        List.of(word.token.form, word.token.misc).forEach(Draft::checkText);
        require(
            id > covered && word.token.words > 1 && word.token.words <= size - id + 1,
            "a multiword token is out of range");
        covered = id + word.token.words - 1;
      }
    }
    Set<Integer> predicates = new HashSet<>();
    for (Frame frame : frames) {
      checkPlace(frame.word, predicates);
      checkLabel(frame.roleset);
      require(!frame.roleset.equals(Sentence.BLANK), "a predicate needs a roleset");
      Set<Integer> arguments = new HashSet<>();
      for (Role role : frame.roles) {
        checkPlace(role.word, arguments);
        checkLabel(role.role);
      }
    }
  }

  private void checkPlace(int id, Set<Integer> taken) {
    require(
        id >= 1 && id <= words.size() && taken.add(id),
        "a predicate or role is out of range, or listed twice");
  }

  private static void checkText(String text) {
    require(
        !text.isEmpty() && text.chars().noneMatch(c -> c == '\t' || c == '\n' || c == '\r'),
        Printable.quote(text) + " is empty, or has a tab or a line break");
  }

  private static void checkLabel(String label) {
    checkText(label);
    require(label.indexOf(' ') < 0, "the label " + Printable.quote(label) + " has a space");
  }
}
