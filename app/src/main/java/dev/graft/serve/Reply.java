package dev.graft.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.util.List;

/** A whole answer in UTF-8. No answer is streamed, so that a failure always has its status. */
record Reply(String type, byte[] body, List<String> warnings) {
  static final String JSON_TYPE = "application/json";
  static final ObjectMapper JSON = new ObjectMapper();

  Reply(String type, byte[] body) {
    this(type, body, List.of());
  }

  static Reply json(Object value) {
    try {
      return new Reply(JSON_TYPE, JSON.writeValueAsBytes(value));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  String contentType() {
    return type + "; charset=utf-8";
  }

  /** Returns once the last byte is on its way. */
  void send(Context context) throws IOException {
    for (String warning : warnings) {
      // Encoded, a warning has no comma or line break, whatever it quotes.
      context
          .res()
          .addHeader("Graft-Warning", URLEncoder.encode(warning, UTF_8).replace("+", "%20"));
    }
    context.contentType(contentType()).res().setContentLength(body.length);
    try (OutputStream out = context.res().getOutputStream()) {
      out.write(body);
    }
  }
}
