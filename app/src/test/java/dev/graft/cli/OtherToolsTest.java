package dev.graft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Python packages that people open CoNLL-U with find every word, head and role. */
class OtherToolsTest {
  private static final String TEXT =
      "The court didn't give up trying to pay 1,000 = €900 | fees.\nYes.  It was\n denied.";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"conllu, annotate", "udapi, annotate", "conllu, select", "udapi, select"})
  void readTheDefaultOutput(String tool, String command) throws Exception {
    assumeTrue(
        System.getenv("CI") != null
            || new ProcessBuilder("sh", "-c", "python3 -c 'import " + tool + "'").start().waitFor()
                == 0,
        "needs the packages of src/test/python/requirements.txt");
    String option = command.equals("select") ? "--sentences=3" : "--confidence";
    Path file = folder.resolve("out.conllu");
    Run.withInput(TEXT, command, option, "-o", file).succeeded();
    String json = Run.withInput(TEXT, command, option, "--to=jsonl").succeeded();

    Process python =
        new ProcessBuilder(
                "python3", "-Xutf8", "src/test/python/read_roles.py", tool, file.toString())
            .redirectError(folder.resolve("errors").toFile())
            .start();
    String found = new String(python.getInputStream().readAllBytes(), UTF_8);
    assertThat(python.waitFor()).as(Files.readString(folder.resolve("errors"))).isZero();
    assertThat(found.lines().toList()).isEqualTo(rows(json));
    // A word with two roles is the hard case.
    assertThat(found).contains("deny.01").containsPattern(":ARG\\d,\\d");
  }

  private static List<String> rows(String json) {
    List<String> rows = new ArrayList<>();
    for (Sentence sentence : Corpus.read(Input.of("expected", json))) {
      for (int id = 1; id <= sentence.size(); id++) {
        String roleset = "";
        StringJoiner roles = new StringJoiner(",");
        for (Proposition proposition : sentence.propositions()) {
          roleset = proposition.predicate() == id ? proposition.roleset() : roleset;
          for (Proposition.Argument argument : proposition.arguments()) {
            if (argument.word() == id) {
              roles.add(proposition.predicate() + ":" + argument.role());
            }
          }
        }
        rows.add(sentence.form(id) + "\t" + sentence.head(id) + "\t" + roleset + "\t" + roles);
      }
    }
    return rows;
  }
}
