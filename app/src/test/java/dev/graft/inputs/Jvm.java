package dev.graft.inputs;

import java.nio.file.Path;
import java.util.stream.Stream;

/** Starts a class in a process of its own, with a heap of 256 MB. */
final class Jvm {
  private Jvm() {}

  static ProcessBuilder of(Class<?> main, Object... arguments) {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-Xmx256m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName());
    return new ProcessBuilder(
        Stream.concat(java, Stream.of(arguments)).map(String::valueOf).toList());
  }
}
