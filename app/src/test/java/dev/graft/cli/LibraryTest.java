package dev.graft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.graft.AnnotateOptions;
import dev.graft.AnnotatedSentence;
import dev.graft.Data;
import dev.graft.Graft;
import dev.graft.LearnOptions;
import dev.graft.Scores;
import dev.graft.SelectOptions;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java API against the command line, and against its manual. */
class LibraryTest {
  private static final Path TRAIN = Path.of("../examples/protocols/train.conllu");
  private static final Path TEST = Path.of("../examples/protocols/test.conllu");
  private static final Graft ENGLISH = Graft.english();

  @TempDir Path folder;

  private Path run(Object... arguments) {
    Path out = folder.resolve("out");
    Stream<Object> all = Stream.concat(Stream.of(arguments), Stream.of("-o", out, "--force"));
    assertThat(Main.run(all.map(Object::toString).toArray(String[]::new))).isZero();
    return out;
  }

  @Test
  void annotatesAsTheCommandDoes() throws Exception {
    String text = Data.files(TEST).render("text") + "The court denied the motion on Monday.";
    Path file = Files.writeString(folder.resolve("text.txt"), text);
    assertThat(Data.of(ENGLISH.annotate(text)).render("conllu"))
        .isEqualTo(Files.readString(run("annotate", file)));

    String json = Files.readString(run("annotate", file, "--confidence", "--to", "jsonl"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    AnnotateOptions options = new AnnotateOptions().confidence(true).threads(2);
    ENGLISH.annotate(Data.files(file), options, out, "jsonl");
    assertThat(out.toString(UTF_8)).isEqualTo(json);

    List<String> expected = new ArrayList<>();
    for (String line : json.lines().toList()) {
      for (JsonNode frame : new ObjectMapper().readTree(line).path("propositions")) {
        for (JsonNode a : frame.get("arguments")) {
          expected.add(a.get("role").asText() + a.get("text").asText() + a.get("start"));
        }
      }
    }
    List<AnnotatedSentence> sentences = ENGLISH.annotate(text);
    assertThat(sentences.stream().flatMap(s -> s.frames().stream()))
        .flatMap(frame -> frame.arguments())
        .map(a -> a.role() + a.text() + a.first().start())
        .isNotEmpty()
        .isEqualTo(expected);
  }

  @Test
  void selectsAsTheCommandDoes() throws Exception {
    SelectOptions options = SelectOptions.words(60).maxLength(20);
    assertThat(
            Data.of(ENGLISH.select(Data.files(TRAIN), options).sentences()).render("conllu-roles"))
        .isNotEmpty()
        .isEqualTo(
            Files.readString(run("select", TRAIN, "--words", 60, "--max-length", 20, "-m", "en")));
  }

  @Test
  void learnsAsTheCommandsDo() throws Exception {
    Path saved = folder.resolve("saved");
    Graft tagger = Graft.train(Data.files(TRAIN), new LearnOptions().stages("tag").seed(3));
    tagger.save(saved);
    assertThat(saved).hasSameBinaryContentAs(run("train", TRAIN, "--stages", "tag", "--seed", 3));

    Path adapted = run("adapt", TEST, "-m", saved, "--raw", TRAIN, "--no-score");
    tagger.adapt(Data.files(TEST), new LearnOptions().raw(Data.files(TRAIN))).save(saved);
    assertThat(saved).hasSameBinaryContentAs(adapted);
  }

  @Test
  void aSavedModelIsNoMoreReadableThanItsData() throws Exception {
    Path secret = Files.copy(TRAIN, folder.resolve("secret.conllu"));
    Files.setPosixFilePermissions(secret, PosixFilePermissions.fromString("rw-------"));
    Path saved = folder.resolve("saved");
    Graft.train(Data.files(secret), new LearnOptions().stages("tokenize")).save(saved);
    assertThat(Files.getPosixFilePermissions(saved))
        .isEqualTo(Files.getPosixFilePermissions(secret));
  }

  @Test
  void distilsAsTheCommandDoes() throws Exception {
    Path pool = TRAIN.resolveSibling("pool.txt");
    Path saved = folder.resolve("saved");
    LearnOptions options = new LearnOptions().stages("tag").gold(Data.files(TEST)).words(200);
    ENGLISH.distill(Data.files(pool), options).save(saved);
    assertThat(saved)
        .hasSameBinaryContentAs(
            run("distill", pool, "-m", "en", "--stages", "tag", "--gold", TEST, "--words", 200));
    assertThatThrownBy(() -> ENGLISH.adapt(Data.files(TEST), options))
        .hasMessage("gold, words, variants and fresh are options of distill, not of adapt");
  }

  @Test
  void scoresUnderTheGoldFormatsScorer() {
    String line = "%d\t%s\t_\tX\tX\t_\t%d\t%s\t_\t_\n";
    String start = line.formatted(1, "Go", 0, "root") + line.formatted(2, "on", 1, "prt");
    String gold = start + line.formatted(3, "!", 1, "punct");
    String system = start + line.formatted(3, "!", 2, "punct");
    Scores ud = Graft.evaluate(Data.string(gold, "conllu"), Data.string(system, "conllu"));
    assertThat(ud.las()).isBetween(66.66, 66.67);
    assertThat(ud.semanticF1()).isNaN();
    assertThat(Graft.evaluate(Data.string(gold, "conllx"), Data.string(system, "conllx")).las())
        .as("CoNLL-X leaves punctuation out")
        .isEqualTo(100);
  }

  @Test
  void theManualsExamplesCompile() throws Exception {
    List<String> examples =
        Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../docs/library.md")))
            .results()
            .map(match -> match.group(1))
            .toList();
    assertThat(examples).isNotEmpty();
    String source =
        """
        import dev.graft.*; import java.io.*; import java.nio.file.*; import java.util.concurrent.*;
        class Manual { void examples() throws Exception { {%s} } }
        """
            .formatted(String.join("}{", examples));
    Path file = Files.writeString(folder.resolve("Manual.java"), source);
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    String path = System.getProperty("java.class.path");
    int exit =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, "-proc:none", "-cp", path, file.toString());
    assertThat(exit).as(messages.toString(UTF_8)).isZero();
  }
}
