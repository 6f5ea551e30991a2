package dev.graft.text;

import java.util.ArrayList;
import java.util.List;

/** A sentence as it is written, token by token. */
public final class Tokens {
  private Tokens() {}

  /** The multiword tokens, and each other word as a token whose first word is its last. */
  public static List<MultiwordToken> of(Sentence sentence) {
    List<MultiwordToken> multiword = sentence.multiwordTokens();
    List<MultiwordToken> tokens = new ArrayList<>(sentence.size());
    int next = 0;
    int id = 1;
    while (id <= sentence.size()) {
      MultiwordToken token =
          next < multiword.size() && multiword.get(next).first() == id
              ? multiword.get(next++)
              : new MultiwordToken(id, id, sentence.form(id), sentence.get(Column.MISC, id));
      tokens.add(token);
      id = token.last() + 1;
    }
    return tokens;
  }
}
