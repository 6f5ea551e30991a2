package dev.graft.neural;

import dev.graft.learn.Setting;
import dev.graft.stage.NetworkRecipe;
import dev.graft.stage.Recipe;
import dev.graft.stage.Training;
import java.util.List;

/** The settings of one stage's networks, whose names start with {@code task}. */
public record NetworkSettings(
    String task, Setting epochs, Setting rate, Setting prior, Setting step, Setting width) {
  public static NetworkSettings of(String task) {
    return new NetworkSettings(
        task,
        new Setting(task + ".epochs", 0, 0, 10_000, "Passes over the data; 0 chooses by its size."),
        new Setting(
            task + ".rate", 1, 0.001, 100, "The learning rate, as a multiple of the usual one."),
        new Setting(
            task + ".prior",
            1,
            0,
            100,
            "In adaptation, the pull towards the source weights, as a multiple of the usual one."),
        new Setting(
            task + ".step",
            -1,
            -1,
            1,
            "In adaptation, the share of its way from the source that a weight keeps; -1 chooses."),
        new Setting(
            task + ".width", 1, 0.05, 4, "A new network's width, as a multiple of the usual one."));
  }

  public NetworkSettings reportedAs(String other) {
    return new NetworkSettings(other, epochs, rate, prior, step, width);
  }

  public List<Setting> all() {
    return List.of(epochs, rate, prior, step, width);
  }

  /** The recipe of one of the stage's networks in a run, at the width that the user has set. */
  public NetworkRecipe recipe(Recipe.Network network, Training training) {
    return training.recipe().of(network, training.settings().get(width));
  }
}
