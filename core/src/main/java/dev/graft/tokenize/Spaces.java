package dev.graft.tokenize;

import dev.graft.text.Misc;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Spacing;
import dev.graft.text.Tokens;
import java.util.BitSet;
import java.util.List;

/** Works out which of a treebank sentence's tokens touch the next one. */
final class Spaces {
  private Spaces() {}

  /** As {@code # text} has them, if it matches the tokens, or else as {@code SpaceAfter} says. */
  static BitSet recorded(Sentence sentence) {
    List<MultiwordToken> tokens = Tokens.of(sentence);
    String text = sentence.text();
    BitSet inText = new BitSet();
    BitSet marked = new BitSet();
    boolean matches = true;
    for (int i = 0, at = 0; i < tokens.size(); i++) {
      marked.set(i, !Misc.spaceAfter(tokens.get(i).misc()));
      matches &= text.startsWith(tokens.get(i).form(), at);
      at += tokens.get(i).form().length();
      int end = at;
      while (at < text.length() && Spacing.isSpace(text.charAt(at))) {
        at++;
      }
      inText.set(i, i + 1 < tokens.size() ? at == end : marked.get(i));
    }
    return matches ? inText : marked;
  }

  /** Whether a token is written as the end of the one before it, like "'s" and "n't". */
  static boolean isClitic(String form) {
    String folded = Spans.fold(form);
    return folded.equals("n't")
        || (folded.length() > 1 && folded.startsWith("'") && Character.isLetter(folded.charAt(1)));
  }

  /** By common typography, for a treebank that has a space after every token. */
  static BitSet guessed(Sentence sentence) {
    List<MultiwordToken> tokens = Tokens.of(sentence);
    BitSet touching = new BitSet();
    boolean quoted = false;
    for (int i = 0; i < tokens.size(); i++) {
      String form = Spans.fold(tokens.get(i).form());
      boolean quote = form.equals("\"");
      boolean link = form.equals("-") || form.equals("/");
      boolean sign = form.codePoints().noneMatch(Character::isLetterOrDigit);

      boolean closes = sign && !form.isEmpty() && ".,;:!?%)]}…'".indexOf(form.charAt(0)) >= 0;
      boolean opens = sign ? "([{$£¿¡`".contains(form) : form.endsWith("'");
      if (i > 0 && (link || isClitic(form) || closes || (quote && quoted))) {
        touching.set(i - 1);
      }
      if (i + 1 < tokens.size() && (link || opens || (quote && !quoted))) {
        touching.set(i);
      }
      quoted ^= quote;
    }
    return touching;
  }
}
