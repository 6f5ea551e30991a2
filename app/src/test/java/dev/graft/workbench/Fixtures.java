package dev.graft.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.job.Learning;
import dev.graft.pipeline.Model;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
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

  static Options options(int batch, int heldOut) {
    return new Options(batch, heldOut, 100, null, Training.DEFAULT);
  }

  static Input pool() {
    return Input.of("pool.conllu", Corpus.toString(GOLD, Format.CONLLU));
  }

  /** Sentences whose tokens do not depend on the model. */
  static Input tokens(String... lines) {
    return Input.of("lines.txt", String.join("\n", lines)).withFormat(Format.TOKENS);
  }

  static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + 40_000_000_000L;
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime()).as("time waited").isLessThan(deadline);
      LockSupport.parkNanos(20_000_000);
    }
  }
}
