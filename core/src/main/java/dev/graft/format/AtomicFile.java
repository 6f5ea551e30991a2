package dev.graft.format;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A file that is replaced in one step. The bytes wait in a file that the system deletes however the
 * process ends, so a long job that is killed leaves nothing behind. Such a file cannot be renamed,
 * hence the copy in {@link #commit()}.
 */
final class AtomicFile extends OutputStream {
  private static final int MAX_LINKS = 40;

  private final Path target;
  private final FileChannel spool;

  AtomicFile(Path file) throws IOException {
    target = followLinks(file);
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    spool = FileChannel.open(temporaryName(), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
  }

  /** Unlike toRealPath, also follows a link to a file that does not exist yet. */
  private static Path followLinks(Path file) throws IOException {
    Path path = file.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(path); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(file.toString(), null, "too many symbolic links");
      }
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    return path;
  }

  private Path temporaryName() {
    long number = ThreadLocalRandom.current().nextLong();
    return target.resolveSibling(".graft-" + Long.toHexString(number) + ".tmp");
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(bytes, offset, length);
    while (buffer.hasRemaining()) {
      spool.write(buffer);
    }
  }

  void commit() throws IOException {
    Path copy = temporaryName();
    copy.toFile().deleteOnExit();
    try {
      try (FileChannel channel = FileChannel.open(copy, CREATE_NEW, WRITE)) {
        PosixFileAttributeView old =
            Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (old != null && Files.exists(target)) {
          Files.setPosixFilePermissions(copy, old.readAttributes().permissions());
        }
        long size = spool.size();
        long done = 0;
        while (done < size) {
          done += spool.transferTo(done, size - done, channel);
        }
      }
      Files.move(copy, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(copy);
    }
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
