package dev.graft.cli.options;

import dev.graft.error.UsageException;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.SentenceWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where and how a command writes sentences. */
public final class OutputOptions {
  /** Names that other programs would open as something else than sentences. */
  private static final Pattern FOREIGN =
      Pattern.compile(
          "(?is).*\\.(csv|tsv|xlsx?|ods|docx?|odt|rtf|pdf|html?|xml|ya?ml|png|jpe?g|parquet|db|zip|bz2|xz|zst|graft)(\\.gz)?");

  @Mixin private Destination destination = new Destination();

  @Option(
      names = "--to",
      paramLabel = "FORMAT",
      description =
          "Output format: conllu, conllu-strict, conllu-roles, conllup, up1, conllx, conll08, conll09,"
              + " jsonl, pretty, svg, text, lines or tokens. Default: by the output's name, else the input's.")
  private @Nullable String format;

  public OutputOptions() {}

  /** As {@code --to} and the destination's options would set it. */
  public OutputOptions(Destination destination, @Nullable String format) {
    this.destination = destination;
    this.format = format;
  }

  /** The format that --to or the output's name asks for, if either does. */
  public @Nullable Format requested() {
    if (format != null) {
      return Format.named(format);
    }
    Path file = destination.file();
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
    return own.suits(String.valueOf(destination.file())) ? own : requested;
  }

  /** Opens the output for annotation, in the format that {@link #format} chooses. */
  public SentenceWriter writer(Format input, List<Input> inputs, @Nullable Path... otherInputs) {
    return writer(format(input), Content.PREDICTIONS, inputs, otherInputs);
  }

  /** Opens the output in this very format; the rest is as in {@link Overwrites#open}. */
  public SentenceWriter writer(
      Format chosen, Content content, List<Input> inputs, @Nullable Path... otherInputs) {
    Content written = chosen.isReadable() ? content : Content.PICTURE;
    return new SentenceWriter(chosen, destination.open(written, inputs, otherInputs));
  }

  public Destination destination() {
    return destination;
  }
}
