package dev.graft.bench.drive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a job took.
 *
 * @param wall seconds
 * @param cpu seconds of all threads, in user and kernel mode
 * @param peak the most resident memory, in MiB
 */
public record Cost(double wall, double cpu, double peak) {
  /** Work for another process. */
  public interface Job {
    void run() throws IOException, InterruptedException;
  }

  /** The cost of a job to a process that stays. Its peak includes what the process held before. */
  public static Cost of(Process process, Job job) throws IOException, InterruptedException {
    // This resets the kernel's high-water mark.
    for (ProcessHandle each : family(process)) {
      Files.writeString(Path.of("/proc/" + each.pid() + "/clear_refs"), "5");
    }
    double before = cpu(process);
    long start = System.nanoTime();
    job.run();
    return new Cost(secondsSince(start), cpu(process) - before, peak(process));
  }

  /** The cost so far of a process that was started at this {@link System#nanoTime}. */
  static Cost since(long start, Process process) throws IOException {
    return new Cost(secondsSince(start), cpu(process), peak(process));
  }

  public static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }

  /** Python's work is done by a child. */
  private static List<ProcessHandle> family(Process process) {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
  }

  private static double cpu(Process process) {
    return family(process).stream()
        .mapToDouble(each -> each.info().totalCpuDuration().orElseThrow().toMillis() / 1e3)
        .sum();
  }

  private static double peak(Process process) throws IOException {
    double peak = 0;
    for (ProcessHandle each : family(process)) {
      for (String line : Files.readAllLines(Path.of("/proc/" + each.pid() + "/status"))) {
        peak += line.startsWith("VmHWM") ? Long.parseLong(line.replaceAll("\\D", "")) / 1024.0 : 0;
      }
    }
    return peak;
  }
}
