package dev.graft.serve;

import dev.graft.error.UsageException;
import dev.graft.http.Guard;
import io.javalin.http.Context;
import io.javalin.http.UnauthorizedResponse;
import java.net.InetAddress;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a server listens, and who may use its model: this machine, a token's holders, or all. */
public final class Access {
  /** The path parameter that may hold the token. */
  static final String TOKEN = "token";

  private static final Pattern URL_SAFE = Pattern.compile("[A-Za-z0-9._~-]{16,}");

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
      String given = context.pathParamMap().getOrDefault(TOKEN, Guard.bearer(context));
      if (!Guard.matches(token, given)) {
        throw new UnauthorizedResponse("the token is missing or wrong");
      }
    } else if (!open) {
      Guard.requireLocal(context);
    }
  }
}
