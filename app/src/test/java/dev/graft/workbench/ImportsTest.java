package dev.graft.workbench;

import static dev.graft.workbench.Operations.ACCEPT;
import static dev.graft.workbench.Operations.arc;
import static dev.graft.workbench.Operations.operation;
import static dev.graft.workbench.Operations.split;
import static dev.graft.workbench.Operations.tag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Annotation and text that come in from files, and go again. */
class ImportsTest extends RunningWorkbench {
  private static final List<Sentence> GOLD = Fixtures.GOLD;

  private JsonNode importFile(List<Sentence> sentences, Format format, String query) {
    return client.post("import?format=" + format + query, Corpus.toString(sentences, format));
  }

  private JsonNode undoLast() {
    JsonNode imports = client.get("files").get("imports");
    return client.post("imports/" + imports.get(imports.size() - 1).get("id") + "/undo", "");
  }

  private void finishAll() {
    for (int i = 0; i < GOLD.size(); i++) {
      client.apply(client.next(), tag(1, "lemma", "mended"), ACCEPT);
    }
  }

  private static List<String> texts(List<Sentence> sentences) {
    return sentences.stream().map(Sentence::text).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"conll09", "conllx", "conllu"})
  void aDownloadComesBackAsTheSameSentences(String format) {
    start(1000, 20, Fixtures.pool());
    finishAll();
    List<Sentence> own = exported(false);
    JsonNode effort = client.get("progress").get("effort");
    String query = "import?format=" + format;
    assertThat(client.post(query, export("format=" + format)).get("kept").asInt())
        .isEqualTo(own.size());
    assertThat(client.post(query, export("test=true&format=" + format)).get("added").asInt())
        .isZero();
    JsonNode outcome = client.post(query + "&replace=true", export("format=" + format));
    assertThat(outcome.get("replaced").asInt()).isEqualTo(own.size());
    assertThat(exported(false).stream().map(Sentence::comments))
        .isEqualTo(own.stream().map(Sentence::comments).toList());
    assertThat(client.get("progress").get("effort")).isEqualTo(effort);
  }

  @Test
  void aMultiwordTokenIsKnownByItsWordsToo() {
    start(9, 0, Fixtures.tokens("Spin della tubes ."));
    JsonNode split =
        operation("split-word", "word", 2, "parts", List.of("di", "la"), "multiword", true);
    client.apply(client.next(), split, ACCEPT);
    client.post("import?format=conllx&replace=true", export("format=conllx"));
    assertThat(texts(exported(false))).containsExactly("Spin della tubes .");
  }

  @Test
  void goldForThePoolsTextIsNotOfferedAgain() {
    start(1000, 50, Fixtures.pool());
    client.post("pool?format=lines", String.join("\n", texts(GOLD)));
    client.settle();
    client.next();
    importFile(GOLD, Format.CONLLU, "");
    client.settle();
    assertThat(client.post("next", "").get("item").isNull()).isTrue();
    assertThat(texts(exported(false))).containsExactlyInAnyOrderElementsOf(texts(GOLD));
  }

  @Test
  void replaceFollowsTheChoiceOfUseAndNoRoundIsScoredOnWhatItLearnt() {
    start(GOLD.size(), 0, Fixtures.tokens("Mix well ."));
    importFile(GOLD, Format.CONLLU, "");
    assertThat(client.settle().get("round").asInt()).isEqualTo(1);
    List<Sentence> moved = GOLD.subList(0, 12);
    importFile(moved, Format.CONLLU, "&replace=true&test=true");
    assertThat(client.settle().get("round").asInt()).isEqualTo(2);
    assertThat(texts(exported(true))).isEqualTo(texts(moved));
    assertThat(exported(false)).hasSize(GOLD.size() - moved.size());
    Fixtures.await(() -> !client.get("progress").get("scoring").asBoolean());
    JsonNode progress = client.get("progress");
    assertThat(progress.get("unscored")).hasToString("[1]");
    assertThat(progress.at("/curves/0/points").findValuesAsText("round")).containsExactly("0", "2");
  }

  @Test
  void mendingAnImportedTreeAddsNoGuesses() {
    start(9, 0, Fixtures.tokens("Mix well ."));
    Sentence tree = GOLD.get(0).toBuilder().clear(Column.XPOS).propositions(null).build();
    importFile(List.of(tree), Format.CONLLU, "&test=true");
    JsonNode item = client.get(Client.path(client.get("sentences?q=").at("/hits/0")));
    item = client.apply(item, arc(2, tree.head(2), "dep"), ACCEPT);
    Sentence mended = exported(true).get(0);
    assertThat(mended.get(Column.DEPREL, 2)).isEqualTo("dep");
    assertThat(mended.has(Column.XPOS) || mended.hasRoles()).isFalse();

    client.apply(item, operation("predicate", "word", 1, "on", true), ACCEPT);
    assertThat(exported(true).get(0).hasRoles()).isTrue();
  }

  @Test
  void anImportCanBeUndoneButForLaterEdits() {
    start(1000, 0, Input.of("a.conllu", Corpus.toString(GOLD.subList(0, 4), Format.CONLLU)));
    JsonNode own = client.apply(client.next(), tag(1, "lemma", "mine"), ACCEPT);
    String before = export("format=conllu");
    importFile(GOLD, Format.CONLLU, "&replace=true");
    client.post("rounds", "");
    client.settle();
    JsonNode edited = client.apply(client.get("sentences/9"), tag(1, "lemma", "later"));

    assertThat(undoLast()).hasToString("{\"undone\":" + (GOLD.size() - 1) + ",\"kept\":1}");
    assertThat(export("format=conllu")).isEqualTo(before);
    assertThat(client.get(Client.path(own)).get("draft")).isEqualTo(own.get("draft"));
    assertThat(client.get(Client.path(edited)).get("draft")).isEqualTo(edited.get("draft"));
    assertThat(bench.sentences.count("true")).isEqualTo(5);
    assertThat(client.get("files").get("imports")).isEmpty();
    client.settle();
    assertThat(bench.models.latest().sentences()).as("learnt again").isEqualTo(1);
  }

  @Test
  void undoingTheOnlyImportPutsTheStartingModelBack() {
    start(1, 0, Fixtures.tokens("Mix well ."));
    importFile(GOLD.subList(0, 3), Format.CONLLU, "");
    assertThat(client.settle().get("round").asInt()).isEqualTo(1);
    undoLast();
    assertThat(client.settle().get("round").asInt()).isZero();
  }

  @Test
  void aPoolsFileCanBeRemovedButForItsAnnotation() {
    start(9, 0, Fixtures.pool());
    client.apply(client.next(), ACCEPT);
    byte[] misread = "Spin the tubes. \n".repeat(2).getBytes(UTF_8);
    client.post("pool?name=wrong.txt&encoding=UTF-16LE", misread);
    for (JsonNode file : client.get("files").get("pool")) {
      client.post("pool/" + file.get("id") + "/remove", "");
    }
    assertThat(client.settle().get("pool").asInt()).isZero();
    assertThat(texts(bench.sentences.read("true"))).isEqualTo(texts(exported(false))).hasSize(1);
    assertThat(bench.addText(Fixtures.pool())).as("the same command again").isFalse();
    client.post("pool?name=pool.conllu", Corpus.toString(GOLD, Format.CONLLU));
    assertThat(client.settle().get("pool").asInt()).isEqualTo(GOLD.size());
  }

  @Test
  void anEmptyFileAndAnImageAreRefusedAsWhatTheyAre() {
    start(9, 0, Fixtures.tokens("Mix well ."));
    byte[] image = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n', 0, 0, 0, 13};
    for (String door : List.of("pool", "import")) {
      assertThat(client.send(door + "?name=a.txt", new byte[0]).body()).contains("is empty");
      assertThat(client.send(door + "?name=a.png", image).body()).contains("image");
    }
  }
}
