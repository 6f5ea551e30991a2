package dev.graft.search;

import dev.graft.text.Sentence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a sentence fits a pattern.
 *
 * @param names the pattern's nodes, in the order in which it first names them
 * @param words the id of each one's word; 0 is the anchor above the root
 */
public record Match(Sentence sentence, List<String> names, int[] words) {
  /** A feature of one of the pattern's nodes, such as {@code V.lemma}. */
  public record Key(int node, String feature) {}

  /** The sentence's id, or else its file and line. */
  String place() {
    String id = sentence.comment("sent_id");
    return id != null ? id : sentence.origin().file() + ":" + sentence.origin().line();
  }

  /** The feature's value in this match, or null if the word has none. */
  public @Nullable String get(Key key) {
    return Graph.feature(sentence, words[key.node], key.feature);
  }
}
