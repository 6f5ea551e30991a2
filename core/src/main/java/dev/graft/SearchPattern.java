package dev.graft;

import dev.graft.job.Feed;
import dev.graft.job.Searching;
import dev.graft.pipeline.Model;
import dev.graft.search.Match;
import dev.graft.search.TreePattern;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of {@code graft search}, in Grew's syntax. It is immutable. A search that takes too
 * many steps on a sentence ends with a {@link dev.graft.error.DataException}.
 */
public final class SearchPattern {
  /**
   * One way in which a sentence fits.
   *
   * @param words each named node's word; a node that matched the anchor above the root has none
   */
  public record Hit(AnnotatedSentence sentence, Map<String, Word> words) {}

  final TreePattern pattern;

  private SearchPattern(TreePattern pattern) {
    this.pattern = pattern;
  }

  /**
   * Reads a pattern such as <code>pattern { V -[obl:agent]-&gt; A }</code>.
   *
   * @throws dev.graft.error.UsageException with the line and column of what is wrong
   */
  public static SearchPattern of(String text) {
    return new SearchPattern(TreePattern.parse(text));
  }

  /** The matches in one sentence, in the order of their words. */
  public List<Hit> find(AnnotatedSentence sentence) {
    return hits(sentence, pattern.find(sentence.sentence));
  }

  /** Searches annotated data of any size, as it is. The sink gets the matches in order. */
  public void find(Data data, Consumer<Hit> sink) {
    find(data, new SearchOptions(), sink);
  }

  /** The same with options. The listener hears how much was found, and what the data lacked. */
  public void find(Data data, SearchOptions options, Consumer<Hit> sink) {
    find(data, null, options, sink);
  }

  void find(Data data, @Nullable Model model, SearchOptions options, Consumer<Hit> sink) {
    Searching job = options.job(this, model);
    try (Feed input = data.open("search", options.progress)) {
      job.run(
          input,
          found ->
              hits(AnnotatedSentence.of(List.of(found.get(0).sentence())).get(0), found)
                  .forEach(sink));
    }
    job.summarize(options.progress);
  }

  private static List<Hit> hits(AnnotatedSentence sentence, List<Match> matches) {
    return matches.stream().map(match -> new Hit(sentence, words(sentence, match))).toList();
  }

  private static Map<String, Word> words(AnnotatedSentence sentence, Match match) {
    Map<String, Word> words = new LinkedHashMap<>();
    for (int node = 0; node < match.words().length; node++) {
      if (match.words()[node] > 0) {
        words.put(match.names().get(node), sentence.words().get(match.words()[node] - 1));
      }
    }
    return Collections.unmodifiableMap(words);
  }
}
