package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.eval.AttachmentScores;
import dev.graft.format.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Train, select, adapt, annotate, eval and info, as a user calls them. */
class MainJobTest {
  private static final Path TRAIN = Path.of("../examples/protocols/train.conllu");
  private static final Path TEST = Path.of("../examples/protocols/test.conllu");

  @TempDir static Path shared;
  @TempDir Path folder;
  private static Path general;

  @BeforeAll
  static void train() {
    general = shared.resolve("general.graft");
    Run.of("train", TRAIN, "--stages", "parse", "--licence", "Apache-2.0", "-o", general)
        .succeeded();
  }

  @Test
  void aRoundImprovesTheSentencesThatWereCorrected() throws IOException {
    Path batch = folder.resolve("batch.conllu");
    Path adapted = folder.resolve("adapted.graft.gz");
    Run.of("select", TEST, "-m", general, "--sentences", 5, "-o", batch).succeeded();
    assertThat(Corpus.read(batch)).hasSize(5);
    // The model is all but right on this file, so the annotator brings a convention of their own.
    Path corrected =
        Files.writeString(
            folder.resolve("corrected.conllu"),
            Files.readString(TEST).replace("\tobj\t", "\tdobj\t"));
    Run.of("adapt", corrected, "-m", general, "-o", adapted).succeeded();
    assertThat(las(adapted, corrected)).isGreaterThan(las(general, corrected) + 5);
    assertThat(Run.of("eval", TEST, folder.resolve("out.conllu")).succeeded())
        .contains("LAS", "compound");
    String parent =
        Run.of("info", general)
            .succeeded()
            .lines()
            .filter(line -> line.contains("SHA-256:"))
            .findFirst()
            .orElseThrow();
    assertThat(Run.of("info", adapted).succeeded())
        .contains(
            "stages: parse",
            "nummod",
            "parse.epochs=0",
            "command: train",
            "command: adapt",
            "licence: Apache-2.0")
        .contains(parent.replace("SHA-256", "parent"))
        .doesNotContain("supernatant");
  }

  @Test
  void onlyTheTreeChanges() {
    String input =
        """
        # odd = a = b
        1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\tX=1
        1\tDo\tdo\tAUX\t_\t_\t9\tx\t2:old\t_
        2\tn't\tnot\tPART\t_\t_\t1\tx\t_\tNote=a|b
        2.1\tgone\t_\t_\t_\t_\t_\t_\t_\t_
        3\ta b\t#\t_\t_\t_\t_\t_\t_\t_

        """;
    String output = Run.withInput(input, "annotate", "-m", general).succeeded();
    String tree = "(?m)^(\\d+(?:\t[^\t]*){5})(?:\t[^\t]*){3}";
    assertThat(output.replaceAll(tree, "$1").replaceFirst("# unchecked.*\n", ""))
        .isEqualTo(input.replaceAll(tree, "$1"));
    assertThat(output).contains("\t0\troot\t_\t").doesNotContain("2:old");
  }

  @Test
  void oneThreadAndTwoGiveTheSameBytes() throws IOException {
    Path large =
        Files.writeString(folder.resolve("large.conllu"), Files.readString(TRAIN).repeat(60));
    List<String> outputs =
        List.of(1, 2).stream()
            .map(
                threads ->
                    Run.of("annotate", large, "-m", general, "--confidence", "--threads", threads)
                        .succeeded())
            .toList();
    assertThat(outputs.get(0))
        .isEqualTo(outputs.get(1))
        .contains("tree_log_likelihood", "ArcConfidence");
  }

  @Test
  void badDataNamesFileLineAndCauseAndLeavesNoOutput() throws IOException {
    Path model = folder.resolve("model.graft");
    String first = "# sent_id = s1\n1\ta\t_\t_\t_\t_\t2\tdep\t_\t_\n";
    Path cycle =
        Files.writeString(
            folder.resolve("cycle.conllu"), first + "2\tb\t_\t_\t_\t_\t1\tdep\t_\t_\n");
    Path range =
        Files.writeString(
            folder.resolve("range.conllu"), first + "2\tb\t_\t_\t_\t_\t7\tdep\t_\t_\n");
    Path spaces =
        Files.writeString(folder.resolve("spaces.conllu"), first + "2 b _ _ _ _ 0 root _ _\n");
    Path empty = Files.writeString(folder.resolve("empty.conllu"), "");
    Run.of("train", cycle, "-o", model).failed(1, "cycle.conllu:2:", "cycle", "s1");
    Run.of("adapt", range, "-m", general, "-o", model)
        .failed(1, "range.conllu:3:", "out of range", "s1");
    Run.of("annotate", spaces, "-m", general, "-o", folder.resolve("out"))
        .failed(1, "spaces.conllu:3:", "tab");
    Run.of("train", empty, "-o", model).failed(1, "empty.conllu", "no sentences");
    Run.of("train", folder.resolve("absent.conllu"), "-o", model)
        .failed(1, "absent.conllu", "no such file");
    assertThat(folder.toFile().list()).hasSize(4);
    assertThat(Run.of("annotate", empty, "-m", general).succeeded()).isEmpty();
    assertThat(Run.of("annotate", cycle, "-m", general).succeeded()).contains("\t0\troot");
  }

  @Test
  void aBadModelIsNamedForWhatItIs() throws IOException {
    byte[] bytes = Files.readAllBytes(general);
    Path bad = folder.resolve("bad.graft");
    Run.of("info", Files.write(bad, Arrays.copyOf(bytes, 1000)))
        .failed(1, "bad.graft", "truncated");
    bytes[1000] ^= 1;
    Run.of("info", Files.write(bad, bytes)).failed(1, "bad.graft", "damaged");
    Run.of("info", TEST).failed(1, "not a Graft model");
    Run.withInput("Some text.", "annotate", "-m", general).failed(1, "raw text", "tokenize");
    Run.of("annotate", TEST, "-m", general, "--stages", "srl").failed(1, "no srl stage");
  }

  @Test
  void aBadCallExitsWithTwo() {
    Path model = folder.resolve("model.graft");
    Run.of().failed(2, "Usage");
    Run.of("trian").failed(2, "train");
    Run.of("train", TRAIN).failed(2, "--output");
    Run.of("train", TRAIN, "-o", model, "--stages", "pars").failed(2, "unknown stage");
    Run.of("train", TRAIN, "-o", model, "--set", "parse.epoch=1").failed(2, "parse.epochs");
    Run.of("adapt", TRAIN, "-m", general, "-o", general).failed(2, "replace an input");
    Run.of("select", TRAIN, "-m", general).failed(2, "--sentences");
  }

  private double las(Path model, Path gold) {
    Path out = folder.resolve("out.conllu");
    Run.of("annotate", TEST, "-m", model, "-o", out).succeeded();
    return AttachmentScores.of(Corpus.read(gold), Corpus.read(out)).las();
  }
}
