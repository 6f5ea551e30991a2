package dev.graft.neural;

/** What a trunk gives its heads: a row for each word of a few sentences. */
public final class Vectors {
  public static final Vectors NONE = new Vectors(new Steps(new int[1]), new float[0]);

  private final Steps steps;
  private final float[] values;

  Vectors(Steps steps, float[] values) {
    this.steps = steps;
    this.values = values;
  }

  /** Where a word of one of the sentences is among the rows. */
  public int row(int sentence, int id) {
    return steps.row(sentence, id - 1);
  }

  public int rows() {
    return steps.rows();
  }

  /** The rows, which are valid until the trunk's next pass, and which no head may change. */
  public float[] values() {
    return values;
  }
}
