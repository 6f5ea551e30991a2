package dev.graft.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import java.security.MessageDigest;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The checks that keep other users and other web sites away from a server. */
public final class Guard {
  private static final String BEARER = "Bearer ";
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127(\\.\\d+){3}|\\[(::1|0:0:0:0:0:0:0:1)])(:\\d+)?");
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:;"
          + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";

  private Guard() {}

  /** Tells a browser to load nothing from elsewhere, and neither to keep nor share the answer. */
  static void protect(Context context) {
    context
        .header("Content-Security-Policy", POLICY)
        .header("X-Content-Type-Options", "nosniff")
        .header("Referrer-Policy", "no-referrer")
        .header("Cross-Origin-Resource-Policy", "same-origin")
        .header("Cache-Control", "no-store");
  }

  /** A web site can make a browser call loopback, but the browser then sends that site's name. */
  public static void requireLocal(Context context) {
    String host = String.valueOf(context.header("Host"));
    String origin = context.header("Origin");
    if (!LOOPBACK.matcher(host).matches() || (origin != null && !origin.equals("http://" + host))) {
      throw new ForbiddenResponse(
          "this server answers only at localhost, and not to other sites' pages");
    }
  }

  /** The token in a request's Authorization header. */
  public static @Nullable String bearer(Context context) {
    String header = context.header("Authorization");
    return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? header.substring(BEARER.length())
        : null;
  }

  /** Compares in a time that tells nothing of the token. */
  public static boolean matches(String token, @Nullable String given) {
    return given != null && MessageDigest.isEqual(token.getBytes(UTF_8), given.getBytes(UTF_8));
  }
}
