package dev.graft.cli;

import static java.util.Objects.requireNonNull;

import dev.graft.cli.options.ThreadOptions;
import dev.graft.eval.AttachmentScores;
import dev.graft.eval.Evaluation;
import dev.graft.eval.Measure;
import dev.graft.eval.Scorer;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.job.Adapting;
import dev.graft.learn.Progress;
import dev.graft.learn.Settings;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "demo",
    description = "Adapt the bundled model to a small example, and show the gain.")
final class DemoCommand implements Runnable {
  @Mixin private ThreadOptions threads = new ThreadOptions();

  @Override
  public void run() {
    List<Sentence> train = example("train.conllu");
    List<Sentence> test = example("test.conllu");
    try (Output out = Output.standardOutput()) {
      out.write(
          "Adapting the English model to "
              + train.size()
              + " steps of laboratory protocols (model-labelled)...\n\n");
      out.flush();
      Model general = Model.bundled();
      Training training = new Training(1, threads.count(), Settings.DEFAULT, Progress.NONE, null);
      Model adapted = new Adapting(general, train, training).run();
      List<Sentence> before = annotate(general, test);
      List<Sentence> after = annotate(adapted, test);
      out.write("Scores on " + test.size() + " other steps, given only their words:\n\n");
      out.write(scores(Evaluation.of(test, before), Evaluation.of(test, after)));
      int best =
          IntStream.range(0, test.size())
              .boxed()
              .max(
                  Comparator.comparingLong(
                      i -> right(test.get(i), after.get(i)) - right(test.get(i), before.get(i))))
              .orElseThrow();
      out.write(
          "\nThe tree that gained most. Before:\n\n"
              + Corpus.toString(List.of(before.get(best)), Format.PRETTY));
      out.write("After:\n\n" + Corpus.toString(List.of(after.get(best)), Format.PRETTY));
      out.commit();
    }
  }

  private static List<Sentence> example(String name) {
    return Corpus.read(
        Input.of(name, requireNonNull(DemoCommand.class.getResourceAsStream("demo/" + name))));
  }

  private static List<Sentence> annotate(Model model, List<Sentence> gold) {
    List<Sentence> words =
        gold.stream()
            .map(
                s ->
                    Sentence.of(s.column(Column.FORM))
                        .column(Column.MISC, s.column(Column.MISC))
                        .build())
            .toList();
    return new Pipeline(model, model.stages(), Request.DEFAULT, 1).annotate(words);
  }

  private static long right(Sentence gold, Sentence system) {
    return AttachmentScores.of(gold, system, Scorer.CONLL_2018).both();
  }

  private static String scores(Evaluation before, Evaluation after) {
    StringBuilder table = new StringBuilder(String.format("%-8s %7s %7s\n", "", "before", "after"));
    for (Measure measure : List.of(Measure.UPOS, Measure.UAS, Measure.LAS)) {
      table.append(row(measure.toString(), before.f1(measure), after.f1(measure)));
    }
    return table
        + row("SRL F1", before.semantic().labelled().f1(), after.semantic().labelled().f1());
  }

  private static String row(String name, double before, double after) {
    return String.format(Locale.ROOT, "%-8s %7.1f %7.1f\n", name, before, after);
  }
}
