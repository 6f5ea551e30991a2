package dev.graft.workbench.model;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.graft.error.GraftException;
import dev.graft.format.Failures;
import dev.graft.learn.Workers;
import dev.graft.workbench.store.ProjectFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The rounds' model files. An adapted model repeats most bytes of the starting one, so all but the
 * latest are kept as patches: Zstandard frames with the starting model's file as their dictionary.
 * Past a budget, patches are deleted, and only what their rounds learnt from stays.
 */
final class RoundFiles {
  /** Matches must reach back over a whole model and its dictionary, and be found there. */
  private static final int WINDOW_LOG = 27;

  private static final int HASH_LOG = 22;

  private final ProjectFolder folder;

  RoundFiles(ProjectFolder folder) {
    this.folder = folder;
  }

  /** Whether a round's model can be read, and need not be made again. */
  synchronized boolean has(int round) {
    return Files.exists(folder.model(round))
        || Files.exists(folder.patch(round))
        || !Files.exists(folder.lessons(round));
  }

  /**
   * Deletes patches until the rest fit the budget, always where the rounds that stay are densest.
   */
  synchronized void thin(int latest, int inUse, long budget) {
    List<Integer> kept =
        new ArrayList<>(IntStream.rangeClosed(0, latest).filter(this::has).boxed().toList());
    while (kept.stream().mapToLong(round -> folder.patch(round).toFile().length()).sum() > budget) {
      Optional<Integer> densest =
          IntStream.range(1, kept.size() - 1)
              .boxed()
              .filter(
                  i ->
                      kept.get(i) != inUse
                          && Files.exists(folder.patch(kept.get(i)))
                          && Files.exists(folder.lessons(kept.get(i))))
              .min(Comparator.comparingInt(i -> kept.get(i + 1) - kept.get(i - 1)));
      if (densest.isEmpty()) {
        return;
      }
      try {
        Files.delete(folder.patch(kept.remove((int) densest.get())));
      } catch (IOException e) {
        throw folder.failure(e);
      }
    }
  }

  /** The bytes of a round's model file. */
  synchronized byte[] read(int round) {
    Path whole = folder.model(round);
    if (Files.exists(whole) || round == 0) {
      return bytes(whole);
    }
    byte[] patch = bytes(folder.patch(round));
    try (ZstdDecompressCtx zstd = new ZstdDecompressCtx()) {
      return zstd.loadDict(read(0)).decompress(patch, (int) Zstd.getFrameContentSize(patch));
    } catch (ZstdException e) {
      throw new GraftException(folder.patch(round) + " is damaged: " + e.getMessage(), e);
    }
  }

  /** Turns the files of the rounds before this one into patches. */
  void shrinkBefore(int latest) {
    for (int round = 1; round < latest; round++) {
      Workers.checkCancelled();
      if (Files.exists(folder.model(round))) {
        shrink(round);
      }
    }
  }

  private synchronized void shrink(int round) {
    try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
      zstd.setWindowLog(WINDOW_LOG).setHashLog(HASH_LOG).setChecksum(true);
      Path patch = folder.temporary();
      try {
        Files.write(patch, zstd.loadDict(read(0)).compress(read(round)));
        folder.keep(patch, folder.patch(round));
      } finally {
        Files.deleteIfExists(patch);
      }
      Files.delete(folder.model(round));
    } catch (IOException e) {
      throw folder.failure(e);
    }
  }

  private static byte[] bytes(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw Failures.cannot("read", file.toString(), e);
    }
  }
}
