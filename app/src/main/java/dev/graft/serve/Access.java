package dev.graft.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.error.UsageException;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.UnauthorizedResponse;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a server listens, and who may use its model: this machine, a token's holders, or all. */
public final class Access {
  /** The path parameter that may hold the token. */
  static final String TOKEN = "token";

  private static final String BEARER = "Bearer ";
  private static final Pattern URL_SAFE = Pattern.compile("[A-Za-z0-9._~-]{16,}");
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127(\\.\\d+){3}|\\[(::1|0:0:0:0:0:0:0:1)])(:\\d+)?");

  private final InetAddress address;
  private final @Nullable String token;
  private final boolean open;

  /** Any address but loopback needs a token, unless the server is meant to be {@code open}. */
  public Access(InetAddress address, @Nullable String token, boolean open) {
    if (token != null && open) {
      throw new UsageException("there is both a token and --no-token; drop one of them");
    }
    if (token == null && !open && !address.isLoopbackAddress()) {
      throw new UsageException(
          "other machines can reach "
              + address.getHostAddress()
              + ", so set GRAFT_TOKEN or give --token-file; --no-token lets everybody in");
    }
    if (token != null && !URL_SAFE.matcher(token).matches()) {
      throw new UsageException("a token has 16 or more letters, digits and signs of . _ ~ -");
    }
    this.address = address;
    this.token = token;
    this.open = open;
  }

  InetAddress address() {
    return address;
  }

  void check(Context context) {
    if (token != null) {
      checkToken(context, token);
    } else if (!open) {
      checkLocal(context);
    }
  }

  private static void checkToken(Context context, String token) {
    String given = context.pathParamMap().get(TOKEN);
    String header = context.header("Authorization");
    if (given == null
        && header != null
        && header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      given = header.substring(BEARER.length());
    }
    if (given == null || !MessageDigest.isEqual(token.getBytes(UTF_8), given.getBytes(UTF_8))) {
      throw new UnauthorizedResponse("the token is missing or wrong");
    }
  }

  /** A web site can make a browser call loopback, but the browser then sends that site's name. */
  private static void checkLocal(Context context) {
    String host = String.valueOf(context.header("Host"));
    String origin = context.header("Origin");
    if (!LOOPBACK.matcher(host).matches() || (origin != null && !origin.equals("http://" + host))) {
      throw new ForbiddenResponse(
          "without a token, the server answers only at localhost, and not to other sites' pages");
    }
  }
}
