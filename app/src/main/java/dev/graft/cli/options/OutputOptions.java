package dev.graft.cli.options;

import dev.graft.error.UsageException;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.format.SentenceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where and how a command writes sentences. */
public final class OutputOptions {
  /** Names that other programs would open as something else than sentences. */
  private static final Pattern FOREIGN =
      Pattern.compile(
          "(?is).*\\.(csv|tsv|xlsx?|ods|docx?|odt|rtf|pdf|html?|xml|ya?ml|png|jpe?g|parquet|db|zip|bz2|xz|zst|graft)(\\.gz)?");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Output file, gzipped if it ends in .gz. Default: standard output.")
  private @Nullable Path file;

  @Option(
      names = "--to",
      paramLabel = "FORMAT",
      description =
          "Output format: conllu, conllu-strict, conllu-roles, conllup, up1, conllx, conll08, conll09,"
              + " jsonl, pretty, svg, text, lines or tokens. Default: by the output's name, else the input's.")
  private @Nullable String format;

  /** The format that --to or the output's name asks for, if either does. */
  public @Nullable Format requested() {
    if (format != null) {
      return Format.named(format);
    }
    if (file != null && FOREIGN.matcher(file.toString()).matches()) {
      throw new UsageException(
          "no format of sentences is written under the name "
              + file
              + "; end it in .conllu or .jsonl, or name the format with --to");
    }
    return file == null ? null : Format.ofFile(file.toString());
  }

  /** The format in which to write annotation of an input in the given format. */
  public Format format(Format input) {
    Format requested = requested();
    if (format != null && requested != null) {
      return requested;
    }
    Format own = input.isRawText() ? Format.CONLLU : input;
    // A name ending in .txt is no reason to throw the annotation away.
    if (requested == null || requested.isRawText()) {
      return own;
    }
    return own.suits(String.valueOf(file)) ? own : requested;
  }

  /**
   * Opens the output in the format that {@link #format} chooses.
   *
   * @param otherInputs the command's other input files, such as its model; nulls are skipped
   */
  public SentenceWriter writer(Format input, List<Input> inputs, @Nullable Path... otherInputs) {
    return new SentenceWriter(format(input), open(inputs, otherInputs));
  }

  public Output open(List<Input> inputs, @Nullable Path... otherInputs) {
    Overwrites.refuseModel(file);
    return open(file, inputs, otherInputs);
  }

  public @Nullable Path file() {
    return file;
  }

  /** Opens any output, such as a model, unless it is an input. Null or "-" is standard output. */
  public static Output open(
      @Nullable Path file, List<Input> inputs, @Nullable Path... otherInputs) {
    Path named = file == null || InputOptions.isDash(file) ? null : file;
    // Where these names exist, they show the files that the shell has redirected.
    Path target = named == null ? Path.of("/dev/stdout") : named;
    if (Files.isRegularFile(target)) {
      for (Input input : inputs) {
        Path path = input.path();
        refuseSame(target, path == null ? Path.of("/dev/stdin") : path, input.name());
      }
      for (Path other : otherInputs) {
        if (other != null) {
          refuseSame(target, other, other.toString());
        }
      }
    }
    return named == null ? Output.standardOutput() : Output.to(named);
  }

  private static void refuseSame(Path output, Path input, String name) {
    boolean same;
    try {
      same = Files.isSameFile(output, input);
    } catch (IOException e) {
      // An input that cannot be found is reported when it is read.
      same = false;
    }
    if (same) {
      throw new UsageException(
          "the output would replace an input (" + name + "); choose another name");
    }
  }
}
