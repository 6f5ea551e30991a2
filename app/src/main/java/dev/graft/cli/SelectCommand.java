package dev.graft.cli;

import dev.graft.active.Dropped;
import dev.graft.active.Selection;
import dev.graft.cli.options.Content;
import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.cli.options.OutputOptions;
import dev.graft.cli.options.StageOptions;
import dev.graft.cli.options.ThreadOptions;
import dev.graft.cli.report.ConsoleProgress;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.format.SentenceWriter;
import dev.graft.job.Criteria;
import dev.graft.job.Feed;
import dev.graft.job.QueryOptions;
import dev.graft.job.Selecting;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "select",
    description = "Choose what to correct next, and write it pre-annotated.",
    customSynopsis = "graft select [OPTIONS] (--sentences N | --words N | --arcs N) [FILE...]",
    footer = {
      "%nExamples:",
      "  graft select pool.txt --words 1000 -o batch1.conllu",
      "  graft select pool.txt --words 1000 -m my.graft --exclude batch1.conllu"
    })
final class SelectCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      description = "The pool: text or sentences to choose from. Default: standard input.")
  private List<Path> files = new ArrayList<>();

  @Mixin private QueryOptions query = new QueryOptions();

  @Option(
      names = "--committee",
      paramLabel = "MODEL",
      description = "Another model that votes. Default: the model itself, given fewer columns.")
  private List<Path> committee = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "FILE",
      description = "Skip the sentences of this earlier batch; repeatable.")
  private List<Path> exclude = new ArrayList<>();

  @Option(
      names = "--dropped",
      paramLabel = "FILE",
      description = "List every dropped sentence here, after its cause and a tab.")
  private @Nullable Path droppedFile;

  @Mixin private ModelOptions modelOptions = new ModelOptions();
  @Mixin private StageOptions stages = new StageOptions();
  @Mixin private InputOptions inputOptions = new InputOptions();
  @Mixin private OutputOptions outputOptions = new OutputOptions();
  @Mixin private ThreadOptions threads = new ThreadOptions();

  @Override
  public void run() {
    Criteria criteria = query.criteria();
    List<Input> inputs = inputOptions.inputs(files);
    List<Input> all = new ArrayList<>(inputs);
    exclude.forEach(file -> all.add(inputOptions.sideInput(file)));
    committee.forEach(file -> all.add(Input.of(file)));
    Progress progress = new ConsoleProgress();
    Model model = ModelOptions.cached(modelOptions.loadBest(progress));
    Selecting job =
        new Selecting(
            model,
            committee.stream().map(other -> modelOptions.loadCached(other, model)).toList(),
            stages.named(),
            criteria,
            threads.count());
    query.where().ifPresent(job::where);
    exclude.forEach(file -> job.exclude(Corpus.read(inputOptions.sideInput(file))));

    try (Batches pool = new Batches(inputs, progress);
        SentenceWriter writer =
            outputOptions.writer(
                format(pool.format(), job), Content.BATCH, all, modelOptions.file());
        Output list =
            droppedFile == null
                ? null
                : outputOptions
                    .destination()
                    .besides(droppedFile, Content.DROPPED, all, modelOptions.file())) {

      Selection selection =
          job.run(Feed.of(pool), (sentence, cause) -> list(sentence, cause, list));
      writer.write(writer.render(selection.batch()));
      if (list != null) {
        list.commit();
      }
      writer.commit();
      job.report(selection, progress);
    }
  }

  private Format format(Format pool, Selecting job) {
    Format format = outputOptions.format(pool.isComplete() ? pool : Format.CONLLU);
    job.check(format);
    return format;
  }

  private static void list(Sentence sentence, Dropped cause, @Nullable Output list) {
    if (list != null) {
      list.write(cause + "\t" + Printable.of(sentence.text()) + "\n");
    }
  }
}
