package dev.graft.bench.drive;

import java.lang.reflect.Method;

/** The main class of {@link Worker#spark}. Only that JVM has Spark on its class path. */
public final class SparkCalls {
  private SparkCalls() {}

  public static void main(String[] args) throws Exception {
    Method main = Class.forName("dev.graft.spark.SparkMain").getMethod("main", String[].class);
    Worker.serve(command -> main.invoke(null, (Object) command));
  }
}
