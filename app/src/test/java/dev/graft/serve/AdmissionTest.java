package dev.graft.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.http.Servers;
import io.javalin.Javalin;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  @Test
  void workIsCancelledWhenItsClientLeaves() throws Exception {
    CountDownLatch started = new CountDownLatch(1);
    CountDownLatch cancelled = new CountDownLatch(1);
    Supplier<Reply> endless =
        () -> {
          started.countDown();
          while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
          cancelled.countDown();
          return Reply.json("");
        };
    Admission admission = new Admission(new ModelServer.Limits(1, 0, 100));
    Javalin javalin =
        Servers.create(
            config -> config.routes.get("/", c -> admission.serve(c, (same, body) -> endless)),
            (failure, context) -> {});
    javalin.start("127.0.0.1", 0);
    try {
      try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), javalin.port())) {
        socket.getOutputStream().write("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));
        assertThat(started.await(1, TimeUnit.MINUTES)).isTrue();
      }
      assertThat(cancelled.await(1, TimeUnit.MINUTES)).isTrue();
    } finally {
      admission.close();
      javalin.stop();
    }
  }
}
