package dev.graft.workbench;

import static dev.graft.workbench.Client.change;
import static dev.graft.workbench.Client.path;
import static dev.graft.workbench.Operations.ACCEPT;
import static dev.graft.workbench.Operations.ANSWER;
import static dev.graft.workbench.Operations.SKIP;
import static dev.graft.workbench.Operations.arc;
import static dev.graft.workbench.Operations.head;
import static dev.graft.workbench.Operations.join;
import static dev.graft.workbench.Operations.operation;
import static dev.graft.workbench.Operations.revert;
import static dev.graft.workbench.Operations.split;
import static dev.graft.workbench.Operations.tag;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The annotator's operations, as the page sends them. */
class DeskTest extends RunningWorkbench {
  private static final String ONE = "Wash cells twice with cold PBS .";
  private static final String TWO = "Wash cells twice . Spin the tubes .";

  private JsonNode open(String sentence, JsonNode... operations) {
    start(9, 0, Fixtures.tokens(sentence));
    return client.apply(client.next(), operations);
  }

  private void assertRefused(JsonNode item, JsonNode operation, int status, String cause) {
    var response = client.send(path(item), change(item, operation));
    assertThat(response.body()).contains(cause);
    assertThat(response.statusCode()).isEqualTo(status);
  }

  private JsonNode undo(JsonNode item) {
    return client.apply(item, revert(client.lastChange));
  }

  @Test
  void answersTeachOnlyWhatWasFixed() {
    JsonNode item = open(ONE);
    assertRefused(item, ANSWER, 422, "nothing is answered");
    client.apply(
        item, head(5, 2), operation("role", "predicate", 1, "word", 3, "role", "ARGM-NEW"), ANSWER);

    Sentence answers = exported(false).get(0);
    assertThat(answers.heads()).containsExactly(-1, -1, -1, -1, 2, -1, -1);
    assertThat(answers.has(Column.UPOS) || answers.has(Column.DEPREL)).isFalse();
    assertThat(answers.propositions().get(0).arguments().stream().map(a -> a.role()))
        .containsExactly("?", "?", "ARGM-NEW", "?", "?", "?", "?");
    assertThat(Unchecked.stages(answers)).containsExactly(StageKind.TOKENIZE);
    client.post("rounds", "");
    assertThat(client.settle().get("round").asInt()).isEqualTo(1);
  }

  @Test
  void removingAPredicateIsAnAnswer() {
    open(ONE, operation("predicate", "word", 1, "on", false), ANSWER);
    assertThat(exported(false).get(0).get(Column.MISC, 1)).isEqualTo("Predicate=No");
    assertThat(exported(false).get(0).hasRoles()).isFalse();
    client.post("rounds", "");
    assertThat(client.settle().get("finished").asInt()).isEqualTo(1);
  }

  @Test
  void aRefusedOperationChangesNothing() {
    JsonNode item = open(ONE);
    assertRefused(item, head(2, 8), 422, "out of range");
    assertRefused(item, head(8, 2), 422, "out of range");
    assertRefused(item, head(2, 2), 422, "its own head");
    assertRefused(item, tag(2, "lemma", "a\tb"), 422, "tab");
    assertRefused(item, tag(2, "upos", null), 422, "bad JSON");
    assertRefused(item, tag(2, "head", "1"), 422, "is a tag");
    assertRefused(item, tag(2, "feats", "plural"), 422, "as in Number=Plur");
    assertRefused(item, operation("roleset", "word", 1, "roleset", "_"), 422, "needs a roleset");
    JsonNode slip =
        operation("split-word", "word", 2, "parts", List.of("cel", "s"), "multiword", false);
    assertRefused(item, slip, 422, "do not spell 'cells'");
    assertRefused(item, split(1), 422, "between two");
    assertRefused(item, operation("draft"), 422, "bad JSON");
    assertThat(client.get(path(item))).isEqualTo(item);
    assertRefused(client.apply(item, arc(2, 1, "root")), ACCEPT, 422, "no other word");
  }

  @Test
  void featuresAreWrittenAsConlluWritesThem() {
    JsonNode item = open(ONE, tag(2, "feats", "Person=3  Number = Plur"));
    assertThat(item.at("/draft/words/1/feats").asText()).isEqualTo("Number=Plur|Person=3");
  }

  @Test
  void aNewHeadKeepsAFixedRelationAndATree() {
    JsonNode item = open(ONE, arc(5, 6, "nummod"), head(5, 2));
    assertThat(item.at("/draft/words/4/deprel").asText()).isEqualTo("nummod");
    // The first would close a cycle of fixed arcs, and the second would make two roots.
    client.apply(item, arc(1, 0, "root"), head(2, 5), head(2, 0), ACCEPT);
    Sentence accepted = exported(false).get(0);
    assertThat(accepted.heads()).containsOnlyOnce(0);
    assertThat(accepted.get(Column.DEPREL, 2)).isEqualTo("root");
  }

  @Test
  void allThatTheParserChangesIsMarkedUntilItIsUndone() {
    JsonNode before = open(ONE);
    JsonNode after = client.apply(before, tag(2, "upos", "VERB"), arc(2, 0, "root"));
    List<String> changed = new ArrayList<>();
    for (int i = 0; i < 7; i++) {
      JsonNode old = before.at("/draft/words/" + i);
      JsonNode now = after.at("/draft/words/" + i);
      for (String field : List.of("lemma", "upos", "xpos", "feats", "head", "deprel")) {
        if (!old.get(field).equals(now.get(field))
            && !now.get("fixed").toString().contains(field)) {
          changed.add((field.matches("head|deprel") ? "arc" : field) + (i + 1));
        }
      }
    }
    List<String> marks =
        after
            .at("/draft/marks")
            .valueStream()
            .map(m -> m.get("kind").asText() + m.get("word"))
            .toList();
    assertThat(changed).anyMatch(mark -> !mark.startsWith("arc"));
    assertThat(marks).containsAll(changed).anyMatch(mark -> mark.matches("(role|predicate).*"));
    assertThat(undo(client.apply(after, head(3, 6)))).isEqualTo(after);
  }

  @Test
  void aStaleChangeIsRefusedAndARepeatedOneIsNotMadeTwice() {
    JsonNode item = open(TWO);
    JsonNode first = change(item, split(5));
    JsonNode receipt = client.post(path(item), first);
    assertRefused(item, tag(1, "lemma", "late"), 409, "another tab");
    JsonNode later = client.apply(receipt.get("item"), tag(1, "lemma", "later"));
    JsonNode again = client.post(path(item), first);
    assertThat(again.get("revision")).isEqualTo(receipt.get("revision"));
    assertThat(again.get("item")).isEqualTo(later);
    assertThat(bench.sentences.count("true")).isEqualTo(2);
  }

  @Test
  void splittingAndJoiningKeepsWordsCorrectionsAndTheFirstSentencesComments() {
    start(9, 0, Input.of("lab.txt", TWO).withFormat(Format.TOKENS));
    List<String> comments = bench.sentences.read("true").get(0).comments();
    JsonNode first = client.apply(client.next(), head(6, 7), tag(7, "lemma", "vial"), split(5));
    assertThat(first.get("after").asText()).isEqualTo("Spin the tubes .");
    client.apply(first, ACCEPT);
    JsonNode second = client.next();
    assertThat(second.at("/draft/words/1/head").asInt()).isEqualTo(3);
    client.apply(second, join(second, "previous"), ACCEPT);
    assertThat(exported(false)).hasSize(1);
    Sentence joined = exported(false).get(0);
    assertThat(joined.comments())
        .containsExactlyInAnyOrderElementsOf(comments)
        .hasSizeGreaterThan(1);
    assertThat(joined.head(6)).isEqualTo(7);
    assertThat(joined.get(Column.LEMMA, 7)).isEqualTo("vial");
  }

  @Test
  void aLongSentenceCanBeSplitAtEveryWord() {
    List<String> words = IntStream.range(0, 70).mapToObj(i -> "w" + i).toList();
    start(9, 0, Fixtures.tokens(String.join(" ", words), ONE));
    JsonNode item = client.get("sentences/1");
    for (int at = words.size(); at > 1; at--) {
      item = client.apply(item, split(at));
    }
    assertThat(bench.sentences.read("id <> 2").stream().map(Sentence::text)).isEqualTo(words);
  }

  @Test
  void undoBringsBackAcceptedSentences() {
    open(TWO, split(5), ACCEPT);
    JsonNode second = client.apply(client.next(), ACCEPT);
    String both = export("format=conllu");
    assertThat(undo(client.apply(second, tag(1, "lemma", "slip")))).isEqualTo(second);
    JsonNode apart = undo(client.apply(second, join(second, "previous")));
    assertThat(apart).isEqualTo(second);
    assertThat(export("format=conllu")).isEqualTo(both);
    assertThat(undo(apart).at("/draft/words")).as("redone").hasSize(8);
  }

  @Test
  void neitherUndoNorAJoinOverrunsAnotherTab() {
    JsonNode first = open(TWO, split(5));
    String split = client.lastChange;
    JsonNode second = client.get(path(first.get("next")));
    JsonNode theirs = client.apply(second, tag(3, "lemma", "vial"), ACCEPT);
    assertRefused(first, revert(split), 422, "another tab");
    assertRefused(first, join(first, "next"), 409, "another tab");
    assertThat(client.get(path(theirs))).isEqualTo(theirs);

    client.apply(theirs, join(theirs, "previous"), ACCEPT);
    assertRefused(theirs, tag(1, "lemma", "late"), 409, "joined");
    assertThat(exported(false)).singleElement().matches(joined -> joined.size() == 8);
  }

  @Test
  void goingBackPassesThroughTheFinishedSentencesInTurn() {
    start(9, 0, Fixtures.pool());
    JsonNode first = client.apply(client.next(), ACCEPT);
    JsonNode second = client.apply(client.next(), SKIP);
    assertThat(client.next().get("earlier")).isEqualTo(second.get("id"));
    JsonNode reopened = client.apply(second, tag(1, "lemma", "mended"));
    assertThat(reopened.get("earlier")).isEqualTo(first.get("id"));
    assertThat(client.get(path(first)).get("earlier").asLong()).isZero();
  }
}
