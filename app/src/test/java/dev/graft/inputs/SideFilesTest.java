package dev.graft.inputs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.cli.Run;
import dev.graft.inputs.table.Editors;
import dev.graft.inputs.table.Sample;
import dev.graft.inputs.table.SavedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of options, which hold no sentences, as users save them. */
class SideFilesTest {
  private static final String TERMS = "# word and kind\nleft\ttime\ncafé\tplace\n";
  private static final String FRAMES =
      """
      <frameset>
      <predicate lemma="pay"><roleset id="pay.01" name="settle, as in a café">
      <roles><role n="0" descr="payer"/></roles><example><arg>never closed</example>
      </roleset></predicate></frameset>
      """;

  @TempDir Path folder;

  /** The model's bytes, or the refusal. */
  private String train(String options, SavedFile file, boolean refused) throws IOException {
    Path side = file.saveIn(folder);
    Path model = side.resolveSibling("model");
    Stream<Object> start =
        Stream.of("train", Sample.CONLLU.clean().saveIn(folder), "-o", model, "--threads=1");
    Run run =
        Run.of(
            Stream.of(start, Stream.of(options.split(" ")), Stream.of(side))
                .flatMap(s -> s)
                .toArray());
    assertThat(run.exit()).as("%s: %s", file, run.err()).isEqualTo(refused ? 1 : 0);
    return refused ? run.err() : Files.readString(model, ISO_8859_1);
  }

  private String tryAll(String options, String name, String text, SavedFile... more)
      throws IOException {
    String clean = train(options, SavedFile.of("clean", name, text), false);
    List<SavedFile> files = new ArrayList<>(Editors.save(name, text));
    files.addAll(List.of(more));
    for (SavedFile file : files) {
      String result = train(options, file, file.isRefused());
      if (file.isRefused()) {
        file.checkRefusal(result, file.name());
      } else {
        assertThat(result.equals(clean)).as("%s gives the clean file's model", file).isTrue();
      }
    }
    return clean;
  }

  @Test
  void terms() throws IOException {
    String options = "--stages parse --profile desr --set parse.version=8 --terms";
    String clean =
        tryAll(
            options,
            "terms",
            TERMS,
            SavedFile.of("CSV", "terms", "\"left\",\"time\",,\r\ncafé,Place,,\r\n,,,\r\n"),
            SavedFile.of("semicolons", "terms", "sep=;\r\nleft;time\r\ncafé;place\r\n"),
            SavedFile.of("a header", "terms", "word\tkind\n" + TERMS).refused(1, "header"),
            SavedFile.of("a formula's error", "terms", TERMS + "#NAME?\ttime\n")
                .refused(4, "#NAME?"));
    SavedFile windows = SavedFile.of("windows-1252", "terms", TERMS.getBytes(Editors.WINDOWS));
    assertThat(
            train(options, SavedFile.of("other words", "terms", "Bob time"), false).equals(clean))
        .isFalse();
    assertThat(train("--encoding windows-1252 " + options, windows, false)).isNotEmpty();
  }

  @Test
  void frames() throws IOException {
    String declared = "<?xml version=\"1.0\" encoding=\"windows-1252\"?>\n" + FRAMES;
    tryAll(
        "--stages srl --frames",
        "pay.xml",
        FRAMES,
        SavedFile.of("a declared encoding", "pay.xml", declared.getBytes(Editors.WINDOWS)),
        SavedFile.of("a zip", "frames.zip", "PK\3\4").refused(0, "unpack"),
        SavedFile.of("cut short", "pay.xml", FRAMES.substring(0, 30)).refused(2, "well-formed"));
  }
}
