package dev.graft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;

/** What a command did when it was run in this process. */
public record Run(int exit, String out, String err) {
  public static Run of(Object... arguments) {
    return withInput("", arguments);
  }

  public static Run withInput(String input, Object... arguments) {
    return withInput(new ByteArrayInputStream(input.getBytes(UTF_8)), arguments);
  }

  public static Run withInput(InputStream input, Object... arguments) {
    InputStream oldIn = System.in;
    PrintStream oldOut = System.out;
    PrintStream oldErr = System.err;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    try {
      System.setIn(input);
      System.setOut(new PrintStream(out, true, UTF_8));
      System.setErr(new PrintStream(err, true, UTF_8));
      int exit = Main.run(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
      return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    } finally {
      System.setIn(oldIn);
      System.setOut(oldOut);
      System.setErr(oldErr);
    }
  }

  /** The standard output of a command that must have succeeded. */
  public String succeeded() {
    assertThat(exit).as(err).isZero();
    return out;
  }

  public void failed(int expected, String... words) {
    assertThat(exit).as(err).isEqualTo(expected);
    assertThat(err).contains(words).doesNotContain("\tat ", "internal error");
  }
}
