package dev.graft.workbench;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Handler;
import io.javalin.http.UnauthorizedResponse;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Set;

/** Runs before every request, and keeps other users and other web sites out. */
final class Guard implements Handler {
  private static final String BEARER = "Bearer ";
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";

  private final byte[] token;

  Guard(String token) {
    this.token = token.getBytes(StandardCharsets.UTF_8);
  }

  @Override
  public void handle(Context context) {
    context
        .header("Content-Security-Policy", POLICY)
        .header("X-Content-Type-Options", "nosniff")
        .header("Referrer-Policy", "no-referrer")
        .header("Cross-Origin-Resource-Policy", "same-origin")
        .header("Cache-Control", "no-store");
    // A site that points its own name at this machine still sends that name.
    int port = context.req().getLocalPort();
    String host = String.valueOf(context.header("Host"));
    if (!Set.of(Server.HOST + ":" + port, "localhost:" + port).contains(host)) {
      throw new ForbiddenResponse("wrong Host");
    }
    String origin = context.header("Origin");
    if (origin != null && !origin.equals("http://" + host)) {
      throw new ForbiddenResponse("wrong Origin");
    }
  }

  /** Runs before every call for data. The page's own files hold none. */
  void requireToken(Context context) {
    String header = context.header("Authorization");
    String given =
        header != null && header.startsWith(BEARER)
            ? header.substring(BEARER.length())
            : context.queryParam("token");
    if (given == null || !MessageDigest.isEqual(token, given.getBytes(StandardCharsets.UTF_8))) {
      throw new UnauthorizedResponse(
          "the token is missing or wrong; open the address that the workbench printed");
    }
  }
}
