package dev.graft.parse.desr;

import dev.graft.error.UsageException;
import dev.graft.learn.Setting;
import dev.graft.parse.Parser;
import dev.graft.parse.ReversedParser;
import dev.graft.parse.Scheme;
import dev.graft.parse.combine.CombinedParser;
import dev.graft.parse.transition.TransitionParser;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;

/**
 * The desr profile, after Attardi et al. (2011): three {@link Version}s of a right-to-left SVM
 * parser that revises a left-to-right MaxEnt one, combined.
 */
public final class Desr {
  static final Setting VERSION =
      new Setting(
          "parse.version",
          0,
          0,
          8,
          "desr: 2, 6 or 8 trains that version alone; 0 combines the three.");
  public static final List<Setting> SETTINGS =
      List.of(VERSION, Version.PUNCTUATION, Version.ENTITIES, Version.VERBS, Version.ITERATIONS);

  /** Without a dev set, one sentence in this many is held out to calibrate the confidence. */
  private static final int SLICE = 50;

  private static final int MIN_SLICED = 10 * SLICE;

  private Desr() {}

  public static Parser train(List<Sentence> data, List<Sentence> dev, Training training) {
    List<Version> versions = versions(training.settings().get(VERSION));
    // This also finds a fault in the user's list before the long work.
    if (LinearTraining.terms(Terms.NONE, data, training).isEmpty()
        && versions.stream().anyMatch(version -> version.with(training.settings()).entities())) {
      training.progress().note("parse: the data marks no time or place terms; --terms gives some");
    }
    List<Sentence> rest = new ArrayList<>();
    List<Sentence> heldOut = new ArrayList<>(dev);
    boolean slice = dev.isEmpty() && data.size() >= MIN_SLICED;
    for (int i = 0; i < data.size(); i++) {
      (slice && i % SLICE == 0 ? heldOut : rest).add(data.get(i));
    }
    List<Parser> untrained = versions.stream().map(Desr::untrained).toList();
    if (versions.size() > 1) {
      return new CombinedParser(untrained).adapt(rest, heldOut, training);
    }
    // Alone, a version is the very parser that it is among the three.
    int member = Version.TABLE_2.indexOf(versions.get(0));
    return untrained.get(0).adapt(rest, heldOut, CombinedParser.seeded(training, member));
  }

  private static List<Version> versions(double number) {
    List<Version> chosen =
        Version.TABLE_2.stream().filter(one -> number == 0 || number == one.number()).toList();
    if (chosen.isEmpty()) {
      throw new UsageException(VERSION.name() + " must be 0, 2, 6 or 8");
    }
    return chosen;
  }

  private static Parser untrained(Version version) {
    return new ReversedParser(new TransitionParser(Scheme.EMPTY, Reviser.untrained(version)));
  }
}
