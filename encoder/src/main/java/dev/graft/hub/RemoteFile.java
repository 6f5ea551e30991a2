package dev.graft.hub;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_PARTIAL;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.graft.learn.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * A file on the hub.
 *
 * @param hash its SHA-256, or if it is small, the SHA-1 that Git gives it
 */
record RemoteFile(HubSettings settings, URI address, String commit, String hash, long size) {
  private static final int MOST_REDIRECTS = 10;
  private static final int SHA1_DIGITS = 40;
  private static final int BUFFER = 1 << 16;

  /** An answer that is not the file. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1;
    final int status;

    Refusal(int status) {
      super("it answers with HTTP status " + status);
      this.status = status;
    }
  }

  static RemoteFile at(HubSettings settings, URI address) throws IOException {
    HttpURLConnection answer = request(settings, address, "HEAD", 0);
    // Both become names in the cache, so nothing but digits will do.
    String commit = header(answer, "X-Repo-Commit");
    String hash = header(answer, "X-Linked-Etag", "ETag").replaceAll("^W/|\"", "");
    long size = NumberUtils.toLong(header(answer, "X-Linked-Size", "Content-Length"), -1);
    if (!commit.matches("[0-9a-f]{40}") || !hash.matches("[0-9a-f]{40}|[0-9a-f]{64}") || size < 0) {
      throw new IOException("its answer lacks the file's version, hash or size");
    }
    return new RemoteFile(settings, address, commit, hash, size);
  }

  private static String header(HttpURLConnection answer, String... names) {
    return Stream.of(names)
        .map(answer::getHeaderField)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("");
  }

  /**
   * Follows redirects by hand, so that the token never leaves the hub's own host. A large file lies
   * on another, and it is the hub's redirect that describes it.
   */
  private static HttpURLConnection request(
      HubSettings settings, URI first, String method, long from) throws IOException {
    URI address = first;
    for (int hop = 0; hop <= MOST_REDIRECTS; hop++) {
      HttpURLConnection call = (HttpURLConnection) address.toURL().openConnection();
      call.setRequestMethod(method);
      call.setInstanceFollowRedirects(false);
      call.setConnectTimeout(settings.timeoutMillis());
      call.setReadTimeout(settings.timeoutMillis());
      call.setRequestProperty("User-Agent", "graft");
      call.setRequestProperty("Accept", "*/*");
      call.setRequestProperty("Accept-Encoding", "identity");
      if (from > 0) {
        call.setRequestProperty("Range", "bytes=" + from + "-");
      }
      if (Objects.equals(address.getAuthority(), first.getAuthority())) {
        settings
            .token()
            .ifPresent(token -> call.setRequestProperty("Authorization", "Bearer " + token));
      }
      int status = call.getResponseCode();
      boolean redirected = status / 100 == 3 && !header(call, "Location").isEmpty();
      if (!redirected && status != HTTP_OK && status != HTTP_PARTIAL) {
        throw new Refusal(status);
      }
      if (!redirected || (method.equals("HEAD") && !header(call, "X-Linked-Size").isEmpty())) {
        return call;
      }
      address = address.resolve(header(call, "Location"));
      call.disconnect();
      if (!first.getScheme().equals(address.getScheme())) {
        throw new IOException("it redirects from " + first.getScheme() + " to another protocol");
      }
    }
    throw new IOException("it redirects without end");
  }

  /** Completes a file that may hold the beginning already, and deletes it if its hash is wrong. */
  void download(Path part, String task, Progress progress) throws IOException {
    long had = Files.exists(part) ? Files.size(part) : 0;
    if (had < size) {
      HttpURLConnection answer = request(settings, address, "GET", had);
      boolean resumed = answer.getResponseCode() == HTTP_PARTIAL;
      long done = resumed ? had : 0;
      try (InputStream in = answer.getInputStream();
          OutputStream out =
              Files.newOutputStream(
                  part,
                  StandardOpenOption.CREATE,
                  resumed ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING)) {
        byte[] buffer = new byte[BUFFER];
        for (int count; done < size && (count = in.read(buffer)) >= 0; ) {
          out.write(buffer, 0, count);
          done += count;
          progress.step(task, Math.min(done, size), size);
        }
      }
      if (done < size) {
        throw new IOException("the connection ended early; run the command again to resume");
      }
    }
    if (!hash.equals(hashOf(part))) {
      Files.delete(part);
      throw new IOException("what came has the wrong hash; run the command again");
    }
  }

  private String hashOf(Path file) throws IOException {
    MessageDigest digest =
        hash.length() == SHA1_DIGITS
            ? DigestUtils.updateDigest(
                DigestUtils.getSha1Digest(), ("blob " + size + "\0").getBytes(US_ASCII))
            : DigestUtils.getSha256Digest();
    return HexFormat.of().formatHex(DigestUtils.digest(digest, file));
  }
}
