package dev.graft.experiment;

import dev.graft.learn.Progress;
import dev.graft.learn.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Learning curves: for each measure and series, the scores of several runs at each size. */
public record Curves(List<Point> points) {
  public static final Curves EMPTY = new Curves(List.of());

  /** The mean of some runs and their sample standard deviation, which is 0 for one run. */
  public record Summary(double mean, double deviation) {}

  public Curves {
    points = List.copyOf(points);
  }

  /**
   * These curves plus the points of the trials that they lack, in the trials' order.
   *
   * @param checkpoint is given the curves after each trial, on the calling thread
   */
  public Curves complete(
      List<Trial> trials, int threads, Progress progress, Consumer<Curves> checkpoint) {
    List<Trial> missing =
        trials.stream().filter(trial -> points.stream().noneMatch(trial::gave)).toList();
    if (missing.size() < trials.size()) {
      progress.note("resuming: " + missing.size() + " of " + trials.size() + " trials are left");
    }
    List<Point> all = new ArrayList<>(points);
    try (Workers workers = new Workers(threads)) {
      List<Supplier<List<Point>>> started = new ArrayList<>();
      for (int done = 0; done < missing.size(); done++) {
        // One thread runs a trial as it starts it, so it must not start the next before saving.
        while (started.size() < Math.min(missing.size(), done + 1 + 8L * (threads - 1))) {
          started.add(workers.start(missing.get(started.size()).work()));
        }
        all.addAll(started.get(done).get());
        checkpoint.accept(new Curves(all));
        progress.step("trials", done + 1, missing.size());
      }
    }
    return new Curves(all);
  }

  public List<String> measures() {
    return points.stream().map(Point::measure).distinct().toList();
  }

  public List<String> series() {
    return points.stream().map(Point::series).distinct().toList();
  }

  /** The sizes, ascending. */
  public List<Integer> sizes() {
    return points.stream().map(Point::size).distinct().sorted().toList();
  }

  /** The runs at one place, or null if there are none. */
  public @Nullable Summary summary(String measure, String series, int size) {
    double[] scores =
        points.stream()
            .filter(
                p -> p.measure().equals(measure) && p.series().equals(series) && p.size() == size)
            .mapToDouble(Point::score)
            .toArray();
    if (scores.length == 0) {
      return null;
    }
    double mean = Arrays.stream(scores).sum() / scores.length;
    double squares = Arrays.stream(scores).map(score -> (score - mean) * (score - mean)).sum();
    return new Summary(mean, Math.sqrt(squares / Math.max(1, scores.length - 1)));
  }
}
