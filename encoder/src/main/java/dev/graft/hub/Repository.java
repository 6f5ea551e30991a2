package dev.graft.hub;

import dev.graft.error.GraftException;
import dev.graft.format.Failures;
import dev.graft.learn.Progress;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Some files of a model on Hugging Face. They lie in the cache as its own clients lay them, so that
 * neither downloads what the other has.
 *
 * @param name such as {@code FacebookAI/roberta-base}
 */
public record Repository(HubSettings settings, String name, List<String> files) {
  private static final String BRANCH = "main";

  /** The cached versions that have all the files, the branch's first. It connects to nothing. */
  public List<Path> snapshots() {
    Path all = folder().resolve("snapshots");
    if (!Files.isDirectory(all)) {
      return List.of();
    }
    try (Stream<Path> versions = Files.list(all)) {
      String newest = Files.exists(reference()) ? Files.readString(reference()).strip() : "";
      return versions
          .filter(version -> files.stream().allMatch(file -> Files.exists(version.resolve(file))))
          .sorted()
          .sorted(Comparator.comparing(version -> !version.endsWith(newest)))
          .toList();
    } catch (IOException e) {
      throw Failures.cannot("read", all.toString(), e);
    }
  }

  /** The folder of the files, which are downloaded only if the cache has no version of them. */
  public Path fetch(Progress progress) {
    List<Path> cached = snapshots();
    if (!cached.isEmpty()) {
      return cached.get(0);
    }
    if (settings.isOffline()) {
      throw new GraftException(
          name
              + ": no such folder, nor a model in "
              + settings.cache()
              + ", and HF_HUB_OFFLINE is set");
    }
    progress.note("downloading %s from %s into %s".formatted(name, host(), settings.cache()));
    try {
      // Nothing is fetched of a model that lacks a file.
      List<RemoteFile> remote = new ArrayList<>();
      for (String file : files) {
        remote.add(describe(remote.isEmpty() ? BRANCH : remote.get(0).commit(), file));
      }
      Path snapshot = folder().resolve("snapshots").resolve(remote.get(0).commit());
      for (int i = 0; i < files.size(); i++) {
        store(remote.get(i), Files.createDirectories(snapshot), files.get(i), progress);
      }
      Files.createDirectories(folder().resolve("refs"));
      Files.writeString(reference(), remote.get(0).commit());
      return snapshot;
    } catch (FileSystemException e) {
      throw Failures.cannot("write", settings.cache().toString(), e);
    } catch (IOException | IllegalArgumentException e) {
      String cause =
          e instanceof UnknownHostException ? "the host is unknown here" : e.getMessage();
      throw new GraftException("cannot download %s from %s: %s".formatted(name, host(), cause), e);
    }
  }

  private RemoteFile describe(String version, String file) throws IOException {
    try {
      return RemoteFile.at(
          settings, settings.endpoint().resolve(name + "/resolve/" + version + "/" + file));
    } catch (RemoteFile.Refusal e) {
      boolean isFirst = file.equals(files.get(0));
      if (e.status == 404 && !isFirst) {
        throw new GraftException(
            "%s has no %s on %s; load it in Transformers, save it with save_pretrained, and name that folder"
                .formatted(name, file, host()),
            e);
      }
      if (List.of(401, 403, 404).contains(e.status)) {
        throw new GraftException(
            "%s: no such folder, nor a model that %s lets you read; a private or gated one needs HF_TOKEN"
                .formatted(name, host()),
            e);
      }
      throw e;
    }
  }

  private void store(RemoteFile remote, Path snapshot, String file, Progress progress)
      throws IOException {
    Path blob = Files.createDirectories(folder().resolve("blobs")).resolve(remote.hash());
    Path entry = snapshot.resolve(file);
    Path locks = Files.createDirectories(settings.cache().resolve(".locks").resolve(folderName()));
    try (FileChannel lock =
        FileChannel.open(
            locks.resolve(remote.hash() + ".lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      lock.lock();
      if (Files.exists(entry)) {
        return;
      }
      if (!Files.exists(blob)) {
        Path part = blob.resolveSibling(remote.hash() + ".incomplete");
        remote.download(part, file, progress);
        Files.move(part, blob, StandardCopyOption.ATOMIC_MOVE);
      }
      Files.deleteIfExists(entry);
      try {
        Files.createSymbolicLink(entry, snapshot.relativize(blob));
      } catch (FileSystemException | UnsupportedOperationException e) {
        // Windows lets few users make links, and there the hub's clients do the same.
        Files.move(blob, entry);
      }
    }
  }

  private Path reference() {
    return folder().resolve("refs").resolve(BRANCH);
  }

  private Path folder() {
    return settings.cache().resolve(folderName());
  }

  private String folderName() {
    return "models--" + name.replace("/", "--");
  }

  private String host() {
    return settings.variables().containsKey("HF_ENDPOINT") ? "HF_ENDPOINT" : "huggingface.co";
  }
}
