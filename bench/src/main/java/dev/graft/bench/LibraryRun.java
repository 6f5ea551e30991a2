package dev.graft.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.AnnotateOptions;
import dev.graft.Data;
import dev.graft.Graft;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The library from file to file, in a JVM of its own with default options, on one core. */
public final class LibraryRun {
  private LibraryRun() {}

  /** Seconds for the second of two passes. */
  static double seconds(boolean vectors, Path input, String stages)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("taskset", "-c", "0", Deployment.java()));
    if (vectors) {
      command.add("--add-modules=jdk.incubator.vector");
    }
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(LibraryRun.class.getName(), input.toString(), stages));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command + " failed");
    }
    return Double.parseDouble(printed);
  }

  public static void main(String[] args) throws IOException {
    Graft graft = Graft.load(Path.of("models/en/en.graft"));
    Path input = Path.of(args[0]);
    AnnotateOptions options = new AnnotateOptions().stages(args[1].split(",", -1));
    long start = 0;
    for (int pass = 0; pass < 2; pass++) {
      start = System.nanoTime();
      try (OutputStream out = Files.newOutputStream(input.resolveSibling("out"))) {
        graft.annotate(Data.files(input), options, out, "conllu");
      }
    }
    System.out.println((System.nanoTime() - start) / 1e9);
  }
}
