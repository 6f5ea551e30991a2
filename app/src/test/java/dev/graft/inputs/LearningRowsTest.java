package dev.graft.inputs;

import static dev.graft.inputs.table.Sample.COLUMNS;
import static dev.graft.inputs.table.Sample.tabs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.Data;
import dev.graft.Graft;
import dev.graft.LearnOptions;
import dev.graft.SelectOptions;
import dev.graft.cli.Run;
import dev.graft.inputs.table.SavedFile;
import dev.graft.pipeline.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Awkward but sound input, as what is learnt, scored or excluded. */
class LearningRowsTest {
  private static final String ODD =
      tabs(
          """
          1 10~000 ten~thousand NUM CD _ 2 nummod _ _
          2 _ _ SYM SYM _ 0 root _ _
          3 # hash SYM HASH _ 2 dep _ _

          """);

  @TempDir static Path folder;
  private static Path model;

  @BeforeAll
  static void train() throws IOException {
    model = train(COLUMNS.repeat(3));
  }

  private static Path file(String content) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "in", ".conllu"), content);
  }

  private static Path train(String data) throws IOException {
    Path output = Files.createTempFile(folder, "model", ".graft");
    Run.of("train", file(data), "-o", output, "--threads=1", "--set=parse.epochs=2").succeeded();
    return output;
  }

  @Test
  void anEmptyFileTeachesNothing() throws IOException {
    Path empty = file("");
    Path output = folder.resolve("none.graft");
    Run.of("train", empty, "-o", output).failed(1, empty + ": ", "no sentences");
    Run.of("adapt", empty, "-m", model, "-o", output).failed(1, empty + ": ", "no sentences");
    Run.of("eval", empty, empty).failed(1, "no sentences");
    assertThat(output).doesNotExist();
    assertThatThrownBy(() -> Graft.train(Data.files(empty), new LearnOptions()))
        .hasMessageContaining("no sentences");
    assertThatThrownBy(() -> Graft.load(model).adapt(Data.files(empty), new LearnOptions()))
        .hasMessageContaining("no sentences");
  }

  @Test
  void oddWordsGoThroughTrainingAndTheModelFile() throws IOException {
    String bare = tabs("1 10~000 _ _ _ _ _ _ _ _\n2 _ _ _ _ _ _ _ _ _\n3 # _ _ _ _ _ _ _ _\n\n");
    assertThat(
            Run.of("annotate", file(bare), "-m", train(ODD.repeat(5)), "--stages=tag").succeeded())
        .contains("\t10 000\tten thousand\tNUM\t", "\t_\t_\tSYM\t", "\t#\thash\tSYM\tHASH\t");
  }

  @Test
  void aBlankIsNeverLearntAsALabel() throws IOException {
    String partial = tabs("1 Bob _ _ _ _ _ _ _ _\n2 left leave VERB VBD Tense=Past 0 root _ _\n\n");
    Path learnt = train(COLUMNS + partial.repeat(20));
    assertThat(Run.of("annotate", file(partial), "-m", learnt, "--stages=tag,parse").succeeded())
        .containsPattern("1\tBob\tBob\tPROPN\tNNP\tNumber=Sing\t\\d\t[a-z]+\t");
  }

  @Test
  void severalRootsAreRead() throws IOException {
    Path data = file(COLUMNS.repeat(10) + ODD.replace("2\tdep", "0\troot"));
    Path learnt = train(Files.readString(data));
    assertThat(Run.of("annotate", data, "-m", learnt, "--stages=parse").succeeded().split("\n\n"))
        .allSatisfy(sentence -> assertThat(sentence).containsOnlyOnce("\t0\t"));
  }

  @Test
  void anIdAloneDecidesNothing() throws Exception {
    String first = "# sent_id = 1\n" + ODD;
    String second = "# sent_id = 1\n" + COLUMNS.substring(COLUMNS.indexOf("# text = Bob"));
    Path pool = file(first + second);
    Path done = file(first);
    assertThat(
            Run.of("select", pool, "-m", model, "--sentences=2", "--no-filter", "--exclude", done)
                .succeeded())
        .contains("\tBob\t")
        .doesNotContain("10 000");
    SelectOptions options = SelectOptions.sentences(2).filter(false).exclude(Data.files(done));
    assertThat(Graft.load(model).select(Data.files(pool), options).sentences()).hasSize(1);
    try (Web web = new Web(Model.load(model), folder)) {
      SavedFile both = SavedFile.of("both", "both.conllu", first + second);
      assertThat(web.importFile(both).text()).contains("\tBob\t", "10 000");
      assertThat(web.pool(both).text()).contains("Bob", "10 000");
    }
  }

  @Test
  void anUnannotatedSentenceIsLeftOutOfRoles() throws IOException {
    String annotated = COLUMNS.substring(COLUMNS.indexOf("# text = Bob"));
    String silent = annotated.replaceAll("\t[^\t]+\t(ARG0|V)\n", "\t_\t\n");
    String unannotated = "# propbank = no-up\n" + silent;
    Path input = file(annotated);
    Path leftOut = train(COLUMNS + unannotated.repeat(20));
    Path counted = train(COLUMNS + silent.repeat(20));
    assertThat(Run.of("annotate", input, "-m", leftOut, "--stages=srl").succeeded())
        .contains("leave.01");
    assertThat(Run.of("annotate", input, "-m", counted, "--stages=srl").succeeded())
        .doesNotContain("leave.01");
    assertThat(semanticF1(COLUMNS + unannotated, COLUMNS + annotated)).isEqualTo(100);
    assertThat(semanticF1(COLUMNS + silent, COLUMNS + annotated)).isLessThan(100);
  }

  private static double semanticF1(String gold, String system) {
    return Graft.evaluate(Data.string(gold, "conllu"), Data.string(system, "conllu")).semanticF1();
  }

  @Test
  void twoSpellingsAreTheSameRoles() throws IOException {
    String shorter = COLUMNS.replace("\tARG", "\tA");
    assertThat(semanticF1(COLUMNS, shorter)).isEqualTo(100);
    Path trees = file(COLUMNS.replaceAll("(?m)(\t[^\t\n]+){2}$", ""));
    assertThat(
            Run.of("annotate", trees, "-m", train(shorter.repeat(3)), "--stages=srl").succeeded())
        .contains(":A0")
        .doesNotContain("ARG");
    assertThat(Run.of("check", file(shorter), "-m", model).succeeded())
        .containsPattern("new role labels +none");
  }

  @Test
  void anotherSchemeIsLearntAndItsNewLabelsCounted() throws IOException {
    Path target = file(COLUMNS.replace("nsubj", "SBJ").replace("\tobj", "\tOBJ").repeat(10));
    Path adapted = folder.resolve("adapted.graft");
    Run run = Run.of("adapt", target, "-m", model, "--stages=parse", "--no-score", "-o", adapted);
    run.succeeded();
    assertThat(run.err()).containsPattern("2 .*new|new.* 2");
    assertThat(Run.of("annotate", target, "-m", adapted, "--stages=parse").succeeded())
        .contains("\tSBJ\t");
  }

  @Test
  void evalNamesTheFirstDifference() throws IOException {
    Path gold = file(COLUMNS);
    Path system = file(COLUMNS.replace("\towes\t", "\towns\t"));
    String[] words = {system + ":19: ", gold + ":19", "'owns", "'owes"};
    Run.of("eval", gold, system).failed(1, words);
    assertThatThrownBy(() -> Graft.evaluate(Data.files(gold), Data.files(system)))
        .hasMessageContainingAll(words);
  }

  @Test
  void italianContractionsAreMultiwordTokens() throws IOException {
    String italian =
        tabs(
            "1 fine _ _ _ _ _ _ _ _\n2-3 della _ _ _ _ _ _ _ _\n2 di _ _ _ _ _ _ _ _\n3 la _ _ _ _ _ _ _ _\n4 vita _ _ _ _ _ _ _ _\n\n");
    assertThat(
            Run.withInput("fine della vita", "annotate", "-m", train(italian.repeat(5)))
                .succeeded())
        .contains("\n2-3\tdella\t", "\n2\tdi\t", "\n3\tla\t");
  }
}
