package dev.graft.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.error.CancelledException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Messages to and from Python, each a count of fields and then each field after its length. Python
 * speaks only to make a call, and when it is asked for input.
 */
final class Connection {
  private static final int BUFFER = 1 << 16;

  private final DataOutputStream out;
  private final BlockingQueue<List<byte[]>> received = new LinkedBlockingQueue<>();

  /** The calling thread is interrupted when Python hangs up, which cancels its job. */
  Connection(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream(), BUFFER));
    DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    Thread owner = Thread.currentThread();
    new Thread(() -> listen(in, owner)).start();
  }

  private void listen(DataInputStream in, Thread owner) {
    try {
      while (true) {
        List<byte[]> fields = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
          byte[] field = new byte[in.readInt()];
          in.readFully(field);
          fields.add(field);
        }
        received.add(fields);
      }
    } catch (IOException | OutOfMemoryError e) {
      owner.interrupt();
    }
  }

  List<byte[]> receive() {
    try {
      return received.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    }
  }

  /** Sends a message at once, and all that waited before it. */
  void tell(String kind, List<String> fields) {
    write(
        kind, fields.stream().map(field -> ByteBuffer.wrap(field.getBytes(UTF_8))).toList(), true);
  }

  /** Sends a part of a result, when enough has gathered. */
  void send(String kind, List<ByteBuffer> fields) {
    write(kind, fields, false);
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
  private synchronized void write(String kind, List<ByteBuffer> fields, boolean flush) {
    try {
      out.writeInt(1 + fields.size());
      out.writeInt(kind.length());
      out.writeBytes(kind);
      for (ByteBuffer field : fields) {
        out.writeInt(field.remaining());
        out.write(field.array(), field.position(), field.remaining());
      }
      if (flush) {
        out.flush();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
