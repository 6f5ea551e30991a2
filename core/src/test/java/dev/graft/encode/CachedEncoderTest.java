package dev.graft.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.graft.text.WordVectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CachedEncoderTest {
  private static final long ROOMY = 1 << 20;

  @TempDir Path folder;

  /** Gives vectors that depend on all its input, and counts its calls. */
  private record Counting(String hash, AtomicInteger calls) implements WordEncoder {
    Counting(String hash) {
      this(hash, new AtomicInteger());
    }

    @Override
    public String name() {
      return "counting";
    }

    @Override
    public int width() {
      return 60;
    }

    @Override
    public WordVectors encode(List<String> words) {
      calls.incrementAndGet();
      Random random = new Random((hash + words).hashCode());
      float[] values = new float[words.size() * width()];
      for (int i = 0; i < values.length; i++) {
        values[i] = random.nextFloat(-1, 1);
      }
      return WordVectors.of(values, width());
    }
  }

  private static List<List<String>> pool(String name, int size) {
    return IntStream.range(0, size).mapToObj(i -> List.of(name, "number", "" + i)).toList();
  }

  /** Runs a job with a cache of its own, checks every vector, and returns how many it computed. */
  private int job(String hash, List<List<String>> pool, long mostBytes) {
    Counting encoder = new Counting(hash);
    WordEncoder cached = new CachedEncoder(encoder, folder, mostBytes);
    pool.forEach(
        words -> assertThat(cached.encode(words)).isEqualTo(new Counting(hash).encode(words)));
    return encoder.calls.get();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  @Test
  void aLaterJobComputesOnlyWhatIsNew() {
    assertThat(job("a", pool("x", 200), ROOMY)).isEqualTo(200);
    assertThat(job("a", pool("x", 230), ROOMY)).isEqualTo(30);
    assertThat(job("b", pool("x", 10), ROOMY)).isEqualTo(10);
    var alike = List.of(List.of("ab", "c"), List.of("a", "bc"), List.of("abc", ""));
    assertThat(job("a", alike, ROOMY)).isEqualTo(3);
  }

  @Test
  void damageIsAMissAndHeals() throws IOException {
    Random random = new Random(1);
    job("a", pool("x", 40), ROOMY);
    int recomputed = 0;
    for (int round = 0; round < 60; round++) {
      Path file = files().get(random.nextInt(files().size()));
      byte[] bytes = Files.readAllBytes(file);
      if (round % 10 == 9 || bytes.length == 0) {
        Files.delete(file);
      } else if (round % 2 == 0) {
        bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
        Files.write(file, bytes);
      } else {
        // What a killed process leaves.
        Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length)));
      }
      recomputed += job("a", pool("x", 40), ROOMY);
    }
    assertThat(recomputed).isPositive();
    assertThat(job("a", pool("x", 40), ROOMY)).isZero();
  }

  @Test
  void jobsShareAFolderAtOnce() {
    Stream.of("x", "x", "y", "z")
        .map(
            name ->
                CompletableFuture.runAsync(
                    () -> job("a", pool(name, 300), ROOMY), job -> new Thread(job).start()))
        .toList()
        .forEach(CompletableFuture::join);
    Stream.of("x", "y", "z").forEach(name -> assertThat(job("a", pool(name, 300), ROOMY)).isZero());
  }

  @Test
  void aFullCacheKeepsPartOfALargePoolAndGivesWayToTheNext() throws IOException {
    long most = 100_000;
    job("a", pool("x", 1000), most);
    assertThat(job("a", pool("x", 1000), most)).isBetween(500, 600);
    job("a", pool("y", 300), most);
    assertThat(job("a", pool("y", 300), most)).isZero();
    assertThat(files().stream().mapToLong(file -> file.toFile().length()).sum())
        .isLessThan(most + 1000);
  }

  @Test
  void unusedVectorsExpireAndOtherFilesStay() throws IOException {
    job("a", pool("x", 5), ROOMY);
    Path other = Files.writeString(folder.resolve("notes.txt"), "mine");
    for (Path file : files()) {
      Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofDays(31))));
    }
    job("a", List.of(), ROOMY);
    assertThat(files()).containsExactly(other);
  }

  @Test
  void onlyTheOwnerCanReadTheFiles() throws IOException {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
    job("a", pool("x", 5), ROOMY);
    assertThat(files()).isNotEmpty();
    for (Path file : files()) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void aFolderThatCannotBeMadeFailsNothing() throws IOException {
    folder = Files.createFile(folder.resolve("file")).resolve("cache");
    assertThat(job("a", pool("x", 20), ROOMY)).isEqualTo(20);
  }
}
