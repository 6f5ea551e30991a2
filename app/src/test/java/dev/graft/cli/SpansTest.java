package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.graft.Data;
import dev.graft.Graft;
import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.SpanTrees;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.RoleFiller;
import dev.graft.text.Sentence;
import dev.graft.text.Surface;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpansTest {
  private static final String LEASE =
      "🏠 Lease\n\nThe tenant pays the rent in March. The landlord mends the roof and paints it.\n";

  @TempDir Path folder;

  /** A line of a span file, from the words of the predicate and then each role and its words. */
  private static String line(String text, String predicate, String... roles) {
    List<String> arguments = new ArrayList<>();
    for (int i = 0; i < roles.length; i += 2) {
      arguments.add("{\"role\":\"%s\",%s}".formatted(roles[i], offsets(text, roles[i + 1])));
    }
    return "{\"text\":\"%s\",\"propositions\":[{%s,\"arguments\":%s}]}\n"
        .formatted(text, offsets(text, predicate), arguments);
  }

  private static String offsets(String text, String words) {
    int start = text.codePointCount(0, text.indexOf(words));
    return "\"start\":%d,\"end\":%d".formatted(start, start + words.length());
  }

  private static String entity(int id, String type, String words) {
    int start = LEASE.codePointCount(0, LEASE.indexOf(words));
    return "T%d\t%s %d %d\t%s\n".formatted(id, type, start, start + words.length(), words);
  }

  private Path brat(String text) throws IOException {
    Files.writeString(folder.resolve("lease.txt"), text);
    return Files.writeString(
        folder.resolve("lease.ann"),
        entity(1, "Payment", "pays")
            + entity(2, "Party", "The tenant")
            + entity(3, "Sum", "the rent")
            + entity(4, "Party", "The landlord")
            + entity(5, "Repair", "mends")
            + entity(6, "Thing", "March")
            + "E1\tPayment:T1 Payer:T2 Paid:T3 Payee:T4\nR1\tDoer Arg1:T5 Arg2:T4\t\nA1\tSure E1\n");
  }

  private List<String> facts(Path model, String text) {
    String output = Run.withInput(text, "annotate", "-m", model).succeeded();
    List<String> facts = new ArrayList<>();
    for (Sentence sentence : Corpus.read(Input.of("output", output))) {
      for (Proposition proposition : sentence.propositions()) {
        for (RoleFiller own : RoleFiller.of(sentence, proposition)) {
          String words = new Surface(sentence).text(own.span().first(), own.span().last());
          facts.add(
              sentence.form(proposition.predicate()) + " " + own.argument().role() + " " + words);
        }
      }
    }
    return facts;
  }

  @Test
  void spansComeBackAsMarkedAndTheRestOfTheSentenceStays() throws IOException {
    String text = "😀 The firm will sell the goods of the estate, and the buyer pays cash.";
    Path data = folder.resolve("data.jsonl");
    Files.writeString(data, line(text, "sell", "ARG0", "firm", "ARG2", "the goods of"));
    Path model = folder.resolve("model.graft");
    Run run = Run.of("adapt", data, "-m", "en", "-o", model);
    assertThat(run.err()).contains("could use all 3").doesNotContain("unchecked");
    assertThat(facts(model, text))
        .contains("sell ARG0 firm", "sell ARG2 the goods of", "sell ARGM-MOD will")
        .contains("pays ARG0 the buyer");
  }

  @Test
  void bratsTwoFilesMayDifferInTheirEncodings() throws IOException {
    Path marks = brat(LEASE);
    String plain = Run.of("check", marks).succeeded();
    Files.writeString(marks, Files.readString(marks), StandardCharsets.UTF_16);
    assertThat(Run.of("check", marks).succeeded()).isEqualTo(plain);
  }

  @Test
  void bratTeachesOwnRolesAndCountsWhatIsOfNoUse() throws IOException {
    for (String command : List.of("adapt", "train")) {
      Path model = folder.resolve(command + ".graft");
      Run run =
          Run.of(
              command,
              brat(LEASE.replace("\n", "\r\n")),
              command.equals("train") ? "--trees-from=en" : "--model=en",
              "-o",
              model);
      assertThat(run.err()).contains("could not use 2 of 7", "lease.ann:6: 'March' is no");
      assertThat(facts(model, LEASE)).contains("pays Payer The tenant", "mends Doer The landlord");
    }
  }

  @Test
  void checkListsEveryFault() throws IOException {
    assertThat(Run.of("check", brat(LEASE)).succeeded())
        .contains("lease.ann:4: warning: 'The landlord' has no word in", "2 of 7");
    Run moved = Run.of("check", brat("A title\n" + LEASE));
    assertThat(moved.out())
        .contains("lease.ann:1: error: lease.txt does not have 'pays'", "6 errors");
    Path data = folder.resolve("bad.jsonl");
    String good = line("It works.", "works", "ARG0", "It");
    Files.writeString(data, good + good.replace("\"end\":2", "\"end\":20") + "{\n" + good);
    assertThat(Run.of("check", data).out()).contains("bad.jsonl:2: error", "bad.jsonl:3: error");
    Run.of("adapt", data, "-o", folder.resolve("m")).failed(1, "bad.jsonl:2", "from 1 to 9");
  }

  @Test
  void scoresCountExactSpansAndHeadsWithinSpans() {
    String text = "Ann, sadly, sold the old car and left.";
    String gold = line(text, "sold", "ARG0", "Ann,", "ARG1", "old car", "ARGM-TMP", "sadly");
    String system =
        """
        1\tAnn\t_\t_\t_\t_\t5\tnsubj\t_\tRoles=5:A0,10:A0
        2\t,\t_\t_\t_\t_\t1\tpunct\t_\t_
        3\tsadly\t_\t_\t_\t_\t5\tadvmod\t_\t_
        4\t,\t_\t_\t_\t_\t5\tpunct\t_\t_
        5\tsold\t_\t_\t_\t_\t0\troot\t_\tRoleset=sell.01
        6\tthe\t_\t_\t_\t_\t8\tdet\t_\t_
        7\told\t_\t_\t_\t_\t8\tamod\t_\t_
        8\tcar\t_\t_\t_\t_\t5\tobj\t_\tRoles=5:A1
        9\tand\t_\t_\t_\t_\t10\tcc\t_\t_
        10\tleft\t_\t_\t_\t_\t5\tconj\t_\tRoleset=leave.01
        11\t.\t_\t_\t_\t_\t5\tpunct\t_\t_
        """;
    Map<String, Double> scores =
        Graft.evaluate(Data.string(gold, "jsonl"), Data.string(system, "conllu")).semantic();
    assertThat(scores.get("Spans")).isCloseTo(100.0 / 3, within(1e-9));
    assertThat(scores)
        .containsEntry("Spans of gold predicates", 40.0)
        .containsEntry("Heads", 100.0);
  }

  @Test
  void evalScoresWhatAnnotateMakesOfASpanFileAndListsTheDifferences() throws IOException {
    Path gold = folder.resolve("gold.jsonl");
    Files.writeString(
        gold,
        line("The court denied the motion.", "denied", "ARG0", "The court", "ARG1", "motion"));
    Path system = folder.resolve("system.conllu");
    Run.of("annotate", gold, "-o", system).succeeded();
    assertThat(Run.of("eval", gold, system).succeeded())
        .containsPattern("gold predicates[ |]+50.00")
        .containsPattern("Heads[ |]+100.00");
    assertThat(Run.of("eval", gold, system, "--against", gold).succeeded()).contains("too few");
    assertThat(Run.of("eval", gold, system, "--differences").succeeded())
        .contains("only the first has ARG1 'motion'", "only the second has ARG1 'the motion'");
    Path other = folder.resolve("other.conllu");
    Files.writeString(
        other, Files.readString(system).replace("\tobj\t", "\tobl\t").replace("3:ARG0", "3:ARG2"));
    assertThat(Run.of("eval", system, other, "--differences").succeeded())
        .hasLineCount(2)
        .contains(
            "'motion', arc: obj of 3 'denied' | obl of 3 'denied'",
            "ARG0 2 'court'",
            "ARG2 2 'court'");
    Run.of("eval", brat(LEASE), system).failed(1, "the texts differ");
    Run.of(
            "experiment",
            "adaptation",
            "-o",
            folder.resolve("curves"),
            "--folds=2",
            "--sizes=0,all",
            "--methods=prior",
            Files.writeString(
                gold,
                line("They pay the rent.", "pay", "ARG0", "They")
                    + line("We sold it.", "sold", "ARG1", "it"),
                StandardOpenOption.APPEND))
        .succeeded();
  }

  @Test
  void aSpanBecomesOneSubtreeOnItsPredicate() {
    String[] words = "She saw the man with the telescope".split(" ", -1);
    for (boolean inside : List.of(true, false)) {
      String[] misc = {"_", "_", "_", "RoleSpan=2:3-" + (inside ? 7 : 4), "_", "_", "_"};
      List<Proposition.Argument> arguments = new ArrayList<>();
      arguments.add(new Proposition.Argument(4, "ARG1"));
      if (!inside) {
        misc[6] = "RoleSpan=2:5-7";
        arguments.add(new Proposition.Argument(7, "ARGM-MNR"));
      }
      Sentence given =
          Sentence.of(words)
              .column(Column.MISC, misc)
              .propositions(List.of(new Proposition(2, "see.01", arguments)))
              .build();
      assertThat(new SpanTrees(Model.bundled()).parse(List.of(given)).get(0).head(7))
          .isEqualTo(inside ? 4 : 2);
      Sentence lesson = SpanTrees.lessons(Model.bundled(), List.of(given)).get(0);
      assertThat(lesson.head(4)).isEqualTo(2);
      assertThat(lesson.head(1)).isEqualTo(Sentence.NO_HEAD);
    }
  }
}
