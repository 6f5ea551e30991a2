package dev.graft.serve;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** A whole answer in UTF-8. No answer is streamed, so that a failure always has its status. */
record Reply(String type, byte[] body) {
  static final String JSON_TYPE = "application/json";
  static final ObjectMapper JSON = new ObjectMapper();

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
    context.contentType(contentType()).res().setContentLength(body.length);
    try (OutputStream out = context.res().getOutputStream()) {
      out.write(body);
    }
  }
}
