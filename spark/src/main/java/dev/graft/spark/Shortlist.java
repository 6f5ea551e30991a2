package dev.graft.spark;

import dev.graft.active.Dropped;
import dev.graft.active.Selector;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.job.Selecting;
import dev.graft.text.Sentence;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A selector's summary as it travels. Its size depends on the budget, and not on the pool. It is no
 * record, since a job may be set to use Kryo, which cannot read those.
 */
final class Shortlist implements Serializable {
  private static final long serialVersionUID = 1;

  private final int index;
  private final String sentences;
  private final long[] patterns;
  private final long eligible;
  private final Map<Dropped, Long> dropped;
  private final Map<Dropped, String> examples;

  Shortlist(int index, Selecting.Part part) {
    Selector.Summary summary = part.summary();
    examples = new HashMap<>(part.examples());
    this.index = index;
    sentences = pack(summary.shortlist());
    patterns = summary.patterns();
    eligible = summary.eligible();
    dropped = new HashMap<>(summary.dropped());
  }

  /** Its place in the pool's order. */
  int index() {
    return index;
  }

  Selecting.Part part() {
    return new Selecting.Part(
        new Selector.Summary(unpack(sentences), patterns, eligible, dropped), examples);
  }

  static String pack(List<Sentence> sentences) {
    return Corpus.toString(sentences, Format.JSONL);
  }

  static List<Sentence> unpack(String lines) {
    return Corpus.read(Input.of("shortlist", lines).withFormat(Format.JSONL));
  }
}
