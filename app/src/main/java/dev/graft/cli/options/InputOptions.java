package dev.graft.cli.options;

import dev.graft.error.UsageException;
import dev.graft.format.Fields;
import dev.graft.format.Folder;
import dev.graft.format.Input;
import dev.graft.format.Skipped;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** How a command reads its files. */
public final class InputOptions {
  @Option(
      names = "--from",
      paramLabel = "FORMAT",
      description =
          "Input format: text, pdf, docx, html, markdown, csv, records, lines, tokens, conllu, conllu-roles, conllup, up1, conllx, conll08, conll09,"
              + " conll09-predicted or jsonl. Default: by the file's name, then its first lines.")
  private @Nullable String format;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Input encoding, such as windows-1252. Default: UTF-8.")
  private String encoding = "UTF-8";

  @Option(
      names = "--text-field",
      paramLabel = "NAME",
      description = "The field or column that holds a record's text. Default: text.")
  private @Nullable String textField;

  @Option(
      names = "--id-field",
      paramLabel = "NAME",
      description = "The one that holds its id. Default: id, or else the record's number.")
  private @Nullable String idField;

  private final Skipped skipped = new Skipped();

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
      sideInputs(file).forEach(input -> inputs.add(input.from(format)));
    }
    if (streams > 1) {
      throw new UsageException("standard input (-) can be read only once");
    }
    return inputs;
  }

  public Input input(Path file) {
    return sideInput(file).from(format);
  }

  /** A file to which --from does not apply, such as --exclude beside a pool of raw text. */
  public Input sideInput(Path file) {
    return (isDash(file) ? Input.standardInput() : Input.of(file))
        .withCharset(charset())
        .withFields(new Fields(textField, idField));
  }

  /** The same for a file or a folder. */
  public List<Input> sideInputs(Path path) {
    return isDash(path)
        ? List.of(sideInput(path))
        : Folder.inputs(path, skipped).stream()
            .map(input -> input.withCharset(charset()).withFields(new Fields(textField, idField)))
            .toList();
  }

  /** Fails a command that is otherwise done, if it could not read some of a folder's files. */
  public static void checkSkipped(CommandSpec command) {
    if (command.userObject() instanceof InputOptions options) {
      options.skipped.check();
    }
    command.mixins().values().forEach(InputOptions::checkSkipped);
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
