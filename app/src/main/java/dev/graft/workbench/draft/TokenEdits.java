package dev.graft.workbench.draft;

import static dev.graft.text.Sentence.BLANK;
import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.text.Misc;
import dev.graft.text.Printable;
import dev.graft.workbench.draft.Draft.Field;
import dev.graft.workbench.draft.Draft.Frame;
import dev.graft.workbench.draft.Draft.Token;
import dev.graft.workbench.draft.Draft.Word;
import dev.graft.workbench.draft.Operation.Edit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Splits and joins words. The sentence's text stays as it is. */
final class TokenEdits {
  private static final String NO_SPACE = "SpaceAfter=No";

  private TokenEdits() {}

  /**
   * Splits a word.
   *
   * @param multiword whether the parts need not spell it, as "di la" for "della"
   */
  record SplitWord(int word, List<String> parts, boolean multiword) implements Edit {
    @Override
    public Draft apply(Draft draft, LabelScheme scheme) {
      Word whole = draft.word(word);
      int added = parts.size() - 1;
      require(added > 0, "put a space where the token should be split");
      Draft.checkSize(draft.words().size() + added);
      parts.forEach(LabelScheme::checkLabel);
      require(
          multiword || String.join("", parts).equals(whole.form().replace(" ", "")),
          "the parts do not spell " + Printable.quote(whole.form()));
      List<Word> words = new ArrayList<>(draft.words());
      // Any part may turn out to be the head, so what was fixed to the whole is open again.
      words.replaceAll(other -> other.head() == word ? other.releasing(Field.HEAD) : other);
      words.remove(word - 1);
      int start = draft.tokenStart(word);
      words.addAll(word - 1, pieces(whole, multiword || start > 0));
      if (start > 0) {
        resize(words, start, Objects.requireNonNull(draft.word(start).token()), added);
      } else if (multiword) {
        resize(words, word, new Token(whole.form(), 1, whole.misc()), added);
      }
      return draft.renumbered(words, id -> id > word ? id + added : id).correctedIf(true);
    }

    private List<Word> pieces(Word whole, boolean inToken) {
      List<Word> pieces = new ArrayList<>();
      String rest = whole.form();
      for (String part : parts) {
        String misc = BLANK;
        if (!inToken) {
          rest = rest.stripLeading().substring(part.length());
          misc = rest.isEmpty() ? whole.misc() : rest.startsWith(" ") ? BLANK : NO_SPACE;
        }
        Word piece = whole.withForm(part, misc, null).releasing(Field.values());
        pieces.add(pieces.isEmpty() ? piece : piece.detached());
      }
      return pieces;
    }
  }

  /** Joins a word and the next. Where both have a frame or a role, the first one's stays. */
  record JoinWords(int word) implements Edit {
    @Override
    public Draft apply(Draft draft, LabelScheme scheme) {
      Word first = draft.word(word);
      require(word < draft.words().size(), "this is the last word");
      Word second = draft.word(word + 1);
      int start = draft.tokenStart(word);
      require(start == draft.tokenStart(word + 1), "join the words of the multiword token first");
      String gap = start == 0 && Misc.spaceAfter(first.misc()) ? " " : "";
      List<Word> words = new ArrayList<>(draft.words());
      words.remove(word);
      words.set(
          word - 1,
          first
              .withForm(first.form() + gap + second.form(), second.misc(), null)
              .withHead(first.head() == word + 1 ? second.head() : first.head())
              .releasing(Field.values()));
      if (start > 0) {
        resize(words, start, Objects.requireNonNull(draft.word(start).token()), -1);
      }
      List<Frame> frames =
          draft.frames().stream()
              .filter(frame -> frame.word() != word + 1 || draft.frame(word) == null)
              .map(this::withOneRole)
              .toList();
      return draft
          .with(draft.words(), frames)
          .renumbered(words, id -> id > word ? id - 1 : id)
          .correctedIf(true);
    }

    private Frame withOneRole(Frame frame) {
      int dropped = frame.label(word).equals(BLANK) ? word : word + 1;
      return frame.at(frame.word(), frame.roles().stream().filter(role -> role.word() != dropped));
    }
  }

  /** Gives a multiword token more or fewer words. With one left, it is a word again. */
  private static void resize(List<Word> words, int start, Token token, int added) {
    Word first = words.get(start - 1);
    Token resized = new Token(token.form(), token.words() + added, token.misc());
    words.set(
        start - 1,
        resized.words() == 1
            ? first.withForm(token.form(), token.misc(), null)
            : first.withForm(first.form(), first.misc(), resized));
  }
}
