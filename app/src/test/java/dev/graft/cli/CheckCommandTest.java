package dev.graft.cli;

import static dev.graft.inputs.table.Sample.COLUMNS;
import static dev.graft.inputs.table.Sample.tabs;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  private static final String WORD = "1 a a X X _ 0 root _ _\n";

  @TempDir Path folder;

  private static List<String> problems(Run run) {
    return run.out()
        .lines()
        .filter(line -> line.matches(".*:\\d+: .*"))
        .map(line -> line.replaceFirst(".*?:(\\d+): ", "$1 "))
        .toList();
  }

  private static void assertProblems(Run run, String... starts) {
    assertThat(problems(run)).hasSameSizeAs(starts);
    for (int i = 0; i < starts.length; i++) {
      assertThat(problems(run).get(i)).startsWith(starts[i]).contains("; ");
    }
  }

  @Test
  void listsEachFaultOnceAndInOrder() throws IOException {
    String file =
        tabs(
            """
            1 a a X X _ 9 dep _ _
            2 b b X X _ x dep _ _
            3~c~c~X~X~_~0~root~_~_
            4 d d X X _ 5 dep _ _
            5 é e X X _ 4 dep _ _
            6 f  X X _ 3 dep _ _
            # sent_id = 2
            # text = a
            1 a a X X _ 0 root _ _
            3 b b X X _ 1 dep _ _
            4 c c X X _ 1 dep _ _

            1-3 ab _ _ _ _ _ _ _ _
            1 a a X X _ 1 dep _ _
            2 b b X X _ 2 dep _ _
            """);
    Run run = Run.of("check", Files.writeString(folder.resolve("a.conllu"), file, ISO_8859_1));
    assertThat(run.exit()).isOne();
    assertProblems(
        run,
        "1 error: HEAD 9 is out of range",
        "2 error: HEAD must be a whole number",
        "3 error: found 1 column",
        "4 error: the heads form a cycle",
        "5 error: byte 0xE9",
        "6 error: LEMMA is empty",
        "7 error: a comment among the words",
        "10 error: found ID '3', expected 2",
        "13 error: the range ends at word 3",
        "14 error: the heads form a cycle",
        "15 error: the heads form a cycle");
    assertThat(run.out()).contains("11 errors, 0 warnings");
  }

  @Test
  void warningsDoNotFailTheCheck() {
    String file =
        tabs(
            "# sent_id = 1\n# text = b\n"
                + WORD
                + "\n# sent_id = 1\n"
                + "1 cafÃ© a x X _ 0 root\u00a0 _ _\n2 a a X X _ 1 root _ _\n");
    Run run = Run.withInput(file, "check");
    run.succeeded();
    assertProblems(
        run,
        "3 warning: FORM is 'a' where '# text' has 'b'",
        "5 warning: the sentence at line 1 has the same sent_id",
        "6 warning: 'cafÃ©' is the mark of a wrong encoding",
        "6 warning: UPOS 'x' and the earlier 'X'",
        "6 warning: DEPREL 'root<U+00A0>'",
        "7 warning: DEPREL is root but HEAD is not 0");
  }

  @Test
  void namesAnAnnotatorsSlipsWithTheirLines() {
    String file =
        tabs(
            """
            1 We we PRON PRP plural 2 nsubjj _ Roles=2:ARGO
            2 accept accept VERB VBP _ 0 root _ Roleset=accept.77
            3 i\ufefft it PRON PRP Number=Singular 2 obj _ _

            1 We we PRON PRP _ 2 nsubj _ Roles=2:A0
            2 accept accept VERB VBP _ 0 root _ Roleset=accept.01
            3 terms term NOUN NNS _ 2 obj _ _

            1 We we PRON PRP _ 2 nsubj _ Roles=2:ARG0
            2 accept accept VERB VBP _ 0 root _ Roleset=accept.01
            3 terms term NOUN NNS _ 2 nsubj _ _

            1 Lyophilize lyophilize VERB VB _ 0 root _ Roleset=lyophilize.01
            """);
    assertProblems(
        Run.withInput(file, "check", "-m", "en"),
        "1 warning: FEATS 'plural' lacks a name",
        "1 warning: FEATS 'plural' is new",
        "1 warning: DEPREL 'nsubjj' is new",
        "1 warning: role 'ARGO' is new",
        "2 warning: the roleset 'accept.77' is new to the model, which knows accept.01",
        "3 warning: FORM 'i<U+FEFF>t' has an invisible character",
        "3 warning: FEATS 'Number=Singular' is new",
        "9 warning: the sentence at line 5 has the same words but other heads",
        "11 warning: word 2 already has the subject 'We'");
  }

  @Test
  void countsAFaultThatIsEverywhere() {
    Run run = Run.withInput((WORD + "\n").repeat(100), "check");
    assertThat(problems(run)).hasSize(20);
    assertThat(run.out()).contains("80 more times", "100 errors");
  }

  @Test
  void goesOnInTextAndJsonAndToTheNextFile() throws IOException {
    Path text = Files.writeString(folder.resolve("a.txt"), "é é\nfine\né", ISO_8859_1);
    Path json =
        Files.writeString(folder.resolve("a.jsonl"), "{\n{\"words\":[{\"form\":\"a\"}]}\n{}");
    Run run = Run.of("check", text, folder.resolve("absent"), json);
    assertProblems(
        run,
        "1 error: byte",
        "3 error: byte",
        "1 error: the line ends",
        "3 error: there is no list");
    assertThat(run.out()).contains("absent: cannot read");
  }

  @Test
  void sumsTheDataUp() {
    String crossing =
        tabs("1 a a X X _ 3 dep _ _\n2 b b X X _ 0 root _ _\n3 c c X X _ 2 dep _ _\n");
    assertThat(Run.withInput(COLUMNS + crossing, "check").succeeded().replaceAll(" +", " "))
        .contains(
            "no problems",
            "sentences 4\n",
            "words 21; the longest sentence has 13",
            "1 of 4 trees (25.0%), in 1 of their arcs",
            "predicates 3\n",
            "role labels 4: ARG0 3, ARG1 2,",
            "parse 4, srl 3");
  }

  @Test
  void showsTheDistanceFromAModel() {
    Path model = folder.resolve("m");
    Run.withInput(COLUMNS, "train", "-o", model, "--set=parse.epochs=1").succeeded();
    String file = tabs("1 Ann _ PROPN _ _ 2 SBJ _ _\n2 sings _ VERB _ _ 0 root _ _\n");
    assertThat(Run.withInput(file, "check", "-m", model).succeeded().replaceAll(" +", " "))
        .contains(
            "unknown words 1 of 2 runs of letters (50.0%)",
            "the most frequent sings 1",
            "new UPOS labels none",
            "new DEPREL labels 1, in 50.0% of uses: SBJ 1",
            "missing in the data LEMMA, XPOS, FEATS, roles;");
    assertThat(Run.withInput("Bob sings, Ann left.", "check", "-m", model).succeeded())
        .contains("1 of 4 runs");
  }
}
