package dev.graft.bridge;

import dev.graft.Data;
import dev.graft.Listener;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.format.Folder;
import dev.graft.format.Input;
import dev.graft.format.Skipped;
import dev.graft.learn.Progress;
import dev.graft.learn.Workers;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One call from Python: its arguments by name, the input that it supplies on demand, and the way
 * back for results and progress. An argument that is absent keeps the library's default.
 */
final class Call implements Listener, Progress {
  private static final long NANOS_BETWEEN_STEPS = 100_000_000;

  private final Connection connection;
  private final Map<String, List<String>> arguments = new HashMap<>();
  private final Skipped skipped = new Skipped();
  private long lastStep = System.nanoTime();

  /** Waits for the next call. Its strings are UTF-16, so that half a surrogate pair gets here. */
  Call(Connection connection) {
    this.connection = connection;
    List<String> fields =
        connection.receive().stream()
            .map(field -> ByteBuffer.wrap(field).asCharBuffer().toString())
            .toList();
    for (int i = 0; i < fields.size(); i += 2) {
      arguments.computeIfAbsent(fields.get(i), name -> new ArrayList<>()).add(fields.get(i + 1));
    }
  }

  List<String> all(String name) {
    return arguments.getOrDefault(name, List.of());
  }

  String[] array(String name) {
    return all(name).toArray(String[]::new);
  }

  Optional<String> string(String name) {
    return Optional.ofNullable(arguments.get(name)).map(values -> values.get(0));
  }

  String required(String name) {
    return string(name).orElseThrow(() -> new UsageException(name + " is missing"));
  }

  Optional<Boolean> flag(String name) {
    return string(name).map(Boolean::valueOf);
  }

  boolean isOn(String name) {
    return flag(name).orElse(false);
  }

  Optional<Long> number(String name) {
    try {
      return string(name).map(Long::valueOf);
    } catch (NumberFormatException e) {
      throw new UsageException(name + " must be a whole number, not " + required(name));
    }
  }

  Optional<Integer> count(String name) {
    return number(name).map(n -> (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, n)));
  }

  Optional<Path> path(String name) {
    return string(name).map(Path::of);
  }

  private Stream<Path> paths(String name) {
    return all(name).stream().map(Path::of);
  }

  /** The files that a result was made from, as far as they are still there. */
  Path[] origins() {
    List<Path> files = new ArrayList<>();
    for (Path path : paths("origin").toList()) {
      try {
        Folder.inputs(path, unreadable -> {}).forEach(input -> files.add(input.path()));
      } catch (GraftException e) {
        // A folder that has been emptied is no reason to lose the result.
      }
    }
    return files.toArray(Path[]::new);
  }

  /** An argument that is a text, files, or JSON Lines to ask Python for. */
  Optional<Data> data(String name) {
    if (arguments.containsKey(name + ".text")) {
      return string(name + ".text").map(Data::text);
    }
    Data data;
    if (arguments.containsKey(name + ".file")) {
      data = Data.files(paths(name + ".file").toArray(Path[]::new)).onFailure(skipped);
      data = charset().map(data::withCharset).orElse(data);
    } else if (arguments.containsKey(name + ".stream")) {
      data = Data.stream(required(name + ".stream"), stream(name));
    } else {
      return Optional.empty();
    }
    data = string(name + ".format").map(data::withFormat).orElse(data);
    return Optional.of(
        data.withFields(
            string(name + ".text_field").orElse(null), string(name + ".id_field").orElse(null)));
  }

  /** The same for work outside the library, which reads annotation and may leave out none. */
  List<Input> inputs(String name) {
    if (arguments.containsKey(name + ".stream")) {
      return List.of(Input.of(required(name + ".stream"), stream(name)));
    }
    Consumer<GraftException> fail =
        e -> {
          throw e;
        };
    return paths(name + ".file")
        .flatMap(path -> Folder.inputs(path, fail).stream())
        .map(input -> input.from(string(name + ".format").orElse(null)))
        .map(input -> charset().map(input::withCharset).orElse(input))
        .toList();
  }

  /** Ends a call that has its result, and tells of a folder's files that could not be read. */
  void finish(List<String> ending) {
    try {
      skipped.check();
    } catch (GraftException e) {
      connection.tell("skipped", List.of(String.valueOf(e.getMessage())));
    }
    connection.tell("done", ending);
  }

  private Optional<Charset> charset() {
    try {
      return string("encoding").map(Charset::forName);
    } catch (IllegalArgumentException e) {
      throw new UsageException("unknown encoding '" + required("encoding") + "'");
    }
  }

  /** Bytes that Python sends a piece at a time, as they are needed. An empty piece is the end. */
  InputStream stream(String name) {
    return new InputStream() {
      private ByteArrayInputStream piece = new ByteArrayInputStream(new byte[0]);
      private boolean ended;

      private ByteArrayInputStream piece() {
        if (piece.available() == 0 && !ended) {
          connection.tell("more", List.of(name));
          piece = new ByteArrayInputStream(connection.receive().get(0));
          ended = piece.available() == 0;
        }
        return piece;
      }

      @Override
      public int read() {
        return piece().read();
      }

      @Override
      public int read(byte[] bytes, int offset, int length) {
        return length == 0 ? 0 : piece().read(bytes, offset, length);
      }
    };
  }

  /** Sends a part of the result. */
  void send(byte[]... fields) {
    connection.send("part", Stream.of(fields).map(ByteBuffer::wrap).toList());
  }

  /** A result that is one run of bytes. */
  OutputStream output() {
    return new OutputStream() {
      @Override
      public void write(int b) {
        send(new byte[] {(byte) b});
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        connection.send("part", List.of(ByteBuffer.wrap(bytes, offset, length)));
      }
    };
  }

  @Override
  public synchronized void step(String task, long done, long total) {
    Workers.checkCancelled();
    long now = System.nanoTime();
    if (now - lastStep > NANOS_BETWEEN_STEPS) {
      lastStep = now;
      connection.tell("step", List.of(task, Long.toString(done), Long.toString(total)));
    }
  }

  @Override
  public void note(String message) {
    connection.tell("note", List.of(message));
  }
}
