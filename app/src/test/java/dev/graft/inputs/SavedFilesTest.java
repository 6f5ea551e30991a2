package dev.graft.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.graft.inputs.Door.Naming;
import dev.graft.inputs.Door.Outcome;
import dev.graft.inputs.Door.Takes;
import dev.graft.inputs.table.Sample;
import dev.graft.inputs.table.SavedFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each file of the table at each door: the clean file's result, or a refusal with its cause. */
class SavedFilesTest {
  private static Doors doors;

  @BeforeAll
  static void open(@TempDir Path folder) {
    doors = new Doors(folder);
  }

  @AfterAll
  static void close() {
    doors.close();
  }

  @TestFactory
  Stream<DynamicTest> savedFiles() {
    return doors.all().stream()
        .flatMap(
            door ->
                door.takes().samples().stream()
                    .filter(sample -> sample != Sample.JSONL || !door.title().contains("/process"))
                    .map(sample -> dynamicTest(door + ": " + sample, () -> tryAll(door, sample))));
  }

  private static void tryAll(Door door, Sample sample) throws Exception {
    Outcome clean = door.entry().enter(sample.clean(), sample.format);
    assertThat(clean.refused()).as(clean.text()).isFalse();
    assertThat(clean.text()).isNotBlank();
    for (SavedFile file : files(door, sample)) {
      Outcome outcome = door.entry().enter(file, sample.format);
      boolean replaced = door.takes() == Takes.ANYTHING && file.cause().contains("sentence c");
      // The workbench unzips an upload to measure it, and then reads it as any file.
      boolean unzipped = door.title().contains("workbench") && file.title().equals("gzipped twice");
      if (file.isRefused() && !replaced && !unzipped) {
        assertThat(outcome.refused()).as("%s is refused", file).isTrue();
        file.checkRefusal(outcome.text(), door.naming().of(file));
      } else {
        assertThat(outcome.withoutMadeIds()).as(file.title()).isEqualTo(clean.withoutMadeIds());
      }
    }
  }

  private static List<SavedFile> files(Door door, Sample sample) {
    List<SavedFile> files = new ArrayList<>(sample.saved());
    if (sample == Sample.CONLLU && door.naming() == Naming.FILE) {
      files.addAll(Sample.misnamed());
    }
    if (sample == Sample.CONLLU && door.takes() != Takes.SENTENCES) {
      files.addAll(Sample.badTrees());
    }
    if (door.naming() == Naming.STRING) {
      files.removeIf(
          file -> !Arrays.equals(new String(file.bytes(), UTF_8).getBytes(UTF_8), file.bytes()));
    }
    return files;
  }
}
