package dev.graft.parse.desr;

import dev.graft.learn.Setting;
import dev.graft.learn.Settings;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import java.util.List;

/**
 * A configuration of DeSR: a column of Table 2 in Attardi et al. (2011).
 *
 * @param punctuation whether the parser notices punctuation among a word's children
 * @param entities whether it notices time and place {@link Terms} among them
 * @param verbs whether it counts the verbs that it has read
 * @param iterations those of the MaxEnt classifier
 */
record Version(int number, boolean punctuation, boolean entities, boolean verbs, int iterations) {
  static final List<Version> TABLE_2 =
      List.of(
          new Version(2, true, false, true, 60),
          new Version(6, false, true, true, 60),
          new Version(8, true, true, false, 50));

  static final Setting PUNCTUATION = option("punctuation", "notice punctuation among children");
  static final Setting ENTITIES = option("entities", "notice time and place terms among children");
  static final Setting VERBS = option("verbs", "count earlier verbs");
  static final Setting ITERATIONS =
      new Setting(
          "parse.iterations",
          0,
          0,
          1000,
          "desr: MaxEnt iterations, of which 20 read the data once; 0 leaves each version its own.");

  private static Setting option(String name, String help) {
    return new Setting(
        "parse." + name,
        -1,
        -1,
        1,
        "desr: 1 to " + help + ", 0 not to; -1 leaves each version its own.");
  }

  /** This version, with the options that the user has set. */
  Version with(Settings settings) {
    return new Version(
        number,
        chosen(settings, PUNCTUATION, punctuation),
        chosen(settings, ENTITIES, entities),
        chosen(settings, VERBS, verbs),
        settings.getInt(ITERATIONS) > 0 ? settings.getInt(ITERATIONS) : iterations);
  }

  private static boolean chosen(Settings settings, Setting option, boolean own) {
    return settings.getInt(option) < 0 ? own : settings.getInt(option) > 0;
  }

  String describe() {
    return ("version " + number + ": ")
        + (punctuation ? "punctuation, " : "")
        + (entities ? "entities, " : "")
        + (verbs ? "verbs, " : "")
        + (iterations + " iterations");
  }

  void write(SectionWriter out) {
    out.writeInt(number);
    out.writeBoolean(punctuation);
    out.writeBoolean(entities);
    out.writeBoolean(verbs);
    out.writeInt(iterations);
  }

  static Version read(SectionReader in) {
    Version version =
        new Version(
            in.readInt(), in.readBoolean(), in.readBoolean(), in.readBoolean(), in.readInt());
    in.require(
        version.iterations > 0 && version.iterations <= ITERATIONS.max(),
        "a count of iterations is out of range");
    return version;
  }
}
