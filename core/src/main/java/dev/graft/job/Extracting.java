package dev.graft.job;

import dev.graft.active.LanguageNotice;
import dev.graft.extract.Analysis;
import dev.graft.extract.Columns;
import dev.graft.extract.Extractor;
import dev.graft.extract.FactFilter;
import dev.graft.extract.Row;
import dev.graft.extract.Rules;
import dev.graft.format.Output;
import dev.graft.format.TableOutput;
import dev.graft.format.table.TableFormat;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Makes a table of facts, as {@code graft extract} does. */
public final class Extracting {
  private final Model model;
  private final Analysis analysis;
  private final Rules rules;
  private final FactFilter filter;
  private final Columns columns;

  public Extracting(Model model, Rules rules, FactFilter filter, int threads) {
    this.model = model;
    this.rules = rules;
    this.filter = filter;
    analysis = new Analysis(model, threads);
    columns = new Columns(analysis.labeller().roleNames());
  }

  /** The pipeline that reads and tokenizes the input. */
  public Pipeline pipeline() {
    return analysis.pipeline();
  }

  /** Fills in what a batch lacks, on any thread. */
  public List<Sentence> annotate(List<Sentence> batch) {
    List<Sentence> annotated = analysis.annotate(batch);
    for (Sentence sentence : filter.minConfidence() > 0 ? annotated : List.<Sentence>of()) {
      if (!sentence.propositions().isEmpty() && !Analysis.hasProbabilities(sentence)) {
        throw sentence.error(
            0,
            "this annotation has no probabilities to filter by; annotate with --confidence, or extract from the text");
      }
    }
    return annotated;
  }

  public Columns columns() {
    return columns;
  }

  /** Starts on a run of sentences that {@link #annotate} has returned, to be given in order. */
  public Function<Sentence, List<Row>> reader() {
    Extractor extractor = new Extractor(analysis.labeller(), rules);
    return sentence -> extractor.facts(sentence).stream().filter(filter::accepts).toList();
  }

  /** Hands the facts to the sink in order, a batch at a time, on the calling thread. */
  public void run(Feed input, Consumer<List<Row>> sink, Progress progress) {
    LanguageNotice language = new LanguageNotice(model, progress);
    Function<Sentence, List<Row>> reader = reader();
    input.stream(
        pipeline(),
        this::annotate,
        batch -> {
          List<Row> facts = new ArrayList<>();
          batch.forEach(sentence -> facts.addAll(reader.apply(sentence)));
          language.add(batch);
          sink.accept(facts);
        });
    language.finish();
  }

  /** Writes the table, commits the output, and notes what had no column. */
  public void write(Feed input, TableFormat format, Output output, Progress progress) {
    try (TableOutput table =
        new TableOutput(format, columns.names(), input.mayHaveMetadata(), output)) {
      Function<Row, Map<String, ?>> row =
          format == TableFormat.JSONL ? columns::object : columns::cells;
      run(input, facts -> table.write(facts.stream().map(row).toList()), progress);
      table.commit(progress);
    }
  }
}
