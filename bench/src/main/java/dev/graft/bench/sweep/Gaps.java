package dev.graft.bench.sweep;

import dev.graft.bench.drive.Cost;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the jobs that cost more than others lead one to expect, and ranks them by that factor. It
 * goes by CPU time, which a busy machine disturbs least, except where it looks for idle cores.
 */
final class Gaps {
  private static final double MIN_FACTOR = 1.5;
  private static final double MIN_SECONDS = 0.5;
  private static final double MIN_MEBIBYTES = 100;

  /** What a user does not notice on a small input: a JVM's start and a model's loading. */
  private static final double INSTANT = 1;

  private record Gap(Job job, String measure, double found, double expected, String basis) {
    double factor() {
      return found / expected;
    }
  }

  private final Map<Job, Cost> costs;
  private final List<Gap> gaps = new ArrayList<>();

  private Gaps(Map<Job, Cost> costs) {
    this.costs = costs;
    costs.forEach(this::judge);
    gaps.sort(Comparator.comparingDouble(Gap::factor).reversed());
  }

  static void print(Map<Job, Cost> costs) {
    System.out.println("\n| gap | factor | measure | found | expected | from |");
    System.out.println("|---|--:|---|--:|--:|---|");
    for (Gap gap : new Gaps(costs).gaps) {
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f | %s | %.2f | %.2f | %s |%n",
          gap.job,
          gap.factor(),
          gap.measure,
          gap.found,
          gap.expected,
          gap.basis);
    }
  }

  private void judge(Job job, Cost cost) {
    Cost usual = costs.get(job.on(Shape.USUAL));
    if (job.shape() == Shape.SMALL) {
      time(job, "CPU, s", cost.cpu(), INSTANT, "a small job should be instant");
    } else if (job.shape() == Shape.TENFOLD) {
      growth(job, cost, usual);
      routes(job, cost);
    } else if (usual != null) {
      time(job, "CPU, s", cost.cpu(), usual.cpu(), "as many words in the usual shape");
      memory(job, cost, usual, "as many words in the usual shape");
    }
  }

  private void growth(Job job, Cost cost, @Nullable Cost usual) {
    if (usual != null) {
      time(job, "CPU, s", cost.cpu(), 10 * usual.cpu(), "ten times the usual input");
      if (job.feature().streams()) {
        memory(job, cost, usual, "the usual input, as the job streams");
      }
    }
  }

  private void routes(Job job, Cost cost) {
    Cost command = costs.get(job.through(Route.CLI));
    Cost library = costs.get(job.through(Route.API));
    if (command != null) {
      time(job, "CPU, s", cost.cpu(), command.cpu(), "the command line");
      if (cost.cpu() < MIN_FACTOR * command.cpu()) {
        time(job, "wall, s", cost.wall(), command.wall(), "the command line");
      }
    }
    Cost start = costs.get(job.on(Shape.SMALL));
    if (job.route() == Route.CLI && library != null && start != null) {
      time(job, "CPU, s", cost.cpu(), start.cpu() + library.cpu(), "a start and the warm library");
    }
  }

  private void time(Job job, String measure, double found, double expected, String basis) {
    add(new Gap(job, measure, found, Math.max(0.01, expected), basis), MIN_SECONDS);
  }

  /** Only a fresh process shows what one job needs. */
  private void memory(Job job, Cost found, Cost expected, String basis) {
    if (job.route() == Route.CLI) {
      add(new Gap(job, "peak, MiB", found.peak(), expected.peak(), basis), MIN_MEBIBYTES);
    }
  }

  private void add(Gap gap, double least) {
    if (gap.factor() >= MIN_FACTOR && gap.found - gap.expected >= least) {
      gaps.add(gap);
    }
  }
}
