package dev.graft.cli.options;

import dev.graft.error.UsageException;
import dev.graft.format.Format;
import dev.graft.format.Input;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a command reads its files. */
public final class InputOptions {
  @Option(
      names = "--from",
      paramLabel = "FORMAT",
      description =
          "Input format: text, lines, tokens, conllu, conllu-roles, conllup, up1, conllx, conll08, conll09,"
              + " conll09-predicted or jsonl. Default: by the file's name, then its first lines.")
  private @Nullable String format;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Input encoding, such as windows-1252. Default: UTF-8.")
  private String encoding = "UTF-8";

  /** The inputs for FILE...; "-", or no file at all, is standard input. */
  public List<Input> inputs(@Nullable List<Path> files) {
    if (files == null || files.isEmpty()) {
      // Only the launcher can see this, and without a word the command would seem to hang.
      if (Boolean.getBoolean("graft.keyboard")) {
        System.err.println("no FILE was named, so type the input here; Ctrl-D ends it");
      }
      return List.of(input(Path.of("-")));
    }
    List<Input> inputs = new ArrayList<>();
    int streams = 0;
    for (Path file : files) {
      streams += isDash(file) ? 1 : 0;
      inputs.add(input(file));
    }
    if (streams > 1) {
      throw new UsageException("standard input (-) can be read only once");
    }
    return inputs;
  }

  public Input input(Path file) {
    return sideInput(file).withFormat(format == null ? null : Format.named(format));
  }

  /** A file to which --from does not apply, such as --exclude beside a pool of raw text. */
  public Input sideInput(Path file) {
    return (isDash(file) ? Input.standardInput() : Input.of(file)).withCharset(charset());
  }

  public static boolean isDash(Path file) {
    return file.toString().equals("-");
  }

  Charset charset() {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "unknown encoding '" + encoding + "'; try UTF-8, ISO-8859-1 or windows-1252");
    }
  }
}
