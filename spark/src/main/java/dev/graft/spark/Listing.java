package dev.graft.spark;

import dev.graft.error.GraftException;
import dev.graft.format.DocumentIds;
import dev.graft.format.Failures;
import dev.graft.format.Folder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;

/**
 * The files that some paths stand for, and whatever else is there. Hadoop's view of local disks
 * hides broken links and fails on a colon in a name, so those are listed and read directly.
 */
final class Listing {
  /** What Hadoop and Spark write beside their data. */
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "\\..*\\.crc|_(SUCCESS|temporary|errors|(common_|spark_)?metadata|(started|committed)_\\d+)");

  /** In the order of the paths, and within one by name. */
  final List<FileStatus> files = new ArrayList<>();

  /** Why each of the others cannot be read, by its name. */
  final Map<String, String> leftOut = new LinkedHashMap<>();

  /** Each file's path, starting as the user's does. */
  final List<String> paths = new ArrayList<>();

  private boolean hasFolders;

  /** How many names of each file's path lie below the folder that was named; 1 for a named file. */
  private final List<Integer> depths = new ArrayList<>();

  /** Whether some file is not for everybody to read. */
  boolean restricted;

  Listing(List<String> names, Configuration hadoop) throws IOException {
    for (String name : names) {
      // Hadoop would take what comes before a colon for a scheme.
      Path given = name.matches("(?s)[\\w+.-]+:/.*") ? new Path(name) : new Path(null, null, name);
      FileSystem system = given.getFileSystem(hadoop);
      Path path = system.makeQualified(given);
      int before = files.size() + leftOut.size();
      if (system.exists(path)) {
        add(system.getFileStatus(path), system);
      } else {
        addMatches(path, system);
      }
      for (FileStatus file : files.subList(depths.size(), files.size())) {
        String own = file.getPath().toString();
        boolean below = own.startsWith(path.toString());
        hasFolders |= below && file.getPath().depth() > path.depth();
        depths.add(Math.max(1, file.getPath().depth() - path.depth()));
        paths.add(
            below
                ? given + own.substring(path.toString().length())
                : own.replaceFirst("^file:", ""));
      }
      if (files.size() + leftOut.size() == before) {
        throw new GraftException(name + ": there are no files to read");
      }
    }
  }

  /** Each file's id as a document, which is the command line's. */
  List<String> ids() {
    return DocumentIds.of(paths, depths);
  }

  boolean needsPaths() {
    return hasFolders || DocumentIds.needPaths(paths, ids());
  }

  static InputStream open(Path file, Configuration hadoop) throws IOException {
    FileSystem system = file.getFileSystem(hadoop);
    return (system instanceof LocalFileSystem local ? local.getRaw() : system).open(file);
  }

  private void addMatches(Path pattern, FileSystem system) throws IOException {
    // Braces may span folders, and then only Hadoop can take the pattern apart.
    boolean whole = !(system instanceof LocalFileSystem) || pattern.getName().contains("}");
    FileStatus[] found = system.globStatus(whole ? pattern : pattern.getParent());
    for (FileStatus entry : found == null ? new FileStatus[0] : found) {
      if (whole) {
        addUnlessHidden(entry, system);
      } else if (entry.isDirectory()) {
        addChildren(entry.getPath(), new GlobFilter(pattern.getName()), system);
      }
    }
  }

  private void add(FileStatus entry, FileSystem system) throws IOException {
    if (entry.isDirectory()) {
      addChildren(entry.getPath(), new GlobFilter("*"), system);
      return;
    }
    files.add(entry);
    if (system instanceof LocalFileSystem local) {
      // Hadoop would start a process for each file's permissions.
      PosixFileAttributeView view =
          Files.getFileAttributeView(
              local.pathToFile(entry.getPath()).toPath(), PosixFileAttributeView.class);
      restricted |=
          view != null
              && !view.readAttributes().permissions().contains(PosixFilePermission.OTHERS_READ);
    } else {
      restricted |= !entry.getPermission().getOtherAction().implies(FsAction.READ);
    }
  }

  private void addChildren(Path folder, GlobFilter filter, FileSystem system) throws IOException {
    if (!(system instanceof LocalFileSystem local)) {
      for (FileStatus entry : Stream.of(system.listStatus(folder, filter)).sorted().toList()) {
        addUnlessHidden(entry, system);
      }
      return;
    }
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> all =
        Files.newDirectoryStream(local.pathToFile(folder).toPath())) {
      all.forEach(
          child ->
              children.add(new Path(folder, new Path(null, null, child.getFileName().toString()))));
    } catch (IOException e) {
      leftOut.put(folder.toString(), Failures.cannot("read", folder.toString(), e).getMessage());
    }
    for (Path child : children.stream().filter(filter::accept).sorted().toList()) {
      try {
        addUnlessHidden(system.getFileStatus(child), system);
      } catch (FileNotFoundException e) {
        leave(child, "this is a broken link, or a name that Java cannot read in this locale");
      }
    }
  }

  private void addUnlessHidden(FileStatus entry, FileSystem system) throws IOException {
    String name = entry.getPath().getName();
    if (BOOKKEEPING.matcher(name).matches()) {
      return;
    }
    if (Folder.isClutter(name)) {
      leave(entry.getPath(), "this is hidden, and so is read only where it is named");
    } else {
      add(entry, system);
    }
  }

  void leave(Path path, String cause) {
    leftOut.put(path.toString(), path + ": " + cause);
  }
}
