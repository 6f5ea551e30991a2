package dev.graft.bench.sweep;

import dev.graft.bench.drive.Cost;
import dev.graft.bench.drive.Inputs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Times every feature through every interface on inputs of every shape, and ranks the gaps. */
public final class Sweep {
  private final Inputs inputs;
  private final List<Job> jobs = new ArrayList<>();
  private final Map<Job, Cost> costs = new LinkedHashMap<>();

  /** The jobs in whose name each of the filters, a regular expression, is found. */
  public Sweep(Inputs inputs, List<String> filters) {
    this.inputs = inputs;
    for (Feature feature : Feature.all()) {
      for (Route route : feature.routes()) {
        feature.shapes().forEach(shape -> jobs.add(new Job(feature, route, shape)));
      }
    }
    // A workbench's pool is one file.
    jobs.removeIf(job -> job.route() == Route.WORKBENCH && job.shape() == Shape.FILES);
    // A Spark job takes seconds to start, which would drown the variants' smaller inputs.
    jobs.removeIf(
        job ->
            job.route() == Route.SPARK
                && job.feature().name().contains("-")
                && job.shape() != Shape.TENFOLD);
    for (String filter : filters) {
      jobs.removeIf(job -> !Pattern.compile(filter).matcher(job.toString()).find());
    }
  }

  public boolean isEmpty() {
    return jobs.isEmpty();
  }

  /** Prints each job's cost as it ends, then the gaps. Returns whether every job succeeded. */
  public boolean run() throws IOException, InterruptedException {
    long start = System.nanoTime();
    Samples samples = new Samples(inputs);
    System.out.println("| job | words | wall, s | CPU, s | peak, MiB |\n|---|--:|--:|--:|--:|");
    for (Route route : Route.values()) {
      List<Job> own = jobs.stream().filter(job -> job.route() == route).toList();
      if (!own.isEmpty()) {
        try (Runner runner = new Runner(route, inputs, samples)) {
          row("start " + route, 0, runner.start());
          for (Job job : own) {
            run(job, runner, samples.command(job.feature(), job.shape()));
          }
        }
      }
    }
    Gaps.print(costs);
    System.out.printf(
        Locale.ROOT,
        "%n%d jobs in %.0f s; %d failed%n",
        jobs.size(),
        Cost.secondsSince(start),
        jobs.size() - costs.size());
    return costs.size() == jobs.size();
  }

  private void run(Job job, Runner runner, List<String> command) throws InterruptedException {
    try {
      Cost cost = runner.run(command);
      costs.put(job, cost);
      row(job.toString(), job.words(), cost);
    } catch (IOException | IllegalStateException e) {
      System.out.println("| " + job + " | " + job.words() + " | failed | | |");
      System.err.println(e.getMessage());
      runner.close();
    }
  }

  private static void row(String name, int words, Cost cost) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %.2f | %.2f | %.0f |%n",
        name,
        words,
        cost.wall(),
        cost.cpu(),
        cost.peak());
  }
}
