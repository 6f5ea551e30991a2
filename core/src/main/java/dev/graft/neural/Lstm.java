package dev.graft.neural;

import dev.graft.math.Kernels;
import dev.graft.math.Panels;
import dev.graft.store.SectionReader;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One direction of a long short-term memory layer whose forget gate is one minus its input gate,
 * which saves a quarter of the work (Greff et al. 2017). The order is input, output, candidate.
 */
record Lstm(Dense input, Matrix recurrent) implements Layer {
  private static final Kernels KERNELS = Kernels.get();
  private static final int GATES = 3;

  public static Lstm random(int inputs, int units, SplittableRandom random) {
    Dense input = Dense.random(inputs, GATES * units, random);
    // Slow forgetting lets gradients reach far back from the start.
    Arrays.fill(input.bias().packed, 0, units, -1);
    return new Lstm(input, Matrix.glorot(units, GATES * units, random));
  }

  public int units() {
    return recurrent.rows();
  }

  @Override
  public List<Matrix> matrices() {
    return List.of(input.weights(), input.bias(), recurrent);
  }

  public Lstm copy() {
    return new Lstm(input.copy(), recurrent.copy());
  }

  public static Lstm read(SectionReader in, int inputs) {
    Dense input = Dense.read(in, inputs);
    in.require(input.outputs() % GATES == 0, "an LSTM does not have three gates");
    int gates = input.outputs();
    return new Lstm(input, Matrix.read(in, Matrix.Use.PRODUCT, gates / GATES, gates));
  }

  /**
   * One thread's pass over a batch, as one half of a bidirectional layer: rows of its output have
   * the forward states and then the backward ones.
   */
  public static final class Pass {
    private final Lstm lstm;
    private final int units;
    private final int direction;
    private final int half;
    private final Buffer gates;
    private final Buffer cells;

    private final Buffer cellGradients = new Buffer();
    private final Buffer previousStates = new Buffer();

    /** Passes that will not go backward may share their buffers, which keeps them in cache. */
    public Pass(Lstm lstm, boolean reversed, Buffer gates, Buffer cells) {
      this.lstm = lstm;
      this.gates = gates;
      this.cells = cells;
      units = lstm.units();
      direction = reversed ? -1 : 1;
      half = reversed ? units : 0;
    }

    public void forward(Steps steps, float[] x, float[] states) {
      float[] g = lstm.input.forward(steps.rows(), x, gates);
      float[] c = cells.room(steps.rows() * units);
      for (int i = 0; i < steps.count(); i++) {
        int step = direction > 0 ? i : steps.count() - 1 - i;
        int first = steps.row(0, step);
        int carried = Math.min(steps.active(step), steps.active(step - direction));
        int previous = carried > 0 ? steps.row(0, step - direction) : 0;
        KERNELS.multiply(
            carried,
            states,
            previous * 2 * units + half,
            2 * units,
            1,
            lstm.recurrent.panels,
            g,
            first * GATES * units,
            GATES * units);
        for (int s = 0; s < steps.active(step); s++) {
          cell(g, c, states, first + s, s < carried ? previous + s : -1);
        }
      }
    }

    private void cell(float[] g, float[] c, float[] states, int row, int previous) {
      int in = row * GATES * units;
      int candidate = in + 2 * units;
      int state = row * 2 * units + half;
      KERNELS.sigmoid(g, in, 2 * units);
      KERNELS.tanh(g, candidate, g, candidate, units);
      if (previous >= 0) {
        System.arraycopy(c, previous * units, c, row * units, units);
        KERNELS.interpolate(g, in, g, candidate, c, row * units, units);
      } else {
        KERNELS.product(g, in, g, candidate, c, row * units, units);
      }
      // The cell is a running mean of values between -1 and 1, so it needs no squashing.
      KERNELS.product(g, in + units, c, row * units, states, state, units);
    }

    /** Back-propagates through time as far as the gates, using up its half of {@code dStates}. */
    void backward(Steps steps, float[] states, float[] dStates, Gradients gradients) {
      int rows = steps.rows();
      float[] g = gates.values();
      float[] before = previousStates.zeros(rows * units);
      cellGradients.zeros(rows * units);
      Panels transposed = gradients.parameter(lstm.recurrent).transposed;
      for (int i = 0; i < steps.count(); i++) {
        int step = direction > 0 ? steps.count() - 1 - i : i;
        int first = steps.row(0, step);
        int carried = Math.min(steps.active(step), steps.active(step - direction));
        int previous = carried > 0 ? steps.row(0, step - direction) : 0;
        for (int s = 0; s < steps.active(step); s++) {
          cellBackward(dStates, first + s, s < carried ? previous + s : -1);
        }
        for (int s = 0; s < carried; s++) {
          System.arraycopy(
              states, (previous + s) * 2 * units + half, before, (first + s) * units, units);
        }
        KERNELS.multiply(
            carried,
            g,
            first * GATES * units,
            GATES * units,
            1,
            transposed,
            dStates,
            previous * 2 * units + half,
            2 * units);
      }
    }

    /** After {@link #backward}, adds the gradient of some rows of the input to {@code dx}. */
    void addInputGradient(int from, int to, float[] dx, Gradients gradients) {
      lstm.input.addInputGradient(from, to, gates.values(), dx, gradients);
    }

    /** Likewise, adds the gradients of the weights. */
    void addWeightGradients(int rows, float[] x, Gradients gradients) {
      gradients.addProduct(lstm.recurrent, rows, previousStates.values(), gates.values());
      lstm.input.backward(rows, x, gates.values(), gradients);
    }

    /** Replaces a row's gates by the gradients of their inputs. */
    private void cellBackward(float[] dStates, int row, int previous) {
      float[] g = gates.values();
      float[] c = cells.values();

      float[] dc = cellGradients.values();
      for (int u = 0; u < units; u++) {
        int at = row * GATES * units + u;
        float in = g[at];
        float out = g[at + units];
        float candidate = g[at + 2 * units];
        float dState = dStates[row * 2 * units + half + u];
        float dCell = dc[row * units + u] + dState * out;
        float old = 0;
        if (previous >= 0) {
          old = c[previous * units + u];
          dc[previous * units + u] = dCell * (1 - in);
        }
        g[at] = dCell * (candidate - old) * in * (1 - in);
        g[at + units] = dState * c[row * units + u] * out * (1 - out);
        g[at + 2 * units] = dCell * in * (1 - candidate * candidate);
      }
    }
  }
}
