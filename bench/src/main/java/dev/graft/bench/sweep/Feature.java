package dev.graft.bench.sweep;

import static dev.graft.bench.sweep.Route.API;
import static dev.graft.bench.sweep.Route.CLI;
import static dev.graft.bench.sweep.Route.HTTP;
import static dev.graft.bench.sweep.Route.PYTHON;
import static dev.graft.bench.sweep.Route.SPARK;
import static dev.graft.bench.sweep.Route.WORKBENCH;

import dev.graft.format.Format;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A job to time.
 *
 * @param command its command line, in which a name in braces stands for one of the {@link Samples}
 * @param usual the words in its usual input
 */
record Feature(String name, String command, int usual, Set<Shape> shapes, Set<Route> routes) {
  private static final Set<Shape> ANY = EnumSet.allOf(Shape.class);
  private static final Set<Shape> ONE_FILE = EnumSet.range(Shape.SMALL, Shape.LONG);
  private static final Set<Shape> SIZES = EnumSet.range(Shape.SMALL, Shape.TENFOLD);

  /** For slow jobs, whose usual input is already as small as the small one. */
  private static final Set<Shape> LARGER = EnumSet.of(Shape.USUAL, Shape.TENFOLD);

  private static final int DOCUMENT = 10_000;
  private static final int PAGE = Shape.PAGE;
  private static final int BATCH = 1_000;

  static List<Feature> all() {
    List<Feature> all = new ArrayList<>();
    all.add(annotate("annotate", "{text}", DOCUMENT, ANY));
    all.add(annotate("annotate-tokenize", "{text} --stages=tokenize", DOCUMENT, ONE_FILE));
    all.add(annotate("annotate-tag", "{words} --stages=tag", DOCUMENT, ONE_FILE));
    all.add(annotate("annotate-parse", "{tagged} --stages=parse", DOCUMENT, ONE_FILE));
    all.add(annotate("annotate-srl", "{trees} --stages=srl", DOCUMENT, ONE_FILE));
    all.add(annotate("annotate-keep", "{partial} --keep", DOCUMENT, ONE_FILE));
    all.add(annotate("annotate-confidence", "{words} --confidence", DOCUMENT, ONE_FILE));
    all.add(annotate("annotate-large", "{text} --model=en-large", 2 * BATCH, ONE_FILE));
    all.add(of("annotate-xl", "annotate {text} --model=en-xl", PAGE, LARGER, CLI, API, PYTHON));
    for (String kind : DocumentFiles.KINDS) {
      all.add(of("read-" + kind, "annotate {" + kind + "}", DOCUMENT, SIZES, CLI, API, PYTHON));
    }
    all.add(of("extract", "extract {text}", DOCUMENT, ANY, CLI, API, PYTHON, HTTP, SPARK));
    String command = "extract {text} --model=en-large";
    all.add(of("extract-large", command, 2 * BATCH, ONE_FILE, CLI, API, PYTHON, HTTP));
    command = "search pattern{V-[obj]->X} {trees}";
    all.add(of("search", command, DOCUMENT, ANY, CLI, API, PYTHON, HTTP));
    command = "select {text} --words=1200 --model=en";
    all.add(of("select", command, DOCUMENT, ANY, CLI, API, PYTHON, WORKBENCH, SPARK));
    command = "select {text} --words=200 --model=en-large";
    all.add(of("select-large", command, 2 * BATCH, ONE_FILE, CLI, API, PYTHON, WORKBENCH));
    command = "adapt {trees} --model=en --no-score";
    all.add(of("adapt", command, BATCH, ONE_FILE, CLI, API, PYTHON, WORKBENCH));
    command = "adapt {roles} --model=en --stages=srl --no-score";
    all.add(of("adapt-srl", command, BATCH, ONE_FILE, CLI, API, PYTHON));
    command = "adapt {roles} --model=en";
    all.add(of("adapt-scored", command, BATCH, EnumSet.of(Shape.SMALL, Shape.USUAL), CLI));
    command = "adapt {trees} --model=en-large --no-score";
    all.add(of("adapt-large", command, PAGE, LARGER, CLI, API, PYTHON, WORKBENCH));
    command = "adapt {spans} --model=en-large --no-score";
    all.add(of("adapt-spans", command, PAGE, LARGER, CLI, API, PYTHON));
    all.add(of("adapt-raw", "adapt --raw={text} --model=en", BATCH, LARGER, CLI));
    for (String stage : List.of("tokenize", "tag", "parse", "srl")) {
      String data = stage.equals("srl") ? "{roles}" : "{trees}";
      all.add(
          of(
              "train-" + stage,
              "train " + data + " --stages=" + stage,
              BATCH,
              ONE_FILE,
              CLI,
              API,
              PYTHON));
    }
    for (String profile : List.of("accurate", "desr", "encoder")) {
      command = "train {trees} --stages=parse --profile=" + profile;
      // More epochs of the large networks would only repeat the same work.
      command += profile.equals("desr") ? "" : " --set=parse.epochs=5";
      all.add(of("train-" + profile, command, PAGE, LARGER, CLI));
    }
    all.add(of("distill", "distill {text} --model=en-large", PAGE, LARGER, CLI));
    all.add(of("combine", "combine {trees} {guess} {guess}", DOCUMENT, ONE_FILE, CLI));
    all.add(of("eval", "eval {trees} {guess}", DOCUMENT, ONE_FILE, CLI, API, PYTHON));
    all.add(of("eval-roles", "eval {roles} {roles}", DOCUMENT, ONE_FILE, CLI, API, PYTHON));
    for (Format format : EnumSet.complementOf(EnumSet.of(Format.SPANS, Format.BRAT))) {
      Set<Shape> shapes = format == Format.CONLLU ? ANY : ONE_FILE;
      all.add(
          of("convert-" + format, "convert {roles} --to=" + format, DOCUMENT, shapes, CLI, API));
    }
    all.add(of("check", "check {roles}", DOCUMENT, ANY, CLI));
    all.add(of("check-model", "check {trees} --model=en", DOCUMENT, SIZES, CLI));
    all.add(of("info", "info", 0, EnumSet.of(Shape.SMALL), CLI));
    String curve = "experiment adaptation {roles} --sizes=0,all --folds=2 --methods=prior";
    all.add(of("experiment-adaptation", curve, BATCH, SIZES, CLI));
    curve = "experiment active {trees} --test={page} --words=200 --seeds=1 --strategies=default";
    all.add(of("experiment-active", curve, 2 * BATCH, SIZES, CLI));
    return all;
  }

  private static Feature annotate(String name, String arguments, int usual, Set<Shape> shapes) {
    return of(name, "annotate " + arguments, usual, shapes, CLI, API, PYTHON, HTTP, SPARK);
  }

  private static Feature of(
      String name, String command, int usual, Set<Shape> shapes, Route... routes) {
    return new Feature(name, command, usual, shapes, Set.of(routes));
  }

  /** Whether it should need no more memory for more input. */
  boolean streams() {
    return command.matches("(annotate|extract|search|convert|check|combine) .*")
        && !command.endsWith("svg");
  }
}
