package dev.graft.cli;

import dev.graft.active.Budget;
import dev.graft.active.Selector;
import dev.graft.error.UsageException;
import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.format.SentenceWriter;
import dev.graft.pipeline.Batches;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "select", description = "Choose what to correct next, and write it pre-annotated.")
final class SelectCommand implements Runnable {
  @Parameters(paramLabel = "FILE", description = "The pool. Default: standard input.")
  private List<Path> files = new ArrayList<>();

  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private InputOptions inputOptions = new InputOptions();
  @Mixin private OutputOptions outputOptions = new OutputOptions();
  @Mixin private ThreadOptions threads = new ThreadOptions();

  @Option(names = "--sentences", paramLabel = "N", description = "Choose this many sentences.")
  private @Nullable Integer sentences;

  @Option(names = "--words", paramLabel = "N", description = "Choose at most this many words.")
  private @Nullable Integer words;

  @Option(names = "--max-length", paramLabel = "N", description = "Skip sentences of more words.")
  private int maxLength = Integer.MAX_VALUE;

  @Option(names = "--exclude", paramLabel = "FILE", description = "Skip this file's sentences.")
  private List<Path> exclude = new ArrayList<>();

  @Override
  public void run() {
    Budget budget = budget();
    List<Input> inputs = inputOptions.inputs(files);
    List<Input> all = new ArrayList<>(inputs);
    List<Sentence> done = new ArrayList<>();
    for (Path file : exclude) {
      all.add(inputOptions.sideInput(file));
      done.addAll(Corpus.read(inputOptions.sideInput(file)));
    }
    Selector selector = new Selector(model.load(), budget, maxLength, done, threads.count());
    try (Batches pool = new Batches(inputs, new ConsoleProgress());
        SentenceWriter writer = outputOptions.writer(pool.format(), all, model.file())) {
      selector.offer(pool);
      writer.write(writer.render(selector.selection()));
      writer.commit();
    }
    if (selector.tookAll()) {
      System.err.println("the budget of " + budget + " covers all that is left of the pool");
    }
  }

  private Budget budget() {
    if (sentences != null && words == null) {
      return new Budget(Budget.Unit.SENTENCES, sentences);
    }
    if (words != null && sentences == null) {
      return new Budget(Budget.Unit.WORDS, words);
    }
    throw new UsageException("give either --sentences or --words");
  }
}
