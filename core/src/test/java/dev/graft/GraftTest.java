package dev.graft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.error.CancelledException;
import dev.graft.error.DataException;
import dev.graft.error.ModelException;
import dev.graft.error.UsageException;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.srl.ToyCorpus;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraftTest {
  private static final Graft GRAFT =
      Graft.load(new ByteArrayInputStream(ToyModels.PIPELINE.toBytes()));
  private static final Data GOLD =
      Data.string(Corpus.toString(ToyCorpus.source(60), Format.CONLLU), "conllu");
  private static final String TEXT = GOLD.render("text");

  @Test
  void offsetsCountTheCodePointsOfTheText() {
    String text = "\ud83d\ude00 é\r\n\r\n" + TEXT;
    List<AnnotatedSentence> sentences =
        GRAFT.annotate(
            Data.text(text).withCharset(StandardCharsets.ISO_8859_1), new AnnotateOptions());
    assertThat(sentences.stream().flatMap(sentence -> sentence.words().stream()))
        .isNotEmpty()
        .allSatisfy(
            word ->
                assertThat(
                        text.substring(
                            text.offsetByCodePoints(0, (int) word.start()),
                            text.offsetByCodePoints(0, (int) word.end())))
                    .isEqualTo(word.form()));
    assertThat(GRAFT.annotate("")).isEmpty();
  }

  @Test
  void threadsShareOneModel() {
    String expected = GRAFT.annotate(TEXT).toString();
    List<CompletableFuture<String>> runs =
        IntStream.range(0, 6)
            .mapToObj(i -> CompletableFuture.supplyAsync(() -> GRAFT.annotate(TEXT).toString()))
            .toList();
    assertThat(runs).allSatisfy(run -> assertThat(run.get()).isEqualTo(expected));
  }

  @Test
  void progressCountsTheBytesOfAllFiles(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("a.txt"), TEXT);
    List<Long> done = new ArrayList<>();
    long size = 2 * Files.size(file);
    Listener listener =
        (task, steps, total) -> {
          assertThat(total).isEqualTo(size);
          done.add(steps);
        };
    GRAFT.annotate(Data.files(file, file), new AnnotateOptions().listener(listener));
    assertThat(done).isSorted().endsWith(size);
  }

  @ParameterizedTest
  @CsvSource({"parse,1", "parse,2", "srl,1", "srl,2"})
  void anInterruptCancelsTraining(String stage, int threads) throws Exception {
    CompletableFuture<Thread> started = new CompletableFuture<>();
    CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
    Thread thread =
        new Thread(
            () -> {
              Thread caller = Thread.currentThread();
              LearnOptions options =
                  new LearnOptions()
                      .stages(stage)
                      .threads(threads)
                      .set(stage + ".epochs", 1000)
                      .listener((task, done, total) -> started.complete(caller));
              try {
                Graft.train(Data.string(GOLD.render("conllu").repeat(20), "conllu"), options);
                cancelled.complete(false);
              } catch (CancelledException e) {
                cancelled.complete(caller.isInterrupted());
              }
            });
    thread.start();
    started.get(1, TimeUnit.MINUTES).interrupt();
    assertThat(cancelled.get(1, TimeUnit.MINUTES)).isTrue();
  }

  @Test
  void anInterruptCancelsAnnotation() {
    Data data = Data.text((TEXT + "\n\n").repeat(100));
    try {
      assertThatThrownBy(
              () ->
                  GRAFT.annotate(
                      data, new AnnotateOptions(), sentence -> Thread.currentThread().interrupt()))
          .isInstanceOf(CancelledException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void errorsAreTyped() {
    assertThatThrownBy(() -> Graft.load(new ByteArrayInputStream(new byte[100])))
        .isInstanceOf(ModelException.class);
    assertThatThrownBy(() -> Data.string("# a\n1\tx\n", "conllu").read())
        .isInstanceOfSatisfying(DataException.class, e -> assertThat(e.line()).isEqualTo(2));
    assertThatThrownBy(() -> new AnnotateOptions().stages("pars"))
        .isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> Graft.train(GOLD, new LearnOptions().method("prior")))
        .isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> Data.files(Path.of("missing.conllu")).read())
        .hasMessage("missing.conllu: cannot read: no such file or directory");
  }
}
