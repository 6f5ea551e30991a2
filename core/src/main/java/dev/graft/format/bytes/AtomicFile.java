package dev.graft.format.bytes;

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
public final class AtomicFile extends OutputStream {
  private static final int MAX_LINKS = 40;

  private final Path target;
  private final FileChannel spool;

  public AtomicFile(Path file) throws IOException {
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

  public void commit() throws IOException {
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
        // Or a power cut could leave the new name on a file whose bytes never arrived.
        channel.force(true);
      }
      Files.move(copy, target, StandardCopyOption.ATOMIC_MOVE);
      syncFolder();
    } finally {
      Files.deleteIfExists(copy);
    }
  }

  /** Makes the new name last. Windows cannot open a folder, nor can a user who may not list it. */
  private void syncFolder() {
    try (FileChannel folder = FileChannel.open(target.resolveSibling("."), READ)) {
      folder.force(true);
    } catch (IOException e) {
      // The file is whole under its name; at worst, a power cut brings the old one back.
    }
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
