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
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file that is replaced in one step. The bytes wait in a file that the system deletes however the
 * process ends, so a long job that is killed leaves nothing behind. Such a file cannot be renamed,
 * so {@link #commit()} moves its bytes to one that can.
 */
public final class AtomicFile extends OutputStream {
  private static final int MAX_LINKS = 40;

  private static final int CHUNK = 1 << 20;
  private static final Set<PosixFilePermission> GROUP =
      PosixFilePermissions.fromString("---rwx---");
  private static final Set<PosixFilePermission> OTHERS =
      PosixFilePermissions.fromString("------rwx");

  private final Path target;
  private final List<PosixFileAttributes> sources = new ArrayList<>();
  private final FileChannel spool;

  /** Whoever cannot read all of the inputs will not be able to read the file. */
  public AtomicFile(Path file, List<Path> inputs) throws IOException {
    target = followLinks(file);
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    for (Path input : inputs) {
      if (isPosix(input) && Files.isRegularFile(input)) {
        sources.add(Files.readAttributes(input, PosixFileAttributes.class));
      }
    }
    spool = create(temporaryName(), Set.of(CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE));
  }

  private static boolean isPosix(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private FileChannel create(Path file, Set<OpenOption> options) throws IOException {
    if (!isPosix(file)) {
      return FileChannel.open(file, options);
    }
    Set<PosixFilePermission> most = narrowed(PosixFilePermissions.fromString("rw-rw-rw-"), null);
    return FileChannel.open(file, options, PosixFilePermissions.asFileAttribute(most));
  }

  /** Takes out those who cannot read a source, given the new file's group once it is known. */
  private Set<PosixFilePermission> narrowed(
      Set<PosixFilePermission> permissions, @Nullable GroupPrincipal group) {
    for (PosixFileAttributes source : sources) {
      if (!source.permissions().contains(PosixFilePermission.OTHERS_READ)) {
        permissions.removeAll(OTHERS);
        if (!source.permissions().contains(PosixFilePermission.GROUP_READ)
            || (group != null && !group.equals(source.group()))) {
          permissions.removeAll(GROUP);
        }
      }
    }
    return permissions;
  }

  /** The old file's permissions hold, as far as the sources allow. */
  private void setPermissions(Path copy) throws IOException {
    PosixFileAttributes now = Files.readAttributes(copy, PosixFileAttributes.class);
    Set<PosixFilePermission> wanted =
        narrowed(Files.getPosixFilePermissions(Files.exists(target) ? target : copy), now.group());
    if (!wanted.equals(now.permissions())) {
      Files.setPosixFilePermissions(copy, wanted);
    }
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
      try (FileChannel channel = create(copy, Set.of(CREATE_NEW, WRITE))) {
        if (isPosix(copy)) {
          setPermissions(copy);
        }
        // From the end, so that the spool gives back the room that the copy takes.
        for (long end = spool.size(); end > 0; end = spool.size()) {
          long start = (end - 1) / CHUNK * CHUNK;
          channel.position(start);
          for (long at = start; at < end; ) {
            at += spool.transferTo(at, end - at, channel);
          }
          spool.truncate(start);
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
