package dev.graft.search;

import dev.graft.format.Format;
import dev.graft.format.Losses;
import dev.graft.format.Output;
import dev.graft.format.SentenceWriter;
import dev.graft.format.table.TableFormat;
import dev.graft.learn.Progress;
import dev.graft.text.DocumentInfo;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One of the ways to write a search's matches. */
public interface Report extends AutoCloseable {
  /** Takes the matches of one sentence, of which there is at least one. */
  void add(List<Match> matches);

  /** Ends the report, and commits its output. */
  void commit();

  @Override
  default void close() {}

  /**
   * The report that the options of {@code graft search} ask for.
   *
   * @param to "csv", "tsv", a format of sentences, or null for matches in their context
   * @param keys what to count by, if anything
   * @param metadata whether later documents may have fields that the first lacks
   */
  static Report of(
      TreePattern pattern,
      @Nullable String to,
      List<String> keys,
      boolean colour,
      boolean metadata,
      Output output,
      Progress progress) {
    if (!keys.isEmpty()) {
      return new CountReport(
          pattern, keys, to == null ? TableFormat.TSV : TableFormat.named(to), output);
    }
    if (to == null) {
      return new Concordance(output, colour);
    }
    if (isTable(to)) {
      return new NodeTable(pattern, TableFormat.named(to), metadata, output, progress);
    }
    return sentences(new SentenceWriter(Format.named(to), output), progress);
  }

  /** JSON Lines is a format of sentences here. */
  static boolean isTable(@Nullable String to) {
    return "csv".equalsIgnoreCase(to) || "tsv".equalsIgnoreCase(to);
  }

  private static Report sentences(SentenceWriter writer, Progress progress) {
    Losses losses = new Losses(writer.format());
    return new Report() {
      @Override
      public void add(List<Match> matches) {
        Sentence sentence = DocumentInfo.cited(matches.get(0).sentence());
        losses.add(sentence);
        writer.write(sentence);
      }

      @Override
      public void commit() {
        writer.commit();
        Optional.ofNullable(losses.message()).ifPresent(progress::note);
      }
    };
  }
}
