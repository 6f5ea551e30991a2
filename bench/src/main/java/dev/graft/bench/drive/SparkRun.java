package dev.graft.bench.drive;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Submits the annotate job to a Spark on this machine's loopback. */
public final class SparkRun {
  static final String JAR = Processes.inCheckout("spark/target/graft-spark-all.jar");
  private static final String HOME = Processes.inCheckout("spark/target/home");
  static final String LIBRARIES = HOME + "/jars/*";

  private static final List<String> OPENED =
      List.of("sun.nio.ch", "java.nio", "java.lang.invoke", "java.util");

  /** How many tasks must be over before an executor is killed. */
  private static final int TASKS_BEFORE_KILL = 3;

  private final Inputs inputs;
  private final Processes processes;

  public SparkRun(Inputs inputs) {
    this.inputs = inputs;
    processes = new Processes(inputs.work());
  }

  /** A JVM as Spark's own launcher would start it. */
  static List<String> java() {
    List<String> command =
        new ArrayList<>(List.of("env", "SPARK_HOME=" + HOME, "SPARK_SCALA_VERSION=2.13"));
    command.addAll(List.of("SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_HOSTNAME=localhost"));
    command.addAll(
        List.of(Processes.JAVA, "-Xmx1g", Processes.VECTORS, "-Dspark.ui.enabled=false"));
    OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    return command;
  }

  /** The whole process, with driver and executor on one core. */
  public Cost oneCore(List<Path> files) throws IOException, InterruptedException {
    return processes.time(1, submit("local[1]", files, inputs.fresh("spark")));
  }

  /** Runs two executor processes, kills one in mid-job, and returns the output as one file. */
  public Path killingAnExecutor(List<Path> files) throws IOException, InterruptedException {
    Path output = inputs.fresh("spark");
    Process driver = processes.start(2, submit("local-cluster[2,1,1024]", files, output));
    while (driver.isAlive() && logged("Finished task") < TASKS_BEFORE_KILL) {
      Thread.sleep(100);
    }
    driver
        .descendants()
        .filter(child -> child.info().commandLine().orElse("").contains("ExecutorBackend"))
        .findFirst()
        .ifPresent(ProcessHandle::destroyForcibly);
    if (driver.waitFor() != 0) {
      throw new IOException(processes.messages());
    }
    if (logged("Lost task") == 0) {
      throw new IOException("no running task was lost, so the run shows nothing");
    }
    Path joined = inputs.fresh("spark.conllu");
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
    return processes.messages().lines().filter(line -> line.contains(words)).count();
  }

  private static List<String> submit(String master, List<Path> files, Path output) {
    List<String> command = new ArrayList<>(java());
    command.addAll(List.of("-cp", LIBRARIES, "org.apache.spark.deploy.SparkSubmit"));
    command.addAll(List.of("--master", master));
    command.addAll(List.of("--conf", "spark.executor.extraJavaOptions=" + Processes.VECTORS));
    command.addAll(List.of(JAR, "annotate", "-o", output.toString()));
    return Processes.join(command, files.toArray());
  }
}
