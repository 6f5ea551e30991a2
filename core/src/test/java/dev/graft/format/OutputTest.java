package dev.graft.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
  @TempDir Path folder;

  private static void write(Output target, String text) {
    try (Output output = target) {
      output.write(text);
      output.commit();
    }
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  @Test
  void withoutACommitTheOldFileStays() throws IOException {
    Path file = Files.writeString(folder.resolve("out"), "old");
    try (Output output = Output.to(file)) {
      output.write("new".repeat(100_000));
      output.flush();
    }
    assertThat(file).hasContent("old");
    assertThat(files()).containsExactly(file);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aKilledProcessWouldLeaveNothing() throws IOException {
    try (Output output = Output.to(folder.resolve("out"))) {
      output.write("new".repeat(100_000));
      assertThat(files()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1 << 20, 3_500_001})
  void aFileOfSeveralChunksArrivesWhole(int size) {
    byte[] bytes = new byte[size];
    new Random(1).nextBytes(bytes);
    Path file = folder.resolve("out");
    try (Output output = Output.to(file)) {
      output.write(bytes);
      output.commit();
    }
    assertThat(file).hasBinaryContent(bytes);
  }

  @Test
  void gzipsByName() throws IOException {
    Path file = folder.resolve("out.gz");
    write(Output.to(file), "è");
    try (GZIPInputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      assertThat(in.readAllBytes()).isEqualTo("è".getBytes(StandardCharsets.UTF_8));
    }
    assertThat(files()).containsExactly(file);
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void keepsLinksAndPermissions() throws IOException {
    Path real = folder.resolve("real");
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("real"));
    write(Output.to(link), "first");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
    write(Output.to(link), "second");
    assertThat(link).isSymbolicLink();
    assertThat(real).hasContent("second");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-------");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsAnError() {
    assertThatThrownBy(() -> write(Output.to(Path.of("/dev/full")), "text"))
        .hasMessageStartingWith("/dev/full: cannot write");
  }

  @Test
  void aClosedPipeIsAnError() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    PrintStream printer = new PrintStream(closed, false, StandardCharsets.UTF_8);
    assertThatThrownBy(() -> write(Output.to("pipe", printer), "text"))
        .hasMessageStartingWith("pipe: cannot write");
  }
}
