package dev.graft.experiment;

import java.util.List;
import java.util.function.Supplier;

/**
 * A unit of an experiment's work, which need not be repeated after an interruption.
 *
 * @param size the size of one of its points, by which a finished trial is known
 */
public record Trial(String series, int size, int run, Supplier<List<Point>> work) {
  boolean gave(Point point) {
    return point.series().equals(series) && point.size() == size && point.run() == run;
  }
}
