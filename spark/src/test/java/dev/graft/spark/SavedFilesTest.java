package dev.graft.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.AnnotateOptions;
import dev.graft.Data;
import dev.graft.Graft;
import dev.graft.LearnOptions;
import dev.graft.inputs.table.BadModels;
import dev.graft.inputs.table.Row;
import dev.graft.inputs.table.Sample;
import dev.graft.inputs.table.SavedFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The table of users' files, all in one job: each is annotated as the clean one, or listed. */
class SavedFilesTest {
  @TempDir static Path folder;
  private static SparkSession spark;
  private static Graft tiny;
  private static Path model;

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.log.level", "ERROR")
            .getOrCreate();
    tiny =
        Graft.train(
            Data.string(Sample.COLUMNS, "conllu"), new LearnOptions().set("parse.epochs", 1));
    model = folder.resolve("tiny.graft");
    tiny.save(model);
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private static int run(Stream<?> arguments) {
    return SparkMain.run(arguments.map(Object::toString).toArray(String[]::new));
  }

  private static String parts(Path output) throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.list(output)) {
      for (Path file : files.sorted().toList()) {
        all.append(file.getFileName().toString().startsWith("part-") ? Files.readString(file) : "");
      }
    }
    return all.toString();
  }

  @Test
  void eachFileIsReadAsTheCleanOneOrListedWithItsCause() throws IOException {
    List<Path> paths = new ArrayList<>();
    List<Path> clean = new ArrayList<>();
    List<SavedFile> refused = new ArrayList<>(Sample.misnamed());
    for (Sample sample : Sample.values()) {
      for (SavedFile file : sample.saved()) {
        if (file.isRefused()) {
          refused.add(file);
        } else {
          paths.add(file.saveIn(folder));
          clean.add(sample.clean().saveIn(folder));
        }
      }
    }
    for (SavedFile file : Sample.badTrees()) {
      paths.add(file.saveIn(folder));
      clean.add(Sample.CONLLU.clean().saveIn(folder));
    }
    Data expected = Data.files(clean.toArray(Path[]::new));
    String whole = Data.of(tiny.annotate(expected, new AnnotateOptions())).render("conllu");
    // Each copy has a folder of its own, which its id and path name.
    String place = "(?<=id = )in\\d+|(?<=meta::path = ).*";
    assertThat(parts(job(paths, "annotate", "--to=conllu")).replaceAll(place, ""))
        .isEqualTo(whole.replaceAll(place, ""));

    List<Path> bad = refused.stream().map(file -> file.saveIn(folder)).toList();
    List<Path> mixed = Stream.concat(Stream.of(paths.get(0)), bad.stream()).toList();
    for (Path output :
        List.of(
            job(mixed, "annotate", "--max-errors=9999"),
            job(mixed, "select", "--max-errors=9999", "--sentences=1"))) {
      List<String> errors = parts(output.resolve("_errors")).lines().toList();
      for (int i = 0; i < bad.size(); i++) {
        String path = bad.get(i).toString();
        List<String> own = errors.stream().filter(line -> line.contains(path)).toList();
        assertThat(own).as(refused.get(i).title()).isNotEmpty();
        refused.get(i).checkRefusal(own.get(0), path);
      }
    }
  }

  private static Path job(List<Path> files, String... call) throws IOException {
    Path output = Files.createTempDirectory(folder, "job").resolve("out");
    Stream<?> options = Stream.concat(Stream.of(call), Stream.of("-m", model, "-o", output));
    assertThat(run(Stream.concat(options, files.stream()))).isZero();
    return output;
  }

  @Test
  void awkwardInputIsAnnotatedRightly() throws IOException {
    for (Row row : Row.ALL_ROWS) {
      Path input = SavedFile.of(row.title(), "text", row.input()).saveIn(folder);
      Path output = input.resolveSibling("out");
      assertThat(
              run(
                  Stream.of(
                      "annotate",
                      input,
                      "--from",
                      row.from(),
                      "--to",
                      row.to(),
                      "--stages",
                      row.stages(),
                      "-o",
                      output)))
          .as(row.title())
          .isZero();
      row.verify(parts(output));
    }
  }

  @Test
  void eachBadModelHasItsOwnMessage() throws IOException {
    Path input = Sample.CONLLU.clean().saveIn(folder);
    PrintStream console = System.err;
    for (SavedFile file : BadModels.of(Files.readAllBytes(model))) {
      ByteArrayOutputStream err = new ByteArrayOutputStream();
      System.setErr(new PrintStream(err, true, StandardCharsets.UTF_8));
      try {
        Path bad = file.saveIn(folder);
        assertThat(run(Stream.of("annotate", input, "-m", bad, "-o", bad.resolveSibling("out"))))
            .isOne();
      } finally {
        System.setErr(console);
      }
      file.checkRefusal(err.toString(StandardCharsets.UTF_8), file.name());
    }
  }
}
