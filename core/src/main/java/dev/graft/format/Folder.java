package dev.graft.format;

import dev.graft.error.GraftException;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The files that a path stands for. */
public final class Folder {
  /** What systems and Word leave beside documents. */
  private static final Pattern CLUTTER =
      Pattern.compile("(?is)\\..*|~\\$.*|Thumbs\\.db|desktop\\.ini|__MACOSX");

  private Folder() {}

  /** Whether a name in a folder is hidden, or that of a system's own file. */
  public static boolean isClutter(String name) {
    return CLUTTER.matcher(name).matches();
  }

  /**
   * A file as it is, or a folder's files at any depth, in the order of their paths. One of those
   * that cannot be read is left to {@code skipped}, and the job goes on.
   */
  public static List<Input> inputs(Path path, Consumer<GraftException> skipped) {
    if (!Files.isDirectory(path)) {
      return List.of(Input.of(path));
    }
    List<Path> files = new ArrayList<>();
    try {
      Files.walkFileTree(
          path,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new Walk(path, files, skipped));
    } catch (IOException e) {
      throw Failures.cannot("read", path.toString(), e);
    }
    if (files.isEmpty()) {
      throw new GraftException(path + ": there are no files to read in this folder");
    }
    return files.stream()
        .sorted()
        .map(file -> Input.of(file).inFolder(path.relativize(file).getNameCount(), skipped))
        .toList();
  }

  private static final class Walk extends SimpleFileVisitor<Path> {
    private final Path root;
    private final List<Path> files;
    private final Consumer<GraftException> skipped;

    Walk(Path root, List<Path> files, Consumer<GraftException> skipped) {
      this.root = root;
      this.files = files;
      this.skipped = skipped;
    }

    private boolean isWanted(Path path) {
      return path.equals(root) || !isClutter(String.valueOf(path.getFileName()));
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      return isWanted(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (isWanted(file) && attributes.isOther()) {
        skipped.accept(
            new GraftException(
                file + ": this is a pipe or a device, and so is read only where it is named"));
      } else if (isWanted(file)) {
        files.add(file);
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
      if (file.equals(root)) {
        throw e;
      }
      // The files behind a link back up the tree are read anyway.
      if (isWanted(file) && !(e instanceof FileSystemLoopException)) {
        skipped.accept(Failures.cannot("read", file.toString(), e));
      }
      return FileVisitResult.CONTINUE;
    }
  }
}
