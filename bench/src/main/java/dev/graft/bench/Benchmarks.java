package dev.graft.bench;

import dev.graft.bench.drive.Inputs;
import dev.graft.bench.sweep.Sweep;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** What {@code bench/run} starts, in the root of the checkout. */
public final class Benchmarks {
  private Benchmarks() {}

  /** The arguments are the folder of the corpora, then those of {@code bench/run}. */
  public static void main(String[] args) throws Exception {
    List<String> words = List.of(args).subList(1, args.length);
    String first = words.isEmpty() ? "" : words.get(0);
    List<String> rest = words.stream().skip(1).toList();
    if (first.equals("kernels")) {
      org.openjdk.jmh.Main.main(rest.toArray(String[]::new));
      return;
    }
    Path data = Path.of(args[0]).toAbsolutePath();
    if (!Files.isDirectory(data)) {
      refuse("the corpora are not in " + data + "; set GRAFT_DATA");
    }
    Path work = Files.createDirectories(Path.of("bench/target/work").toAbsolutePath());
    // One benchmark's output may have the name of another's folder.
    FileUtils.cleanDirectory(work.toFile());
    Inputs inputs = new Inputs(data, work);
    if (first.equals("sweep")) {
      Sweep sweep = new Sweep(inputs, rest);
      if (sweep.isEmpty()) {
        refuse("no job matches " + rest);
      }
      System.exit(sweep.run() ? 0 : 1);
    } else if (first.equals("loop")) {
      new Loop(inputs, rest).run();
    } else if (first.equals("against") && rest.size() == 1) {
      new Against(inputs, Path.of(rest.get(0))).run();
    } else if (words.equals(List.of("spans"))) {
      SpanRounds.run(inputs);
    } else if (words.equals(List.of("workbench"))) {
      WorkbenchBenchmark.round(inputs);
    } else if (words.equals(List.of("workbench", "tenfold"))) {
      WorkbenchBenchmark.tenfold(inputs);
    } else if (words.equals(List.of("workbench", "facts"))) {
      WorkbenchBenchmark.facts(inputs);
    } else if (words.equals(List.of("workbench", "rounds"))) {
      WorkbenchBenchmark.rounds(inputs);
    } else if (first.equals("highlight")) {
      Highlighting.run(inputs, rest);
    } else if (!words.isEmpty() && SideBySide.GROUPS.containsAll(words)) {
      new SideBySide(inputs).run(words);
    } else if (!words.isEmpty() && Deployment.GROUPS.containsAll(words)) {
      new Deployment(inputs).run(words);
    } else {
      refuse("name the benchmarks to run");
    }
  }

  private static void refuse(String cause) {
    System.err.printf(
        """
        bench/run: %s
        usage: bench/run sweep [FILTER]...
               bench/run (%s)...
               bench/run (%s)...
               bench/run loop [FILTER]...
               bench/run against CHECKOUT
               bench/run spans
               bench/run workbench [tenfold | facts | rounds]
               bench/run highlight [MODEL [court | pasbio]]
               bench/run kernels [JMH OPTION]...
        """,
        cause, String.join(" | ", SideBySide.GROUPS), String.join(" | ", Deployment.GROUPS));
    System.exit(2);
  }
}
