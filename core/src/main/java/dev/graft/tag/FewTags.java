package dev.graft.tag;

import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * To learn from a handful of sentences stirs a tagger's close decisions at random, and the later
 * stages with them. It is worth that only for a word class that is new, or that is corrected twice
 * for one word.
 */
final class FewTags {
  private static final int FEW_WORDS = 150;

  private FewTags() {}

  /** Whether the corrections of some data are better left to the model's memory. */
  static boolean areAccidental(Tagger prior, List<Sentence> data, List<Column> columns) {
    if (prior.classTagger.classes.size() == 0
        || data.stream().mapToLong(Sentence::size).sum() > FEW_WORDS) {
      return false;
    }
    List<Sentence> tagged = prior.annotate(data, Request.DEFAULT);
    return columns.stream().noneMatch(column -> teaches(prior, data, tagged, column));
  }

  private static boolean teaches(
      Tagger prior, List<Sentence> data, List<Sentence> tagged, Column column) {
    Set<String> known = Set.copyOf(prior.values(column));
    Set<List<String>> corrections = new HashSet<>();
    for (int s = 0; s < data.size(); s++) {
      Sentence gold = data.get(s);
      for (int id = 1; id <= gold.size(); id++) {
        String tag = gold.get(column, id);
        if (gold.has(column, id)
            && !tag.equals(tagged.get(s).get(column, id))
            && (!known.contains(tag)
                || !corrections.add(List.of(gold.form(id).toLowerCase(Locale.ROOT), tag)))) {
          return true;
        }
      }
    }
    return false;
  }
}
