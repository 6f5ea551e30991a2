package dev.graft.tag;

import dev.graft.stage.Dataset;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * To learn from a handful of sentences stirs a tagger's close decisions at random, and the later
 * stages with them. It is worth that only for a word that has a new label, or the same correction
 * twice. The model's memory keeps the others.
 */
final class FewTags {
  private FewTags() {}

  /** The data without the tags that are better not learnt. */
  static List<Sentence> lessons(Tagger prior, List<Sentence> data) {
    if (!Dataset.isHandful(data)
        || Tagger.TAGS.stream()
            .anyMatch(tag -> !prior.fills(tag) && data.stream().anyMatch(each -> each.has(tag)))) {
      return data;
    }
    List<Sentence> tagged = prior.annotate(data, Request.DEFAULT);
    Set<String> words = new HashSet<>();
    Tagger.TAGS.forEach(column -> words.addAll(teaching(prior, data, tagged, column)));
    return data.stream().map(sentence -> withTagsOf(words, sentence)).toList();
  }

  private static Set<String> teaching(
      Tagger prior, List<Sentence> data, List<Sentence> tagged, Column column) {
    Set<String> known = Set.copyOf(labels(prior.values(column), column));
    Set<List<String>> corrections = new HashSet<>();
    Set<String> words = new HashSet<>();
    for (int s = 0; s < data.size(); s++) {
      Sentence gold = data.get(s);
      for (int id = 1; id <= gold.size(); id++) {
        String tag = gold.get(column, id);
        if (gold.has(column, id)
            && !tag.equals(tagged.get(s).get(column, id))
            && (!known.containsAll(labels(List.of(tag), column))
                || !corrections.add(List.of(word(gold, id), tag)))) {
          words.add(word(gold, id));
        }
      }
    }
    return words;
  }

  private static Sentence withTagsOf(Set<String> words, Sentence sentence) {
    Sentence.Builder kept = sentence.toBuilder();
    for (Column column : Tagger.TAGS) {
      String[] tags = sentence.column(column);
      Arrays.setAll(tags, i -> words.contains(word(sentence, i + 1)) ? tags[i] : Sentence.BLANK);
      kept.column(column, tags);
    }
    return kept.build();
  }

  private static String word(Sentence sentence, int id) {
    return sentence.form(id).toLowerCase(Locale.ROOT);
  }

  /** Known features in a new combination are no new label. */
  private static List<String> labels(List<String> values, Column column) {
    return column == Column.FEATS ? TaggerLearner.features(values) : values;
  }
}
