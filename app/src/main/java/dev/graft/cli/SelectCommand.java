package dev.graft.cli;

import dev.graft.active.Budget;
import dev.graft.active.Choice;
import dev.graft.active.Dropped;
import dev.graft.active.Query;
import dev.graft.active.Selection;
import dev.graft.active.Selector;
import dev.graft.active.Strategy;
import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.cli.options.OutputOptions;
import dev.graft.cli.options.StageOptions;
import dev.graft.cli.options.ThreadOptions;
import dev.graft.cli.report.ConsoleProgress;
import dev.graft.error.UsageException;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.format.SentenceWriter;
import dev.graft.job.Defaults;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "select", description = "Choose what to correct next, and write it pre-annotated.")
final class SelectCommand implements Runnable {
  /** The formats that hold comments and MISC. */
  private static final Set<Format> WITH_MARKS =
      EnumSet.of(Format.CONLLU, Format.CONLLU_STRICT, Format.JSONL);

  private static final int EXAMPLE_LENGTH = 50;

  @Parameters(paramLabel = "FILE", description = "The pool. Default: standard input.")
  private List<Path> files = new ArrayList<>();

  @Mixin private ModelOptions modelOptions = new ModelOptions();
  @Mixin private StageOptions stages = new StageOptions();
  @Mixin private InputOptions inputOptions = new InputOptions();
  @Mixin private OutputOptions outputOptions = new OutputOptions();
  @Mixin private ThreadOptions threads = new ThreadOptions();

  @Option(names = "--sentences", paramLabel = "N", description = "Choose this many sentences.")
  private @Nullable Integer sentences;

  @Option(names = "--words", paramLabel = "N", description = "Choose at most this many words.")
  private @Nullable Integer words;

  @Option(
      names = {"--arcs", "--questions"},
      paramLabel = "N",
      description = "Ask for at most this many arcs, roles and rolesets; implies --partial.")
  private @Nullable Integer arcs;

  @Option(names = "--partial", description = "Ask only for the doubtful arcs and roles.")
  private boolean partial;

  @Option(
      names = "--for",
      paramLabel = "TASK",
      description = "trees, roles or both. Default: all that the stages and the strategy serve.")
  private @Nullable String task;

  @Option(
      names = "--strategy",
      paramLabel = "NAME",
      description =
          "default, random, likelihood, average-step, lowest-step, highest-step, margin or"
              + " committee; for self-training, confident or agreement.")
  private String strategyName = Strategy.DEFAULT.toString();

  @Option(
      names = "--committee",
      paramLabel = "MODEL",
      description = "Another model that votes. Default: the model itself, given fewer columns.")
  private List<Path> committee = new ArrayList<>();

  @Option(
      names = "--min-length",
      paramLabel = "N",
      description = "Skip sentences of fewer words. Default: 10 for self-training, else 1.")
  private @Nullable Integer minLength;

  @Option(names = "--max-length", paramLabel = "N", description = "Skip sentences of more words.")
  private int maxLength = Integer.MAX_VALUE;

  @Option(names = "--exclude", paramLabel = "FILE", description = "Skip this file's sentences.")
  private List<Path> exclude = new ArrayList<>();

  @Option(names = "--no-filter", description = "Keep junk and duplicates.")
  private boolean noFilter;

  @Option(
      names = "--dropped",
      paramLabel = "FILE",
      description = "List every dropped sentence here, after its cause and a tab.")
  private @Nullable Path droppedFile;

  @Option(names = "--seed", paramLabel = "N", description = "Seed of all randomness. Default: 1.")
  private long seed = 1;

  private final Progress progress = new ConsoleProgress();
  private final Map<Dropped, String> examples = new EnumMap<>(Dropped.class);

  @Override
  public void run() {
    Budget budget = budget();
    Strategy strategy = Strategy.named(strategyName);
    List<Input> inputs = inputOptions.inputs(files);
    List<Input> all = new ArrayList<>(inputs);
    exclude.forEach(file -> all.add(inputOptions.sideInput(file)));
    committee.forEach(file -> all.add(Input.of(file)));
    Model model = modelOptions.load();
    Set<StageKind> running = stages.named().isEmpty() ? model.stages() : stages.named();
    Query query = query(budget, strategy, running);
    Selector selector = new Selector(model, running, query, threads.count());
    exclude.forEach(file -> selector.excluding(Corpus.read(inputOptions.sideInput(file))));
    if (!committee.isEmpty()) {
      selector.withCommittee(committee.stream().map(Model::load).toList());
    }
    Selection selection;
    try (Batches pool = new Batches(inputs, progress);
        SentenceWriter writer = outputOptions.writer(pool.format(), all, modelOptions.file());
        Output list =
            droppedFile == null
                ? null
                : OutputOptions.open(droppedFile, all, modelOptions.file())) {
      checkFormat(writer.format(), query);
      selection = selector.onDrop((s, cause) -> drop(s, cause, list)).offer(pool).selection();
      writer.write(writer.render(selection.batch()));
      if (list != null) {
        list.commit();
      }
      writer.commit();
    }
    report(selection, query);
  }

  private Budget budget() {
    List<Budget> given = new ArrayList<>();
    if (sentences != null) {
      given.add(new Budget(Budget.Unit.SENTENCES, sentences));
    }
    if (words != null) {
      given.add(new Budget(Budget.Unit.WORDS, words));
    }
    if (arcs != null) {
      given.add(new Budget(Budget.Unit.ARCS, arcs));
    }
    if (given.size() != 1) {
      throw new UsageException("give one of --sentences, --words and --arcs");
    }
    return given.get(0);
  }

  private Query query(Budget budget, Strategy strategy, Set<StageKind> running) {
    return Defaults.query(budget, strategy, running, task, minLength, maxLength)
        .withPartial(partial)
        .withFilter(!noFilter)
        .withSeed(seed);
  }

  private void checkFormat(Format format, Query query) {
    if (WITH_MARKS.contains(format) || !format.isReadable() || format.isRawText()) {
      return;
    }
    if (query.partial()) {
      throw new UsageException(format + " has no column for the questions; use --to conllu");
    }
    progress.note(
        format
            + " cannot mark predictions as unchecked, so adapt will learn all of this batch as"
            + " corrections; --to conllu can");
  }

  private void drop(Sentence sentence, Dropped cause, @Nullable Output list) {
    examples.computeIfAbsent(cause, first -> Printable.shortened(sentence.text(), EXAMPLE_LENGTH));
    if (list != null) {
      list.write(cause + "\t" + Printable.of(sentence.text()) + "\n");
    }
  }

  private void report(Selection selection, Query query) {
    List<Choice> choices = selection.choices();
    progress.note(
        "selected %d of %d sentences: %d words, %d %s"
            .formatted(
                choices.size(),
                selection.pool(),
                choices.stream().mapToLong(choice -> choice.predicted().size()).sum(),
                choices.stream().mapToLong(choice -> choice.questions().size()).sum(),
                query.partial() ? "questions" : "doubtful decisions"));
    selection
        .dropped()
        .forEach(
            (cause, count) ->
                progress.note(
                    "dropped %d: %s, such as '%s'".formatted(count, cause, examples.get(cause))));
    if (2 * selection.dropped().getOrDefault(Dropped.OTHER_LANGUAGE, 0L) > selection.pool()) {
      progress.note("the model seems to be for another language; --no-filter keeps every sentence");
    }
    if (selection.exhausted()) {
      progress.note("the budget of " + query.budget() + " covers all that is left of the pool");
    } else if (choices.isEmpty()) {
      progress.note("no sentence fits the budget of " + query.budget());
    }
  }
}
