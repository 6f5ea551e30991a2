package dev.graft.text;

import java.util.ArrayList;
import java.util.List;

/**
 * A node of the enhanced graph that is not a word, such as an elided verb.
 *
 * @param after the id of the word that it follows, or 0
 * @param values one for each {@link Column}, in that order
 */
public record EmptyNode(int after, List<String> values) {
  public EmptyNode {
    values = List.copyOf(values);
  }

  public String get(Column column) {
    return values.get(column.ordinal());
  }

  EmptyNode without(Column column) {
    List<String> changed = new ArrayList<>(values);
    changed.set(column.ordinal(), Sentence.BLANK);
    return new EmptyNode(after, changed);
  }
}
