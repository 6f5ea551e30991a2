package dev.graft.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.AnnotateOptions;
import dev.graft.AnnotatedSentence;
import dev.graft.Data;
import dev.graft.ExtractOptions;
import dev.graft.Graft;
import dev.graft.LearnOptions;
import dev.graft.SelectOptions;
import dev.graft.error.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against the library, which the application's tests hold to the command line. */
class SparkTest {
  private static final Path TRAIN = Path.of("../examples/protocols/train.conllu");
  private static final Graft ENGLISH = Graft.english();
  private static final List<String> LINES = Data.files(TRAIN).render("lines").lines().toList();
  private static final String TEXT = "The court denied the motion. We left.\n\nThey didn't.";

  private static SparkSession spark;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder()
            .master("local[3]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.log.level", "ERROR")
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private static int run(Object... arguments) {
    return SparkMain.run(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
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

  private static Dataset<Row> table(String... texts) {
    List<Row> rows = new ArrayList<>();
    for (String text : texts) {
      rows.add(RowFactory.create("a b/" + rows.size(), text));
    }
    return spark.createDataFrame(rows, new StructType().add("id", "string").add("text", "string"));
  }

  /** Twenty files of one name, in as many folders. */
  private Path[] corpus() throws IOException {
    Path[] files = new Path[LINES.size() / 2];
    for (int i = 0; i < files.length; i++) {
      Path parent = Files.createDirectories(folder.resolve("in/%02d".formatted(i)));
      files[i] = Files.write(parent.resolve("a.txt"), LINES.subList(2 * i, 2 * i + 2));
    }
    return files;
  }

  @Test
  void runsAModelWithAnEncoder() throws IOException {
    Path encoder = Path.of("../encoder/target/originals");
    Graft model =
        Graft.train(
            Data.files(TRAIN),
            new LearnOptions().stages("parse").set("parse.epochs", 1).encoder(encoder));
    Path file = folder.resolve("model.graft");
    model.save(file);
    Path out = folder.resolve("out");
    assertThat(run("annotate", TRAIN, "-m", file, "--encoder", folder, "-o", out)).isEqualTo(1);
    assertThat(run("annotate", TRAIN, "-m", file, "--encoder", encoder, "-o", out)).isZero();
    assertThat(parts(out))
        .isEqualTo(
            Data.of(model.annotate(Data.files(TRAIN), new AnnotateOptions()))
                .render("conllu-roles"));
  }

  @Test
  void annotatesFilesAndListsTheBadOnes() throws IOException {
    List<Path> good = new ArrayList<>(List.of(corpus()));
    Path in = folder.resolve("in");
    String conllu = Files.readString(TRAIN).repeat(20);
    good.add(Files.writeString(folder.resolve("late.conllu"), conllu));
    Files.writeString(in.resolve("late.conllu"), conllu + "1\tcut\n");
    Files.writeString(in.resolve("latin.txt"), "A café.", StandardCharsets.ISO_8859_1);
    Files.write(in.resolve("short.txt.gz"), new byte[] {0x1f, (byte) 0x8b, 8});
    Path out = folder.resolve("out");

    assertThat(run("annotate", in, "--max-errors", 3, "-o", out)).isZero();
    Data data = Data.files(good.toArray(Path[]::new));
    assertThat(parts(out))
        .isEqualTo(Data.of(ENGLISH.annotate(data, new AnnotateOptions())).render("conllu"));
    assertThat(parts(out.resolve("_errors")))
        .hasLineCount(3)
        .contains("late.conllu:" + (conllu.lines().count() + 1), "latin.txt:1", "short.txt.gz");
    assertThat(run("annotate", in, "-o", out)).as("the folder exists").isEqualTo(2);
    assertThat(run("annotate", in.resolve("latin.txt"), "-o", folder.resolve("none"))).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/*.txt"})
  @DisabledOnOs(OS.WINDOWS)
  void everyInputIsInTheOutputOrListedAndThenTheJobFails(String pattern) throws IOException {
    Path in = Files.createDirectories(folder.resolve("in"));
    Files.writeString(in.resolve("_draft.txt"), "Drafts count.");
    Path secret = Files.writeString(in.resolve("hearing 10:30.txt"), "Colons count.");
    Files.setPosixFilePermissions(secret, PosixFilePermissions.fromString("rw-------"));
    Files.writeString(in.resolve(".hidden.txt"), "Not this.");
    Files.createFile(in.resolve("_SUCCESS"));
    Files.createSymbolicLink(in.resolve("gone.txt"), in.resolve("nowhere"));
    Path out = folder.resolve("out");
    assertThat(run("annotate", in + pattern, "--stages=tokenize", "--max-errors=1", "-o", out))
        .isOne();
    assertThat(parts(out)).contains("# text = Drafts count.", "# text = Colons count.");
    assertThat(parts(out.resolve("_errors"))).hasLineCount(2).contains(".hidden.txt", "gone.txt");
    assertThat(out.resolve("_SUCCESS")).doesNotExist();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(out)))
        .isEqualTo("rwx------");
  }

  @Test
  void readsDocumentsAsTheLibraryDoes() throws IOException {
    Path documents = Path.of("../app/src/test/resources/dev/graft/cli/documents");
    Path records = Files.writeString(folder.resolve("r.csv"), "key;body;year\nc1;We left.;2020\n");
    Path out = folder.resolve("out");
    assertThat(
            run(
                "annotate",
                documents,
                records,
                "--text-field=body",
                "--id-field=key",
                "--stages=tokenize",
                "-o",
                out))
        .isZero();
    Data data = Data.files(documents, records).withFields("body", "key");
    assertThat(parts(out))
        .contains("# newdoc id = c1", "# page = 2")
        .isEqualTo(
            Data.of(ENGLISH.annotate(data, new AnnotateOptions().stages("tokenize")))
                .render("conllu"));
  }

  @Test
  void aSentenceThatAStageRefusesGoesAlone() throws IOException {
    String tree = "1\tWe\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\tleft\t_\t_\t_\t_\t%d\troot\t_\t_\n\n";
    String good = tree.formatted(0).repeat(5);
    Path in = Files.writeString(folder.resolve("in.conllu"), good + tree.formatted(1) + good);
    Path out = folder.resolve("out");
    assertThat(run("annotate", in, "--keep", "--max-errors=1", "-o", out)).isZero();
    assertThat(Data.string(parts(out), "conllu").read()).hasSize(10);
    assertThat(parts(out.resolve("_errors"))).hasLineCount(1).contains("in.conllu:16", "cycle");
  }

  @Test
  void aSentenceWithAMalformedLineGoesAlone() throws IOException {
    String good = "1\tWe\t_\t_\t_\t_\t_\t_\t_\t_\n2\tleft\t_\t_\t_\t_\t_\t_\t_\t_\n";
    String bad = good.replace("We", "They");
    List<String> faulty =
        List.of(
            bad.replace("\t", " "),
            bad.replace("2\t", "7\t"),
            bad.replace("2\t", "x\t"),
            bad + "junk\nmore junk\n",
            bad.replace("left", "caf\u00e9"),
            bad.replaceFirst("_\t_\t_\t_\n", "head\t_\t_\t_\n"));
    Path in = Files.createDirectories(folder.resolve("in"));
    String all = good + "\n" + String.join("\n" + good + "\n", faulty);
    Files.writeString(in.resolve("a.conllu"), all, StandardCharsets.ISO_8859_1);
    String line = "{\"words\":[{\"form\":\"We\"},{\"form\":\"left\"}]}\n";
    Files.writeString(in.resolve("b.jsonl"), line + "{\"words\":\n" + line);
    Path out = folder.resolve("out");

    assertThat(run("annotate", in, "--stages=tag", "--max-errors=7", "-o", out)).isZero();
    assertThat(Data.string(parts(out), "conllu").read())
        .map(sentence -> sentence.text())
        .hasSize(8)
        .containsOnly("We left");
    assertThat(parts(out.resolve("_errors"))).hasLineCount(7).contains("a.conllu:4:", "b.jsonl:2:");
  }

  @Test
  void sharesALargeFileBetweenTasks() throws IOException {
    Path in = Files.createDirectories(folder.resolve("in"));
    Path[] good = {
      Files.writeString(in.resolve("a.conllu"), Files.readString(TRAIN).repeat(10)),
      Files.writeString(in.resolve("b.txt"), (String.join(" ", LINES) + "\n\n").repeat(100)),
      Files.writeString(folder.resolve("c.conllu"), Files.readString(TRAIN).repeat(10))
    };
    Files.writeString(in.resolve("c.conllu"), Files.readString(good[2]) + "1\tcut\n");
    Path out = folder.resolve("out");

    assertThat(
            run(
                "annotate",
                good[0],
                good[1],
                in.resolve("c.conllu"),
                "--stages=tokenize",
                "--to=jsonl",
                "-o",
                out))
        .isOne();
    AnnotateOptions options = new AnnotateOptions().stages("tokenize");
    assertThat(parts(out))
        .isEqualTo(Data.of(ENGLISH.annotate(Data.files(good), options)).render("jsonl"));
    assertThat(out.resolve("part-00004")).as("files in slices").exists();
    assertThat(parts(out.resolve("_errors"))).hasLineCount(1).contains("c.conllu");
  }

  @Test
  void extractsWhatTheCommandDoesEvenFromALongList() throws IOException {
    Path in = Files.createDirectories(folder.resolve("in"));
    String items =
        "You may not:\n\n"
            + "- sell the confidential information of any other customer;\n\n".repeat(2500);
    Path list = Files.writeString(in.resolve("list.txt"), items);
    Files.writeString(in.resolve("next.txt"), "Sell the car.");
    Path out = folder.resolve("out");

    assertThat(run("extract", in, "--negated", "-o", out)).isZero();
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    ENGLISH.extract(
        Data.files(list.getParent()), new ExtractOptions().negated(true), expected, "csv");
    assertThat(parts(out)).hasLineCount(2501).isEqualTo(expected.toString(StandardCharsets.UTF_8));
  }

  @Test
  void annotatesParquet() throws IOException {
    Path in = folder.resolve("in");
    Path out = folder.resolve("out");
    table(TEXT, null).write().parquet(in.toString());
    try (Stream<Path> files = Files.list(in)) {
      Files.copy(
          files.filter(file -> file.toString().endsWith(".parquet")).findFirst().orElseThrow(),
          in.resolve("_more.parquet"));
    }
    assertThat(run("annotate", in, "--id-column=id", "--to=parquet", "--max-errors=2", "-o", out))
        .isZero();
    assertThat(spark.read().parquet(out.toString()).collectAsList())
        .map(row -> row.getAs("document") + " " + row.getAs("id"))
        .containsExactly("a b/0 a_b:0-1-1", "a b/0 a_b:0-1-2", "a b/0 a_b:0-2-1");
    assertThat(parts(out.resolve("_errors")))
        .hasLineCount(2)
        .contains("a b/1\ta b/1: the text is null\n", "_more.parquet");
  }

  @Test
  void selectsWhatOneMachineWould() throws IOException {
    Data pool = Data.files(corpus());
    Path done = folder.resolve("done.conllu");
    Files.writeString(
        done,
        Data.of(ENGLISH.select(pool, SelectOptions.sentences(2)).sentences()).render("conllu"));
    Path out = folder.resolve("out");
    assertThat(run("select", folder.resolve("in"), "--words", 50, "--exclude", done, "-o", out))
        .isZero();
    SelectOptions options = SelectOptions.words(50).exclude(Data.files(done));
    assertThat(Files.readString(out.resolve("batch.conllu")))
        .isNotEmpty()
        .isEqualTo(
            Data.of(Graft.englishLarge().select(pool, options).sentences()).render("conllu"));
  }

  @Test
  void theTransformerAddsTreesAndRolesOrAnError() {
    List<Row> rows = new GraftAnnotator().transform(table(TEXT, null, "")).collectAsList();
    List<String> found = new ArrayList<>();
    for (Row sentence : rows.get(0).<Row>getList(2)) {
      sentence.<Row>getList(2).forEach(w -> found.add(w.get(1) + " " + w.get(6) + " " + w.get(8)));
      for (Row proposition : sentence.<Row>getList(3)) {
        proposition.<Row>getList(4).forEach(a -> found.add(a.get(0) + " " + a.get(3)));
      }
    }
    List<String> expected = new ArrayList<>();
    for (AnnotatedSentence sentence : ENGLISH.annotate(TEXT)) {
      sentence.words().forEach(w -> expected.add(w.form() + " " + w.head() + " " + w.start()));
      sentence
          .frames()
          .forEach(f -> f.arguments().forEach(a -> expected.add(a.role() + " " + a.text())));
    }
    assertThat(found).contains("ARG0 The court").isEqualTo(expected);
    assertThat(rows).map(row -> row.get(3)).containsExactly(null, "text: the text is null", null);
    assertThat(rows.get(2).getList(2)).isEmpty();
    assertThatThrownBy(() -> new GraftAnnotator().setErrorCol("id").transform(table(TEXT)))
        .isInstanceOf(UsageException.class);
  }

  @Test
  void aRowThatAStageRefusesSparesItsBatch() {
    String tree = "1\tWe\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\tleft\t_\t_\t_\t_\t%d\troot\t_\t_\n";
    Dataset<Row> rows = table(tree.formatted(0), tree.formatted(1), tree.formatted(0)).coalesce(1);
    assertThat(
            new GraftAnnotator()
                .setInputFormat("conllu")
                .setKeep(true)
                .transform(rows)
                .collectAsList())
        .map(row -> row.isNullAt(3))
        .containsExactly(true, false, true);
  }

  @Test
  void aSavedPipelineHoldsItsModel() throws IOException {
    Path model = folder.resolve("tagger.graft");
    Graft.train(Data.files(TRAIN), new LearnOptions().stages("tag")).save(model);
    GraftAnnotator annotator =
        new GraftAnnotator().setModel(model.toString()).setInputFormat("tokens").setIdCol("id");
    Dataset<Row> table = table("Add the buffer .");
    PipelineModel pipeline = new Pipeline().setStages(new PipelineStage[] {annotator}).fit(table);
    String saved = folder.resolve("pipeline").toString();
    pipeline.write().save(saved);
    Files.delete(model);

    List<Row> rows = PipelineModel.load(saved).transform(table).collectAsList();
    assertThat(rows).isEqualTo(pipeline.transform(table).collectAsList());
    Row word = rows.get(0).<Row>getList(2).get(0).<Row>getList(2).get(0);
    assertThat(word.<String>getAs("upos")).isEqualTo("VERB");
    assertThat(word.<Integer>getAs("head")).as("the model has no parser").isNull();
  }
}
