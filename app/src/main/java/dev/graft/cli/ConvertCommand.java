package dev.graft.cli;

import dev.graft.cli.job.Converting;
import dev.graft.cli.options.Content;
import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.OutputOptions;
import dev.graft.error.UsageException;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.SentenceReader;
import dev.graft.format.SentenceWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "convert",
    description = "Rewrite sentences in another format, or write the text of documents.")
final class ConvertCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description = "Tokenized sentences, or for --to text documents. Default: standard input.")
  private List<Path> files = new ArrayList<>();

  @Mixin private InputOptions inputOptions = new InputOptions();
  @Mixin private OutputOptions outputOptions = new OutputOptions();

  @Option(
      names = "--checked",
      description = "All of it was checked, so drop the '# unchecked' marks.")
  private boolean checked;

  @Override
  public Integer call() {
    Format target = outputOptions.requested();
    if (target == null) {
      throw new UsageException("name the format with --to, or by the extension of -o");
    }
    List<Input> inputs = inputOptions.inputs(files);
    if (target == Format.TEXT) {
      try (SentenceWriter writer = outputOptions.writer(target, Content.PREDICTIONS, inputs)) {
        Converting job = new Converting(writer, checked);
        inputs.forEach(input -> job.copyText(input, System.err::println));
        job.commit().ifPresent(lost -> System.err.println("graft: " + lost));
      }
      return 0;
    }
    try (SentenceReader first = inputs.get(0).open();
        SentenceWriter writer =
            outputOptions.writer(
                first.format() == Format.CONLLU_ROLES && target == Format.CONLLU
                    ? outputOptions.format(first.format())
                    : target,
                Content.PREDICTIONS,
                inputs)) {
      Converting job = new Converting(writer, checked);
      job.copy(first);
      for (Input input : inputs.subList(1, inputs.size())) {
        try (SentenceReader reader = input.open()) {
          job.copy(reader);
        }
      }
      job.commit().ifPresent(lost -> System.err.println("graft: " + lost));
    }
    return 0;
  }
}
