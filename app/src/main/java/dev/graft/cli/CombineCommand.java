package dev.graft.cli;

import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.OutputOptions;
import dev.graft.error.UsageException;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Losses;
import dev.graft.format.SentenceReader;
import dev.graft.format.SentenceWriter;
import dev.graft.parse.combine.Combination;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "combine",
    description = "Combine several parses of one text into one tree a sentence.",
    customSynopsis = "graft combine [OPTIONS] FILE FILE...",
    footer = {
      "%nExample:",
      "  graft combine best.conllu second.conllu third.conllu -o combined.conllu"
    })
final class CombineCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      description = "Parses of the same tokens, best first: it breaks ties and gives the rest.")
  private List<Path> files = new ArrayList<>();

  @Mixin private InputOptions inputOptions = new InputOptions();
  @Mixin private OutputOptions outputOptions = new OutputOptions();

  @Option(
      names = "--method",
      paramLabel = "NAME",
      description =
          "spanning (the tree with the most votes) or linear (grown greedily from the root)."
              + " Default: spanning.")
  private String method = Combination.DEFAULT.toString();

  @Option(names = "--confidence", description = "Write each arc's share of the votes to MISC.")
  private boolean confidence;

  @Override
  public void run() {
    Combination combination = Combination.named(method);
    if (files.size() < 2) {
      throw new UsageException("name at least two files to combine");
    }
    List<Input> inputs = inputOptions.inputs(files);
    List<SentenceReader> readers = new ArrayList<>();
    try {
      inputs.forEach(input -> readers.add(input.open()));
      write(combination, inputs, readers);
    } finally {
      readers.forEach(SentenceReader::close);
    }
    if (files.size() == 2) {
      System.err.println("graft: the first of two files wins every tie; a third can outvote it");
    }
  }

  private void write(Combination combination, List<Input> inputs, List<SentenceReader> readers) {
    Format format = outputOptions.format(readers.get(0).format());
    Losses losses = new Losses(format);
    try (SentenceWriter writer = outputOptions.writer(readers.get(0).format(), inputs)) {
      for (long done = 0; ; done++) {
        List<Sentence> parses = next(inputs, readers, done);
        if (parses.isEmpty()) {
          break;
        }
        Sentence combined =
            Unchecked.predicted(
                parses.get(0), combination.combine(parses, confidence), List.of(StageKind.PARSE));
        losses.add(combined);
        writer.write(combined);
      }
      writer.commit();
    }
    String warning = losses.message();
    if (warning != null) {
      System.err.println("graft: " + warning);
    }
  }

  /** Each file's next sentence, or none when all have ended. */
  private static List<Sentence> next(List<Input> inputs, List<SentenceReader> readers, long done) {
    List<Sentence> parses = new ArrayList<>();
    String ended = null;
    for (int i = 0; i < readers.size(); i++) {
      Sentence parse = readers.get(i).read();
      if (parse != null) {
        parses.add(parse);
      } else if (ended == null) {
        ended = inputs.get(i).name();
      }
    }
    if (ended != null && !parses.isEmpty()) {
      throw parses
          .get(0)
          .error(0, "the sentences differ: " + ended + " has no sentence " + (done + 1));
    }
    return parses;
  }
}
