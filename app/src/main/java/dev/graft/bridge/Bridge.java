package dev.graft.bridge;

import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import dev.graft.error.MemoryException;
import dev.graft.error.ModelException;
import dev.graft.error.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.List;

/**
 * Serves the Python process that started this one, and ends with it. Each concurrent call has a
 * connection of its own, so a slow reader holds up only its own job, and hanging up cancels it.
 */
public final class Bridge {
  private static final int SECRET_LENGTH = 32;
  private static final int GREETING_MILLIS = 30_000;
  private static final int BACKLOG = 512;

  private final byte[] secret;
  private final Operations operations = new Operations();

  private Bridge(byte[] secret) {
    this.secret = secret;
  }

  /** Reads a secret from standard input, prints the port, and serves until that input ends. */
  public static void serve() throws IOException {
    Bridge bridge = new Bridge(System.in.readNBytes(SECRET_LENGTH));
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    ServerSocket server = new ServerSocket(0, BACKLOG, loopback);
    if (bridge.secret.length == SECRET_LENGTH) {
      new Thread(() -> bridge.accept(server)).start();
      System.out.println("port " + server.getLocalPort());
      // The system closes this pipe however Python ends.
      System.in.transferTo(OutputStream.nullOutputStream());
    }
    // Exiting waits a third of a second for threads that are blocked on a socket.
    server.close();
    System.exit(0);
  }

  private void accept(ServerSocket server) {
    try {
      while (true) {
        Socket socket = server.accept();
        new Thread(() -> converse(socket)).start();
      }
    } catch (IOException e) {
      if (!server.isClosed()) {
        // Python would wait for ever on a port that nobody answers.
        System.err.println(e);
        System.exit(1);
      }
    }
  }

  private void converse(Socket socket) {
    try (socket) {
      socket.setSoTimeout(GREETING_MILLIS);
      if (!MessageDigest.isEqual(secret, socket.getInputStream().readNBytes(SECRET_LENGTH))) {
        return;
      }
      socket.setSoTimeout(0);
      Connection connection = new Connection(socket);
      try {
        while (true) {
          Call call = new Call(connection);
          call.finish(operations.run(call));
        }
      } catch (RuntimeException | Error e) {
        connection.tell("error", describe(e));
      }
    } catch (IOException | UncheckedIOException e) {
      // Python hung up, and nobody is left to tell.
    }
  }

  /** The name of Python's exception, and its arguments. */
  private static List<String> describe(Throwable e) {
    String message = String.valueOf(e.getMessage());
    if (e instanceof DataException data) {
      return List.of("DataError", message, data.file(), Long.toString(data.line()));
    } else if (e instanceof ModelException model) {
      return List.of("ModelError", message, model.reason().name());
    } else if (e instanceof UsageException) {
      return List.of("UsageError", message);
    } else if (e instanceof GraftException) {
      return List.of("GraftError", message);
    } else if (e instanceof OutOfMemoryError error) {
      return describe(new MemoryException(error));
    }
    StringWriter trace = new StringWriter();
    e.printStackTrace(new PrintWriter(trace));
    return List.of("GraftError", "internal error: " + trace);
  }
}
