package dev.graft.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Submits the annotate job to a Spark on this machine's loopback. */
final class SparkRun {
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";
  private static final List<String> OPENED =
      List.of("sun.nio.ch", "java.nio", "java.lang.invoke", "java.util");

  /** How many tasks must be over before an executor is killed. */
  private static final int TASKS_BEFORE_KILL = 3;

  private final Path target = Path.of("spark/target").toAbsolutePath();
  private final Path output;
  private final Path log;

  SparkRun(Path work) {
    output = work.resolve("spark");
    log = work.resolve("spark.log");
  }

  /** Seconds for the whole process, with driver and executor on one core. */
  double oneCore(List<Path> files) throws IOException, InterruptedException {
    long start = System.nanoTime();
    await(submit(List.of("taskset", "-c", "0"), "local[1]", files));
    return (System.nanoTime() - start) / 1e9;
  }

  /** Runs two executor processes, kills one in mid-job, and returns the output as one file. */
  Path killingAnExecutor(List<Path> files) throws IOException, InterruptedException {
    Process driver = submit(List.of(), "local-cluster[2,1,1024]", files);
    while (driver.isAlive() && logged("Finished task") < TASKS_BEFORE_KILL) {
      Thread.sleep(100);
    }
    driver
        .descendants()
        .filter(child -> child.info().commandLine().orElse("").contains("ExecutorBackend"))
        .findFirst()
        .ifPresent(ProcessHandle::destroyForcibly);
    await(driver);
    if (logged("Lost task") == 0) {
      throw new IOException("no running task was lost, so the run shows nothing; see " + log);
    }
    Path joined = output.resolveSibling("spark.conllu");
    try (Stream<Path> parts = Files.list(output);
        OutputStream out = Files.newOutputStream(joined)) {
      for (Path part : parts.sorted().toList()) {
        if (part.getFileName().toString().startsWith("part-")) {
          Files.copy(part, out);
        }
      }
    }
    return joined;
  }

  private long logged(String words) throws IOException {
    return Files.readAllLines(log).stream().filter(line -> line.contains(words)).count();
  }

  private Process submit(List<String> prefix, String master, List<Path> files) throws IOException {
    FileUtils.deleteDirectory(output.toFile());
    List<String> command = new ArrayList<>(prefix);
    command.addAll(List.of(Deployment.java(), "-Xmx1g", VECTORS));
    OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.addAll(List.of("-cp", target + "/home/jars/*", "org.apache.spark.deploy.SparkSubmit"));
    command.addAll(List.of("--master", master, "--conf", "spark.ui.enabled=false"));
    command.addAll(List.of("--conf", "spark.executor.extraJavaOptions=" + VECTORS));
    command.addAll(List.of(target + "/graft-spark-all.jar", "annotate", "-o", output.toString()));
    files.forEach(file -> command.add(file.toString()));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME", target + "/home",
                "SPARK_SCALA_VERSION", "2.13",
                "SPARK_LOCAL_IP", "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME", "localhost"));
    return builder.start();
  }

  private void await(Process driver) throws IOException, InterruptedException {
    if (driver.waitFor() != 0) {
      throw new IOException("the job failed; see " + log);
    }
  }
}
