package dev.graft.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.error.UsageException;
import dev.graft.text.Printable;
import io.javalin.http.Context;
import io.javalin.http.UnsupportedMediaTypeResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.http.MultiPartConfig;
import org.eclipse.jetty.http.MultiPartFormData;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.Attributes;
import org.eclipse.jetty.util.UrlEncoded;

/**
 * A request's parameters, from its query and its form. The servlet's own parsers would put uploads
 * on disk, and pass over bytes that are not UTF-8.
 */
final class FormParameters {
  private static final MultiPartConfig IN_MEMORY =
      new MultiPartConfig.Builder()
          .maxSize(Integer.MAX_VALUE)
          .maxPartSize(Integer.MAX_VALUE)
          .maxMemoryPartSize(Integer.MAX_VALUE)
          .build();

  private final Map<String, String> values = new HashMap<>();

  private FormParameters() {}

  static Map<String, String> read(Context context, byte[] body) {
    FormParameters form = new FormParameters();
    form.addEncoded(Objects.requireNonNullElse(context.queryString(), ""));
    String type = Objects.requireNonNullElse(context.contentType(), "");
    String lower = type.toLowerCase(Locale.ROOT);
    if (lower.startsWith("multipart/form-data")) {
      form.addParts(type, body);
    } else if (lower.startsWith("application/x-www-form-urlencoded")) {
      form.addEncoded(text(ByteBuffer.wrap(body)));
    } else if (body.length > 0) {
      throw new UnsupportedMediaTypeResponse(
          "send application/x-www-form-urlencoded or multipart/form-data");
    }
    return form.values;
  }

  private void addEncoded(String encoded) {
    try {
      UrlEncoded.decodeUtf8To(encoded, 0, encoded.length(), this::add, false, false, false);
    } catch (IllegalArgumentException e) {
      throw new UsageException("the parameters are not percent-encoded UTF-8");
    }
  }

  private void addParts(String type, byte[] body) {
    Content.Source source = Content.Source.from(ByteBuffer.wrap(body));
    try (MultiPartFormData.Parts parts =
        MultiPartFormData.getParts(source, new Attributes.Mapped(), type, IN_MEMORY)) {
      for (MultiPart.Part part : parts) {
        add(
            String.valueOf(part.getName()),
            text(Content.Source.asByteBuffer(part.createContentSource())));
      }
    } catch (IOException | CompletionException | IllegalStateException e) {
      throw new UsageException("the multipart body is malformed");
    }
  }

  private void add(String name, String value) {
    if (values.put(name, value) != null) {
      throw new UsageException("the parameter " + Printable.quote(name) + " is given twice");
    }
  }

  private static String text(ByteBuffer bytes) {
    try {
      return UTF_8.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      throw new UsageException("byte " + bytes.position() + " of a parameter is not valid UTF-8");
    }
  }
}
