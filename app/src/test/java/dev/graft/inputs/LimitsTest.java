package dev.graft.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.cli.Run;
import dev.graft.inputs.table.Editors;
import dev.graft.inputs.table.Sample;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input past each limit, most of it endless, in a process with a heap of 256 MB. */
class LimitsTest {
  private static final String BLANKS = "\t_".repeat(8);

  @Test
  void eachLimitRefusesInBoundedTimeAndMemory(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("log");
    Process process =
        Jvm.of(LimitsTest.class, folder)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(3, MINUTES)).as("ends in time").isTrue();
      assertThat(process.exitValue()).as(Files.readString(log)).isZero();
    } finally {
      process.destroyForcibly();
    }
  }

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    columns();
    json();
    learning(folder);
    byte[] member = Editors.gzip((" ".repeat(999) + "\n").repeat(4000).getBytes(UTF_8));
    Run.withInput(stream(Integer.MAX_VALUE, i -> member), "convert", "--from=conllu", "--to=jsonl")
        .failed(1, "expands more than 100 times");
  }

  private static void columns() {
    refuses("conllu", endless(i -> "a".repeat(9999)), "longer than 16000000 bytes");
    refuses(
        "conllu", endless(i -> "1" + "\ta".repeat(7_000_000) + "\n"), "more than 20020 columns");
    refuses("conllu", endless(i -> i + "\ta" + BLANKS + "\n"), "more than 20000 words");
    refuses("conllu", endless(i -> "#\n".repeat(999)), "more than 1000000 values");
    refuses("conllu", endless(i -> "0." + i + "\ta" + BLANKS + "\n"), "more than 1000000 values");
    refuses(
        "conllu",
        endless(i -> i + "\ta" + BLANKS + "\tp" + "\tA".repeat(5000) + "\n"),
        "more than 1000000 values");
    refuses(
        "conllu", endless(i -> i + "\ta" + BLANKS.repeat(2000) + "\n"), "more than 16000000 bytes");
    refuses(
        "conllu",
        text(20_000, i -> i + "\ta" + "\t_".repeat(7) + "\tRoleset=a.01\n"),
        "20000 predicates is past the limit");
  }

  private static void json() {
    refuses(
        "jsonl",
        text(1, i -> "{\"words\":[" + "{},".repeat(5_000_000)),
        "more than 1000000 keys and values");
    refuses("jsonl", text(1, i -> "{\"words\":" + "[".repeat(1_000_000)), "16 levels");
    refuses(
        "jsonl",
        text(1, i -> "{\"words\":[" + "{},".repeat(30_000) + "{}]}"),
        "more than 20000 words");
  }

  private static void learning(Path folder) throws IOException {
    Path model = folder.resolve("model");
    Run.withInput(
            text(2000, i -> "1\ta\t_\t_\t_\t_\t0\tr" + i + "\t_\t_\n\n"), "train", "-o", model)
        .failed(1, ":2001: ", "more than 1000 DEPREL labels");
    Path data = Sample.CONLLU.clean().saveIn(folder);
    Path frames =
        Files.write(folder.resolve("f.xml"), Editors.gzip(" ".repeat(17_000_000).getBytes(UTF_8)));
    Run.of("train", data, "--stages=srl", "--frames", frames, "-o", model)
        .failed(1, "16000000 bytes");
    Path terms = Files.writeString(folder.resolve("terms"), "a time\n".repeat(600_000));
    Run.of("train", data, "--stages=parse", "--profile=desr", "--terms", terms, "-o", model)
        .failed(1, "more than 1000000 words");

    // Without a line break or a full stop, raw text is cut and not refused.
    Run.of("train", data, "--set=parse.epochs=1", "-o", model).succeeded();
    Run run =
        Run.withInput(
            text(8000, i -> "Who owes pay "),
            "annotate",
            "-m",
            model,
            "--from=text",
            "-o",
            folder.resolve("out"));
    run.succeeded();
    assertThat(run.err()).contains("standard input:1: no sentence ends");
  }

  private static void refuses(String format, InputStream input, String cause) {
    Run.withInput(input, "convert", "--from", format, "--to=conllu")
        .failed(1, "standard input:", cause);
  }

  private static InputStream endless(IntFunction<String> piece) {
    return text(Integer.MAX_VALUE, piece);
  }

  private static InputStream text(int count, IntFunction<String> piece) {
    return stream(count, i -> piece.apply(i).getBytes(UTF_8));
  }

  /** Pieces numbered from 1, made as they are read. */
  private static InputStream stream(int count, IntFunction<byte[]> piece) {
    return new InputStream() {
      private InputStream current = InputStream.nullInputStream();
      private int number;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] target, int offset, int length) throws IOException {
        if (current.available() == 0 && number < count) {
          current = new ByteArrayInputStream(piece.apply(++number));
        }
        return current.read(target, offset, length);
      }
    };
  }
}
