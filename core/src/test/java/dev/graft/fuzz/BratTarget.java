package dev.graft.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.format.Input;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The annotation files of brat, beside one text. */
final class BratTarget implements Target {
  private static final String ANNOTATION =
      """
      T1\tParty 0 9\tThe court
      T2\tRuling 10 16\tdenied
      T3\tAct 17 20;25 31\tthe motion
      T4\tParty 34 37\tZoë
      T5\tAppeal 38 46\tappealed
      E1\tRuling:T2 ARG0:T1 ARG1:T3
      R1\tARG0 Arg1:T5 Arg2:T4
      A1\tNegation E1
      #1\tAnnotatorNotes T1\ta note
      """;

  private final Path file;

  BratTarget() {
    try {
      Path folder = Files.createTempDirectory("brat");
      file = folder.resolve("in.ann");
      Path text =
          Files.writeString(
              folder.resolve("in.txt"), "The court denied the old motion.\r\nZoë appealed.\n");
      Stream.of(folder, file, text).forEach(path -> path.toFile().deleteOnExit());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public List<byte[]> seeds() {
    return List.of(ANNOTATION.getBytes(UTF_8));
  }

  @Override
  public void run(byte[] input) {
    try {
      Uses.spans(Input.of(Files.write(file, input)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
