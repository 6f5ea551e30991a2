package dev.graft.neural;

import dev.graft.eval.Counts;
import dev.graft.stage.Dataset;
import dev.graft.stage.Stage;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.function.Function;

/**
 * One stage's part in the training of a shared trunk.
 *
 * @param objectives its heads
 * @param judge scores them as they stand on held-out sentences, for early stopping
 * @param stage makes the stage once they are trained, from the input that it will get
 */
public record Sharing(
    List<Objective> objectives,
    Function<List<Sentence>, Counts> judge,
    Function<Dataset, Stage> stage) {}
