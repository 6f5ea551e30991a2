package dev.graft.neural;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Spherical k-means (Dhillon and Modha 2001) around the points' mean. */
public final class KMeans {
  private static final int ROUNDS = 8;

  private KMeans() {}

  /**
   * A layer that scores a point for each cluster, the nearest highest.
   *
   * @param points one after another; they are centred in place
   */
  public static Dense fit(float[] points, int width, int clusters, SplittableRandom random) {
    int count = points.length / width;
    float[] mean = new float[width];
    for (int i = 0; i < points.length; i++) {
      mean[i % width] += points[i] / count;
    }
    for (int i = 0; i < points.length; i++) {
      points[i] -= mean[i % width];
    }
    Dense layer = Dense.zeros(width, clusters);
    float[] centroids = new float[width * clusters];
    float[] sums = new float[clusters * width];
    Buffer scores = new Buffer();
    for (int round = 0; round < ROUNDS; round++) {
      for (int cluster = 0; cluster < clusters; cluster++) {
        if (length(sums, cluster * width, width) == 0) {
          System.arraycopy(points, random.nextInt(count) * width, sums, cluster * width, width);
        }
        float length = Math.max(Float.MIN_NORMAL, length(sums, cluster * width, width));
        for (int i = 0; i < width; i++) {
          centroids[i * clusters + cluster] = sums[cluster * width + i] / length;
        }
      }
      layer.weights().pack(centroids);
      Arrays.fill(sums, 0);
      float[] all = layer.forward(count, points, scores);
      for (int point = 0; point < count; point++) {
        int nearest = takeNearest(all, point, clusters);
        for (int i = 0; i < width; i++) {
          sums[nearest * width + i] += points[point * width + i];
        }
      }
    }
    // The bias does the centring from now on.
    float[] offsets = layer.forward(1, mean, scores);
    for (int cluster = 0; cluster < clusters; cluster++) {
      layer.bias().packed[cluster] = -offsets[cluster];
    }
    return layer;
  }

  /**
   * The best cluster in a row of scores, which is struck out so that the next call gives the next.
   */
  public static int takeNearest(float[] scores, int row, int clusters) {
    int first = row * clusters;
    int best = first;
    float top = scores[first];
    for (int i = first + 1; i < first + clusters; i++) {
      if (scores[i] > top) {
        best = i;
        top = scores[i];
      }
    }
    scores[best] = Float.NEGATIVE_INFINITY;
    return best - first;
  }

  private static float length(float[] values, int from, int width) {
    double squares = 0;
    for (int i = from; i < from + width; i++) {
      squares += values[i] * values[i];
    }
    return (float) Math.sqrt(squares);
  }
}
