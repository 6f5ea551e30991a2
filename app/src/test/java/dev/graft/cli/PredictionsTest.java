package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.Data;
import dev.graft.Graft;
import dev.graft.Scores;
import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What a model wrote passes neither for corrections nor for gold, and is spelt as scorers expect.
 */
class PredictionsTest {
  private static final Path GOLD = Path.of("../examples/protocols/test.conllu");
  private static final String TEXT = "The well-known court denied the motion. The clerk filed it.";

  @TempDir static Path folder;
  private static String predicted;

  @BeforeAll
  static void annotate() {
    predicted = Run.withInput(TEXT, "annotate").succeeded();
  }

  private static Path file(String content) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "", ""), content);
  }

  private static List<List<StageKind>> unchecked(String content) {
    return Corpus.read(Input.of("output", content)).stream().map(Unchecked::stages).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "conllu",
        "conllu-roles",
        "conllup",
        "up1",
        "conllx",
        "conll08",
        "conll09",
        "jsonl"
      })
  void adaptLearnsNothingFromAnnotatesOutput(String format) throws IOException {
    Path output = file(Run.withInput(TEXT, "annotate", "--to", format).succeeded());
    Run.of("adapt", output, "-o", folder.resolve("model")).failed(1, "# unchecked", "--checked");
    Run.of("eval", output, output).failed(1, "all 2 sentences", "--checked");
    Run.withInput(TEXT, "annotate", "--to", format, "-o", output).succeeded();
  }

  @Test
  void onlyWhatTheModelWroteIsMarked() {
    assertThat(unchecked(Run.of("annotate", GOLD, "--stages", "srl").succeeded()))
        .containsOnly(List.of(StageKind.SRL));
    assertThat(Run.of("annotate", GOLD, "--keep", "--stages", "parse").succeeded())
        .doesNotContain("# unchecked");
  }

  @Test
  void splittingATokenVouchesOnlyForTheTokens() throws IOException {
    String marked = Run.withInput("We cannot", "annotate", "--from", "tokens").succeeded();
    String split =
        marked.replace("\tcannot\t", "\tcan\t").strip()
            + "\n3\tnot\tnot\tPART\tRB\t_\t2\tadvmod\t_\t_\n";
    assertThat(unchecked(split))
        .containsExactly(List.of(StageKind.TAG, StageKind.PARSE, StageKind.SRL));
    assertThat(Run.of("check", file(split)).succeeded()).contains("the words have changed");
  }

  @Test
  void everyPartOfASplitSentenceStaysUnchecked() throws IOException {
    String one = "We left and they came but you stayed";
    String batch =
        Run.withInput(one, "select", "-m=en", "--from=tokens", "--sentences=1").succeeded();
    String marks = batch.substring(0, batch.indexOf("1\tWe")).replaceAll("# text.*\n", "");
    String own = "# sent_id = part\n";
    String checked = marks.replaceAll("# unchecked.*\n", "") + words("It was read");
    List<StageKind> all = List.of(StageKind.TAG, StageKind.PARSE, StageKind.SRL);
    String first = marks + words("We left");
    for (String rest :
        List.of(
            words("and they came but you stayed"),
            own + words("and they came") + own + words("but you stayed"),
            own + words("And they came , but you stayed"))) {
      List<List<StageKind>> stages = unchecked(first + rest + checked);
      assertThat(stages.subList(0, stages.size() - 1)).hasSizeGreaterThan(1).containsOnly(all);
      assertThat(stages).last().isEqualTo(List.of());
      Run.of("eval", file(first + rest), file(first + rest)).failed(1, "no gold");
    }
    assertThat(unchecked(first + words("Other data").repeat(20)).subList(4, 21))
        .containsOnly(List.of());
  }

  @Test
  void aPartThatWasMovedDownStaysUnchecked() {
    String whole = Run.withInput("We left and they came", "annotate", "--from=lines").succeeded();
    String first = whole.substring(0, whole.indexOf("1\tWe")) + words("We left");
    String id = "# sent_id = mine\n";
    String rest = id + words("and they came") + id + words("and they went");
    assertThat(unchecked(first + predicted + rest)).map(List::size).containsExactly(3, 4, 4, 3, 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"conllx", "conll08", "conll09"})
  void theOlderFormatsKeepTheMarkWithoutTheirFirstRow(String format) {
    String output = Run.withInput("Go", "annotate", "--to", format).succeeded();
    assertThat(output).containsOnlyOnce("Unchecked=");
    String[] rows = Run.withInput("Oh go", "annotate", "--to", format).succeeded().split("\n", -1);
    assertThat(unchecked(rows[1].replaceFirst("2", "1") + "\n").get(0))
        .contains(StageKind.TAG, StageKind.PARSE);
  }

  @Test
  void anEditedPartWithAnIdOfItsOwnStaysUnchecked() {
    String whole =
        Run.withInput("We left and they came but you stayed", "annotate", "--from=lines")
            .succeeded();
    String marks = whole.substring(0, whole.indexOf("1\tWe")).replaceAll("# text.*\n", "");
    String id = "# sent_id = mine\n";
    String checked = id + words("It was read by somebody");
    String parts = id + words("They came .") + id + words("But you stayed .");
    assertThat(unchecked(marks + words("We left .") + parts + checked.repeat(20)))
        .map(List::size)
        .startsWith(3, 3, 3, 0, 0);
    // A word that was only respelt or deleted leaves the next sentence as its reader vouched for
    // it.
    assertThat(unchecked(marks + words("We left and thay came you stayed") + checked))
        .map(List::size)
        .containsExactly(3, 0);
  }

  private static String words(String text) {
    StringBuilder lines = new StringBuilder();
    int id = 0;
    for (String form : text.split(" ", -1)) {
      id++;
      lines.append("%d\t%s\t_\tX\t_\t_\t%d\tdep\t_\t_\n".formatted(id, form, id - 1));
    }
    return lines + "\n";
  }

  @Test
  void conll09HoldsTheMarkAndShowsCorrections() throws IOException {
    String output = Run.withInput(TEXT, "annotate", "--to", "conll09").succeeded();
    Run.of("eval", file(output), file(output)).failed(1, "all 2 sentences", "--checked");
    assertThat(Run.of("convert", file(output), "--to", "conll09").succeeded()).isEqualTo(output);
    assertThat(Run.of("convert", file(output), "--to", "conll09", "--checked").succeeded())
        .doesNotContain("Unchecked");
    assertThat(unchecked(output.replaceFirst("\tDT\t", "\tPDT\t").replaceFirst("\tA0", "\tA2")))
        .containsExactly(List.of(StageKind.TOKENIZE, StageKind.PARSE), List.of(StageKind.values()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"conllx", "conll08"})
  void theOlderFormatsHoldTheMarkWhereTheirScorersDoNotLook(String format) throws IOException {
    String output = Run.withInput(TEXT, "annotate", "--to", format).succeeded();
    assertThat(Run.of("convert", file(output), "--to", format).succeeded()).isEqualTo(output);
    String checked = Run.of("convert", file(output), "--to", format, "--checked").succeeded();
    int column = format.equals("conllx") ? 9 : 4;
    String others = "(?m)^((?:[^\t\n]+\t){" + column + "})[^\t\n]+";
    assertThat(checked).doesNotContain("Unchecked");
    assertThat(checked.replaceAll(others, "$1")).isEqualTo(output.replaceAll(others, "$1"));
    assertThat(unchecked(output.replaceFirst("\tdet\t", "\tdep\t")).get(0))
        .contains(StageKind.TAG)
        .doesNotContain(StageKind.PARSE);
  }

  @Test
  void combiningPredictionsDoesNotCorrectThem() throws IOException {
    Path other = file(predicted.replace("\tnsubj\t", "\tdep\t"));
    String combined = Run.of("combine", file(predicted), other, other).succeeded();
    assertThat(combined).contains("\tdep\t");
    assertThat(unchecked(combined)).containsOnly(List.of(StageKind.values()));
  }

  @Test
  void evalScoresOnlyWhatWasChecked() throws IOException {
    Path system = file(predicted);
    Run.of("eval", system, system).failed(1, "all 2 sentences", "--checked");
    assertThat(Run.of("eval", system, system, "--checked").succeeded()).contains("100.00");
    Data data = Data.files(system);
    assertThatThrownBy(() -> Graft.evaluate(data, data)).hasMessageContaining("no gold");
    assertThat(Graft.evaluate(data.checked(), data).las()).isEqualTo(100);

    // One arc of the last sentence's five is corrected.
    Path gold = file(predicted.replaceFirst("(?s)(.*)\tobj\t", "$1\tiobj\t"));
    Scores scores = Graft.evaluate(Data.files(gold), data);
    assertThat(scores.syntactic()).containsOnlyKeys("UAS", "LAS", "CLAS");
    assertThat(scores.las()).isEqualTo(80);
    assertThat(scores.semantic()).isEmpty();
    assertThat(Run.of("eval", gold, system).err()).contains("parse: left out 1 of 2");
  }

  @Test
  void evalLeavesOutWhatEitherSystemRemembered() throws IOException {
    String right = "1 Go _ _ _ _ 0 root _ _\n\n".replace(' ', '\t');
    String wrong = right.replace("root", "dep");
    Path gold = file(right + right);
    Path plain = file(right + wrong);
    Path recalling = file("# remembered = parse\n" + right + wrong);
    String zero = "(?m)^LAS[ |]+0\\.00";
    assertThat(Run.of("eval", gold, recalling).succeeded()).containsPattern(zero);
    Run both = Run.of("eval", gold, plain, "--against", recalling);
    assertThat(both.succeeded()).containsPattern(zero);
    assertThat(both.err()).contains("left out 1 of 2");
    assertThat(Run.of("eval", gold, recalling, "--remembered").succeeded())
        .doesNotContainPattern(zero);
    Run.of("eval", file(right), file("# remembered = parse\n" + right)).failed(1, "--remembered");
  }

  @Test
  void aBatchDoesNotLoseItsMarksUnlessItIsChecked() throws IOException {
    Path batch = file(Run.withInput(TEXT, "select", "--sentences", 1).succeeded());
    assertThat(unchecked(Run.of("convert", batch, "--to", "conll08").succeeded()))
        .containsExactly(List.of(StageKind.values()));
    String pool = Run.of("convert", batch, "--to", "conll08", "--checked").succeeded();
    assertThat(unchecked(pool)).containsExactly(List.of());
    assertThat(Run.withInput(pool, "select", "--sentences", 1, "--to", "conll08").succeeded())
        .contains("Unchecked=");
  }

  @Test
  void aBlindSharedTaskFileGetsRolesAsItsScorerSpellsThem() {
    String blind =
        "1 We _ we _ PRP _ _ _ 2 _ nsubj _\n2 agreed _ agree _ VBD _ _ _ 0 _ root Y\n"
            .replace(' ', '\t');
    assertThat(Run.withInput(blind, "annotate", "--stages=srl", "--given-predicates").succeeded())
        .startsWith("1\t")
        .contains("\tnsubj\t_\t_\tA0\n", "\tY\tagree.01\t_\n");
  }

  @Test
  void anOutputHasOneSpellingOfRolesWhateverItsBatches() {
    String plain = "1 We we PRON PRP _ 2 nsubj _ _\n2 agreed agree VERB VBD _ 0 root _ _\n\n";
    String roles = plain.replaceFirst("\n", " _ A0\n").replace("\n\n", " agree.01 V\n\n");
    String many = plain.repeat(2500);
    assertThat(srl(plain + roles + many)).contains("\tA0").doesNotContain("ARG0");
    assertThat(srl(many + roles)).contains(":ARG0").doesNotContain(":A0");
  }

  private static String srl(String input) {
    return Run.withInput(input.replace(' ', '\t'), "annotate", "--stages=srl").succeeded();
  }
}
