package dev.graft.cli;

import static dev.graft.OwnEncoder.BRIEF;
import static dev.graft.OwnEncoder.FOLDER;
import static dev.graft.OwnEncoder.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.AnnotateOptions;
import dev.graft.Data;
import dev.graft.Graft;
import dev.graft.SelectOptions;
import dev.graft.encode.UserCache;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.pipeline.Bundled;
import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A model of the encoder profile, in every command that takes one. */
class EncoderTest {
  private static final Path TEST = Path.of("../examples/protocols/test.conllu");

  @TempDir Path folder;

  private static String run(Object... call) {
    return Run.of(
            Stream.concat(Stream.of(call), Stream.of("-m", MODEL, "--encoder", FOLDER)).toArray())
        .succeeded();
  }

  private static void learn(Object... call) {
    Stream<String> brief = BRIEF.entrySet().stream().map(setting -> "--set=" + setting);
    run(Stream.concat(Stream.of(call), brief).toArray());
  }

  private static double las(String system) {
    return Graft.evaluate(Data.files(TEST), Data.string(system, "conllu")).las();
  }

  @Test
  void annotatesAsTheLibraryDoesWhateverTheThreads() {
    Graft model = Graft.load(MODEL).withEncoder(FOLDER);
    String expected =
        Data.of(model.annotate(Data.files(TEST), new AnnotateOptions().confidence(true)))
            .render("conllu-roles");
    assertThat(run("annotate", TEST, "--confidence", "--threads", 3)).isEqualTo(expected);
    assertThat(las(expected)).isBetween(10.0, 99.0);
    assertThat(las(run("annotate", TEST, "--keep"))).isEqualTo(100);
    assertThat(Run.of("info", MODEL).succeeded()).contains("encoder: e5-small, hash ");
  }

  @Test
  void aWrongEncoderIsRefused() {
    Run.of("annotate", TEST, "-m", MODEL).failed(1, "needs the encoder e5-small", "--encoder");
    Run.of("serve", "-m", MODEL, "--port", 0).failed(1, "needs the encoder e5-small");
    Run.of("annotate", TEST, "-m", MODEL, "--encoder", folder).failed(1, "no model.onnx");
    Run.of("annotate", TEST, "--encoder", FOLDER).failed(2, "takes no --encoder");
    Run.of("train", TEST, "-o", folder.resolve("m"), "--profile", "fast", "--encoder", FOLDER)
        .failed(2, "--profile encoder");
  }

  @Test
  void adaptsAndKeepsItsEncoder() {
    Path adapted = folder.resolve("adapted.graft");
    learn("adapt", TEST, "-o", adapted, "--method", "prior");
    String after = Run.of("annotate", TEST, "-m", adapted, "--encoder", FOLDER).succeeded();
    assertThat(las(after)).isGreaterThan(las(run("annotate", TEST)));
  }

  @Test
  void aStudentOfTheEncoderProfileLearnsItsTeachersSpans() throws IOException {
    // The teacher's spans are their heads alone, which no tree implies.
    List<Sentence> lessons = new ArrayList<>();
    for (Sentence each : Corpus.read(TEST)) {
      String[] misc = each.column(Column.MISC);
      for (Proposition own : each.propositions()) {
        for (Proposition.Argument argument : own.arguments()) {
          int head = argument.word();
          misc[head - 1] = GivenSpans.with(misc[head - 1], own.predicate(), new Span(head, head));
        }
      }
      lessons.add(each.toBuilder().column(Column.MISC, misc).build());
    }
    Path gold = folder.resolve("gold.conllu");
    Corpus.write(lessons, Format.CONLLU, gold);
    Path teacher = folder.resolve("teacher.graft");
    Path student = folder.resolve("student.graft");
    String narrow = "--set=parse.width=0.15";
    Run.of("train", gold, "--encoder", FOLDER, narrow, "-o", teacher).succeeded();
    Run.of(
            "distill",
            TEST,
            "-m",
            teacher,
            "--encoder",
            FOLDER,
            "--profile=encoder",
            narrow,
            "-o",
            student)
        .succeeded();
    assertThat(Run.of("info", student).succeeded()).contains("all-MiniLM-L6-v2", "shared");
    assertThat(Run.of("annotate", TEST, "-m", student).succeeded()).contains("PredictedSpan=");
  }

  @Test
  void selectsTheSameFromItsCache() throws IOException {
    Path cache = UserCache.folder("vectors").orElseThrow();
    assertThat(cache.toAbsolutePath().toString()).as("not the user's own").contains("target");
    FileUtils.deleteDirectory(cache.toFile());
    String first = run("select", TEST, "--sentences", 4);
    long size = FileUtils.sizeOfDirectory(cache.toFile());
    assertThat(size).isPositive();
    assertThat(run("select", TEST, "--sentences", 4)).isEqualTo(first);
    assertThat(run("select", TEST, "--sentences", 4, "--strategy", "committee")).isNotEmpty();
    run("select", TEST, "--sentences", 4, "--strategy", "committee", "--committee", MODEL);
    assertThat(FileUtils.sizeOfDirectory(cache.toFile())).isEqualTo(size);

    Graft model = Graft.load(MODEL).withEncoder(FOLDER).withCache(folder);
    var batch = model.select(Data.files(TEST), SelectOptions.sentences(4));
    assertThat(Data.of(batch.sentences()).render("conllu-roles")).isEqualTo(first);
    assertThat(folder).isNotEmptyDirectory();
  }

  @Test
  void runsBothExperiments() {
    for (String stage : List.of("parse", "srl")) {
      Path methods = folder.resolve("methods-" + stage);
      learn(
          "experiment",
          "adaptation",
          TEST,
          "-o",
          methods,
          "--stage",
          stage,
          "--folds=2",
          "--sizes=0,4",
          "--methods=source-only,target-only,prior");
      assertThat(methods.resolve("scores.csv")).content().contains("target-only,4,2", "prior,4,2");
      Path active = folder.resolve("active-" + stage);
      learn(
          "experiment",
          "active",
          TEST,
          "-o",
          active,
          "--stage",
          stage,
          "--seeds=1",
          "--sentences=2,4",
          "--strategies=default");
      assertThat(active.resolve("scores.csv")).content().contains("default,4,1");
    }
  }

  @Test
  void withoutTheNativeLibrariesOnlyTheEncoderFails() throws Exception {
    assertThat(onAnotherPlatform("annotate", TEST)).isZero();
    assertThat(folder.resolve("classes"))
        .content()
        .contains("dev.graft.pipeline.Pipeline")
        .doesNotContain("onnx", "ai.djl", "protobuf");
    assertThat(onAnotherPlatform("annotate", TEST, "-m", MODEL)).isEqualTo(1);
    assertThat(folder.resolve("errors"))
        .content()
        .contains("cannot be loaded on", "riscv64", "the other profiles work")
        .doesNotContain("\tat ");
  }

  @Test
  void onlyNamingEnXlPermitsItsDownload() throws Exception {
    Path copy = folder.resolve("copy.graft");
    Graft.englishXl().save(copy);
    assertThat(withNoHubModels("annotate", TEST, "-m", "en-xl")).contains("HF_HUB_OFFLINE is set");
    assertThat(withNoHubModels("annotate", TEST, "-m", copy))
        .contains("run: graft download " + Bundled.XL_ENCODER);
    assertThat(withNoHubModels("info", "en-xl")).isEmpty();
  }

  /** The errors of a call that finds an empty cache, and may not connect. */
  private String withNoHubModels(Object... call) throws Exception {
    ProcessBuilder process = process("-Dfile.encoding=UTF-8", call);
    process.environment().put("HF_HUB_CACHE", folder.resolve("hub").toString());
    process.environment().put("HF_HUB_OFFLINE", "1");
    process.start().waitFor();
    return Files.readString(folder.resolve("errors"));
  }

  private int onAnotherPlatform(Object... call) throws Exception {
    return process("-Dos.arch=riscv64", call).start().waitFor();
  }

  private ProcessBuilder process(String option, Object... call) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                option,
                "-XX:TieredStopAtLevel=1",
                "-Xlog:class+load:file=" + folder.resolve("classes"),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    Stream.of(call).map(String::valueOf).forEach(command::add);
    return new ProcessBuilder(command)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(folder.resolve("errors").toFile());
  }
}
