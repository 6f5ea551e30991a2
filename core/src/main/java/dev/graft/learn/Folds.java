package dev.graft.learn;

import java.util.ArrayList;
import java.util.List;

/** Folds that are runs of the data, so that a document is as new to the rest as a new text is. */
public final class Folds {
  private Folds() {}

  /** The index at which a fold starts; that of fold {@code folds} is the size. */
  public static int start(int fold, int folds, int size) {
    return (int) ((long) fold * size / folds);
  }

  public static <T> List<T> inside(List<T> data, int fold, int folds) {
    return data.subList(start(fold, folds, data.size()), start(fold + 1, folds, data.size()));
  }

  public static <T> List<T> outside(List<T> data, int fold, int folds) {
    List<T> rest = new ArrayList<>(data);
    inside(rest, fold, folds).clear();
    return rest;
  }
}
