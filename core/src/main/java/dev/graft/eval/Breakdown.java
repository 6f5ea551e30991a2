package dev.graft.eval;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts by label. */
final class Breakdown {
  private final Map<String, Counts> counts = new HashMap<>();

  void add(String label, int correct, int system, int gold) {
    counts.merge(label, new Counts(correct, system, gold), Counts::plus);
  }

  /** The labels that are most frequent in the gold data come first. */
  Map<String, Counts> rows() {
    Comparator<Map.Entry<String, Counts>> order =
        Comparator.comparingLong(row -> -row.getValue().gold());
    Map<String, Counts> rows = new LinkedHashMap<>();
    counts.entrySet().stream()
        .sorted(order.thenComparing(Map.Entry.comparingByKey()))
        .forEachOrdered(row -> rows.put(row.getKey(), row.getValue()));
    return rows;
  }
}
