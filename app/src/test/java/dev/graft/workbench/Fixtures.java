package dev.graft.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.active.Task;
import dev.graft.cli.Main;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.job.Learning;
import dev.graft.pipeline.Model;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import dev.graft.workbench.run.WorkbenchOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A small model of the example domain, and other sentences of it. */
final class Fixtures {
  static final Path EXAMPLES = Path.of("../examples/protocols");
  static final List<Sentence> GOLD = Corpus.read(EXAMPLES.resolve("test.conllu"));

  private static Model model;

  private Fixtures() {}

  static synchronized Model model() {
    if (model == null) {
      List<Sentence> data = Corpus.read(EXAMPLES.resolve("train.conllu"));
      model = Learning.train(data, List.of(), Set.of(), Training.DEFAULT);
    }
    return model;
  }

  static WorkbenchOptions options(int batch, int heldOut) {
    return new WorkbenchOptions(batch, heldOut, 100, Task.BOTH, Training.DEFAULT);
  }

  static Input pool() {
    return Input.of("pool.conllu", Corpus.toString(GOLD, Format.CONLLU));
  }

  /** Sentences whose tokens do not depend on the model. */
  static Input tokens(String... lines) {
    return Input.of("lines.txt", String.join("\n", lines)).withFormat(Format.TOKENS);
  }

  /** The real command, on the folder "work" and the small model, both in this folder. */
  static List<String> command(Path folder, int batch) {
    model().save(folder.resolve("model"));
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-Djava.io.tmpdir=" + folder,
        "-cp",
        System.getProperty("java.class.path"),
        Main.class.getName(),
        "workbench",
        folder.resolve("work").toString(),
        "--pool=" + EXAMPLES.resolve("test.conllu"),
        "--model=" + folder.resolve("model"),
        "--batch=" + batch,
        "--held-out=0",
        "--for=both",
        "--threads=1");
  }

  static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + 40_000_000_000L;
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime()).as("time waited").isLessThan(deadline);
      LockSupport.parkNanos(20_000_000);
    }
  }
}
