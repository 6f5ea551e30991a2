package dev.graft.spark;

import dev.graft.error.DataException;
import dev.graft.format.SentenceReader;
import dev.graft.format.Source;
import dev.graft.text.Faults;
import dev.graft.text.Origin;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads on past malformed lines, and leaves out the sentences that have them. A reader may report a
 * fault before it gets to that sentence, so faults are matched to sentences by their lines.
 */
final class SoundSentences implements Faults, AutoCloseable {
  /** Some sentences, and why others were left out. */
  record Unit(List<Sentence> sentences, List<String> errors) {}

  private final NavigableMap<Long, String> faults = new TreeMap<>();
  final Source source;

  SoundSentences(Document document) {
    source = document.open().reportingTo(this).decode();
  }

  /** Raw text has no sentences yet, so a fault there is the whole document's. */
  @Override
  public void report(DataException fault) {
    if (source == null || source.format().isRawText()) {
      throw fault;
    }
    faults.putIfAbsent(fault.line(), String.valueOf(fault.getMessage()));
  }

  /** Gives null at the end. */
  Supplier<@Nullable Unit> units() {
    SentenceReader reader = source.sentences();
    return () -> read(reader);
  }

  @Override
  public void close() {
    source.close();
  }

  /** The next sentence or its first fault, after the faults of what made no sentence at all. */
  private @Nullable Unit read(SentenceReader reader) {
    Sentence sentence = reader.read();
    if (sentence == null) {
      return faults.isEmpty() ? null : new Unit(List.of(), takeBefore(Long.MAX_VALUE));
    }
    Origin origin = sentence.origin();
    List<String> errors = takeBefore(origin.line());
    long end = origin.line(sentence.size()) + 1;
    if (origin.wordLines().length > 0) {
      end += sentence.emptyNodes().stream().filter(node -> node.after() == sentence.size()).count();
      // With no blank line before it, a bad line after the last word may be a word too.
      while (faults.containsKey(end)) {
        end++;
      }
    }
    List<String> own = takeBefore(end);
    own.stream().findFirst().ifPresent(errors::add);
    return new Unit(own.isEmpty() ? List.of(sentence) : List.of(), errors);
  }

  private List<String> takeBefore(long line) {
    List<String> taken = new ArrayList<>(faults.headMap(line).values());
    faults.headMap(line).clear();
    return taken;
  }
}
