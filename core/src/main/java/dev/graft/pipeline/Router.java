package dev.graft.pipeline;

import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Sends a text to the domain that it is most like.
 *
 * @param gates one for each domain. The source is domain 0, and its gate serves only for its words.
 */
public record Router(List<Gate> gates) {
  static final Router EMPTY = new Router(List.of(Gate.EMPTY));

  private static final double COMMON = 2000;

  /** The words of the data that the source's stages learnt from. */
  WordCounts sourceWords() {
    return gates.get(0).words();
  }

  /**
   * How new a word is to the annotation that the model learnt from: 1 if none had it, and a half if
   * a target domain had it once or the source once in {@link #COMMON} words.
   */
  public double novelty(String word) {
    if (sourceWords().total() == 0) {
      return 0;
    }
    double uses = COMMON * sourceWords().count(word) / sourceWords().total();
    for (Gate gate : gates.subList(1, gates.size())) {
      uses += gate.words().count(word);
    }
    return 1 / (1 + uses);
  }

  public int domainOf(Sentence sentence) {
    return route(action -> WordCounts.forEachBucket(sentence, action));
  }

  int domainOf(String text) {
    return route(action -> WordCounts.forEachBucket(text, action));
  }

  /** The domain that takes most of the data's words; of equals, the newest. */
  public int domainOf(List<Sentence> data) {
    long[] words = new long[gates.size()];
    data.forEach(sentence -> words[domainOf(sentence)] += sentence.size());
    return IntStream.range(0, words.length)
        .reduce(0, (best, i) -> words[i] >= words[best] ? i : best);
  }

  private int route(Consumer<IntConsumer> text) {
    int best = 0;
    double highest = 0;
    for (int i = 1; i < gates.size(); i++) {
      double margin = gates.get(i).margin(text, sourceWords());
      if (margin >= highest) {
        best = i;
        highest = margin;
      }
    }
    return best;
  }

  /** This router after a domain, which may be a new last one, has learnt from some more data. */
  Router plus(int domain, List<Sentence> data, boolean parses) {
    List<Gate> changed = new ArrayList<>(gates);
    if (domain == 0) {
      changed.set(0, new Gate(sourceWords().plus(data), 0, Gate.VERSION));
    } else {
      Gate old = domain < gates.size() ? changed.remove(domain) : Gate.EMPTY;
      changed.add(old.plus(data, sourceWords(), parses));
    }
    return new Router(changed);
  }
}
