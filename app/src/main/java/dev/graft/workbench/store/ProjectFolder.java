package dev.graft.workbench.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.graft.error.GraftException;
import dev.graft.format.Failures;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** A workbench's files, which only their owner can read and only one process can use. */
public final class ProjectFolder implements AutoCloseable {
  private final Path root;
  private final Path files;
  private final FileChannel lock;

  public ProjectFolder(Path root) {
    this.root = root;
    files = root.resolve("workbench-files");
    if (Files.exists(root) && !Files.isDirectory(root)) {
      throw new GraftException(root + " is a file; the workbench needs a folder");
    }
    try {
      Files.createDirectories(files, permissions("rwx------"));
      lock = FileChannel.open(files.resolve("lock"), CREATE, WRITE);
      if (!tryLock()) {
        lock.close();
        throw new GraftException(root + " is in use by another workbench; stop that one first");
      }
      if (!Files.exists(database())) {
        // SQLite gives its journal the database's permissions.
        Files.createFile(database(), permissions("rw-------"));
      }
      try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(files, "*.tmp")) {
        for (Path leftover : leftovers) {
          Files.delete(leftover);
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** The system drops the lock when the process ends, however it ends. */
  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  private boolean isPosix() {
    return root.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private FileAttribute<?>[] permissions(String modes) {
    return isPosix()
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(modes))
        }
        : new FileAttribute<?>[0];
  }

  public Path database() {
    return root.resolve("workbench.db");
  }

  /** A round's model. Round 0 has the one that the work started from. */
  public Path model(int round) {
    return files.resolve("round-" + round + ".graft");
  }

  /** An earlier round's model, as its difference from round 0's. */
  public Path patch(int round) {
    return files.resolve("round-" + round + ".zst");
  }

  /** What a round learnt from, so that its model can be made again. */
  public Path lessons(int round) {
    return files.resolve("round-" + round + ".jsonl.gz");
  }

  /** The starting model after it has learnt from the pool's raw text. */
  public Path taught() {
    return files.resolve("taught.graft");
  }

  /** The cache of an encoder's vectors. */
  public Path vectors() {
    return files.resolve("vectors");
  }

  /** The copy of a text that is still being read into the pool. */
  public Path text(String hash) {
    return files.resolve("text-" + hash);
  }

  /** A new file, which the next start deletes unless it is kept. */
  public Path temporary() throws IOException {
    return Files.createTempFile(files, "new", ".tmp");
  }

  /** Gives a temporary file its name. It is on disk before the database can refer to it. */
  public void keep(Path temporary, Path name) throws IOException {
    try (FileChannel file = FileChannel.open(temporary, WRITE)) {
      file.force(true);
    }
    Files.move(temporary, name, StandardCopyOption.ATOMIC_MOVE);
    if (isPosix()) {
      try (FileChannel directory = FileChannel.open(files, Set.of())) {
        directory.force(true);
      }
    }
  }

  public GraftException failure(IOException e) {
    return Failures.cannot("write", root.toString(), e);
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
