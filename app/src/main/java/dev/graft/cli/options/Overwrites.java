package dev.graft.cli.options;

import dev.graft.error.UsageException;
import dev.graft.format.Input;
import dev.graft.format.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Opens every command's output. It never replaces an input, and without {@code --force}, only what
 * the command could make again.
 */
public final class Overwrites {
  @Option(names = "--force", description = "Replace the output file whatever it holds.")
  private boolean force;

  public Overwrites() {}

  Overwrites(boolean force) {
    this.force = force;
  }

  /**
   * Opens a file for some content; null or "-" is standard output.
   *
   * @param otherInputs the command's other input files, such as its model; nulls are skipped
   */
  public Output open(
      @Nullable Path file, Content content, List<Input> inputs, @Nullable Path... otherInputs) {
    if (file == null || InputOptions.isDash(file)) {
      return standardOutput(inputs, otherInputs);
    }
    List<Path> sources = sources(file, inputs, otherInputs);
    Content old = force || Output.isStream(file) ? Content.NOTHING : Content.of(file);
    if (mayReplace(content, old)) {
      return Output.to(file, sources);
    }
    UsageException refusal = refusal(file, old.toString(), advice(content, old, file));
    // Unmarked sentences may be this very call's earlier result, which only writing can show.
    if (content == Content.PREDICTIONS && old != Content.MODEL) {
      return Output.matching(file, refusal);
    }
    throw refusal;
  }

  /** Objects, unless it is forced, to replacing what a command found in its folder of results. */
  public void refuse(Path place, String holds) {
    if (!force) {
      throw refusal(place, holds, "");
    }
  }

  private static UsageException refusal(Path place, String holds, String advice) {
    return new UsageException(
        "%s holds %s; choose another name%s, or replace it with --force"
            .formatted(place, holds, advice));
  }

  private static boolean mayReplace(Content content, Content old) {
    List<Content> derived = List.of(Content.PREDICTIONS, Content.PICTURE);
    return old == Content.NOTHING
        || old == content
        || (derived.contains(content) && (derived.contains(old) || old == Content.BATCH));
  }

  private static String advice(Content content, Content old, Path file) {
    if (content == Content.BATCH && (old == Content.CORRECTIONS || old == Content.ANNOTATION)) {
      return " and add --exclude " + file;
    }
    return old == Content.MODEL ? " (a model to use goes after -m)" : "";
  }

  /** Standard output, unless the shell has redirected it to an input. */
  public static Output standardOutput(List<Input> inputs, @Nullable Path... otherInputs) {
    // Where these names exist, they show the files that the shell has redirected.
    sources(Path.of("/dev/stdout"), inputs, otherInputs);
    return Output.standardOutput();
  }

  /** The files that an output is made from, of which it must not be one. */
  public static List<Path> sources(Path output, List<Input> inputs, @Nullable Path... others) {
    List<Path> sources = new ArrayList<>();
    for (Input input : inputs) {
      Path path = input.path();
      sources.add(distinct(path == null ? Path.of("/dev/stdin") : path, output, input.name()));
    }
    for (Path other : others) {
      if (other != null) {
        sources.add(distinct(other, output, other.toString()));
      }
    }
    return sources;
  }

  private static Path distinct(Path input, Path output, String name) {
    boolean same;
    try {
      same = Files.isRegularFile(output) && Files.isSameFile(output, input);
    } catch (IOException e) {
      // An input that cannot be found is reported when it is read.
      same = false;
    }
    if (same) {
      throw new UsageException(
          "the output would replace an input (" + name + "); choose another name");
    }
    return input;
  }
}
