package dev.graft.bench.sweep;

import java.util.Locale;

/** An interface through which a job can be asked for. */
enum Route {
  CLI,
  API,
  PYTHON,
  HTTP,
  WORKBENCH,
  SPARK;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
