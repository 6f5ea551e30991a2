package dev.graft.math;

import java.util.Arrays;

/** The maximum spanning arborescence of a dense graph: Chu-Liu-Edmonds in Tarjan's O(n²) form. */
public final class SpanningTree {
  private SpanningTree() {}

  /**
   * The best tree over words 1 to n with root 0.
   *
   * @param scores finite; {@code scores[d - 1][h]} is the score of head h for word d
   * @param singleRoot whether exactly one word must depend on the root
   * @return the head of word d at {@code d - 1}
   */
  public static int[] best(double[][] scores, boolean singleRoot) {
    int n = scores.length;
    // Nodes past n are contracted cycles. For each node and each source word: the best score of an
    // arc into the node, and the word inside at which that arc ends.
    double[][] incoming = new double[2 * n + 1][];
    int[][] targets = new int[2 * n + 1][];
    double rootCost = singleRoot ? 1 + n * spread(scores) : 0;
    for (int d = 1; d <= n; d++) {
      incoming[d] = scores[d - 1].clone();
      incoming[d][0] -= rootCost;
    }
    int[] source = new int[2 * n + 1];
    int[] parent = new int[2 * n + 1];
    int[] top = new int[n + 1];
    Arrays.fill(source, -1);
    Arrays.setAll(top, word -> word);
    int nodes = n;
    for (int word = 1; word <= n; word++) {
      for (int node = word; ; node = nodes) {
        for (int h = 0; h <= n; h++) {
          if (top[h] != node
              && (source[node] < 0 || incoming[node][h] > incoming[node][source[node]])) {
            source[node] = h;
          }
        }
        int above = top[source[node]];
        while (above != node && source[above] >= 0) {
          above = top[source[above]];
        }
        if (above != node) {
          break;
        }
        nodes++;
        incoming[nodes] = new double[n + 1];
        targets[nodes] = new int[n + 1];
        Arrays.fill(incoming[nodes], Double.NEGATIVE_INFINITY);
        for (int member = node; parent[member] == 0; member = top[source[member]]) {
          parent[member] = nodes;
          for (int h = 0; h <= n; h++) {
            double gain = incoming[member][h] - incoming[member][source[member]];
            if (gain > incoming[nodes][h]) {
              incoming[nodes][h] = gain;
              targets[nodes][h] = member <= n ? member : targets[member][h];
            }
          }
        }
        for (int w = 1; w <= n; w++) {
          top[w] = parent[top[w]] == nodes ? nodes : top[w];
        }
      }
    }
    // Outermost first: the arc into a cycle replaces the arcs into every node that holds its end.
    int[] heads = new int[n];
    boolean[] replaced = new boolean[nodes + 1];
    for (int node = nodes; node >= 1; node--) {
      if (!replaced[node]) {
        int word = node <= n ? node : targets[node][source[node]];
        heads[word - 1] = source[node];
        for (int inner = word; inner != node; inner = parent[inner]) {
          replaced[inner] = true;
        }
      }
    }
    return heads;
  }

  private static double spread(double[][] scores) {
    double largest = 0;
    for (double[] row : scores) {
      for (double score : row) {
        largest = Math.max(largest, Math.abs(score));
      }
    }
    return 2 * largest;
  }
}
