package dev.graft.onnx;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.graft.text.Printable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Weights in the safetensors format: the length of a JSON header, the header, and the tensors'
 * bytes. A fault in the file is an {@link IllegalArgumentException}.
 */
final class Safetensors {
  /** The format's own limit. */
  private static final long LONGEST_HEADER = 100_000_000;

  private final FileChannel file;
  private final MessageDigest digest;
  private final JsonNode header;
  private final long start;

  /** The digest takes in each tensor that is read, and no other. */
  Safetensors(FileChannel file, MessageDigest digest) throws IOException {
    this.file = file;
    this.digest = digest;
    long length = map(0, Long.BYTES).getLong();
    if (length < 0 || length > LONGEST_HEADER) {
      throw new IllegalArgumentException("it is not in the safetensors format");
    }
    ByteBuffer mapped = map(Long.BYTES, length);
    byte[] json = new byte[mapped.remaining()];
    mapped.get(json);
    try {
      header = new ObjectMapper().readTree(json);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("its header is not JSON", e);
    }
    start = Long.BYTES + length;
  }

  /** The name of the first tensor that ends so. */
  Optional<String> ending(String suffix) {
    return header.properties().stream()
        .map(entry -> entry.getKey())
        .filter(name -> name.endsWith(suffix))
        .sorted()
        .findFirst();
  }

  boolean has(String name) {
    return header.has(name);
  }

  /** A tensor's values, row by row. It must have this shape. */
  float[] read(String name, int... shape) throws IOException {
    JsonNode entry = header.path(name);
    List<Integer> found = new ArrayList<>();
    entry.path("shape").forEach(size -> found.add(size.asInt()));
    if (!found.equals(Arrays.stream(shape).boxed().toList())) {
      throw new IllegalArgumentException(
          Printable.of(name)
              + (has(name) ? " does not have the shape that config.json gives" : " is missing"));
    }
    String type = entry.path("dtype").asText();
    if (!List.of("F32", "F16", "BF16").contains(type)) {
      throw new IllegalArgumentException(
          "its weights are " + Printable.quote(type) + ", not floats");
    }
    int size = Arrays.stream(shape).reduce(1, Math::multiplyExact);
    long from = entry.path("data_offsets").path(0).asLong(-1);
    long length = (long) size * (type.equals("F32") ? Float.BYTES : Short.BYTES);
    if (from < 0 || entry.path("data_offsets").path(1).asLong() - from != length) {
      throw new IllegalArgumentException(Printable.of(name) + " has the wrong offsets");
    }
    ByteBuffer bytes = map(Math.addExact(start, from), length);
    digest.update(bytes.duplicate());
    float[] values = new float[size];
    if (type.equals("F32")) {
      bytes.asFloatBuffer().get(values);
    } else {
      boolean brain = type.equals("BF16");
      for (int i = 0; i < size; i++) {
        values[i] = brain ? Float.intBitsToFloat(bytes.getShort() << 16) : half(bytes.getShort());
      }
    }
    for (float value : values) {
      if (!Float.isFinite(value)) {
        throw new IllegalArgumentException(Printable.of(name) + " has values that are not numbers");
      }
    }
    return values;
  }

  /** IEEE 754's binary16, which Java reads itself only from version 20. */
  private static float half(short bits) {
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    float size =
        exponent == 31
            ? Float.NaN
            : Math.scalb(
                (float) (exponent == 0 ? fraction : 1024 + fraction), Math.max(exponent, 1) - 25);
    return bits < 0 ? -size : size;
  }

  private ByteBuffer map(long from, long length) throws IOException {
    if (length > file.size() - from) {
      throw new IllegalArgumentException("it is cut short");
    }
    return file.map(FileChannel.MapMode.READ_ONLY, from, length).order(ByteOrder.LITTLE_ENDIAN);
  }
}
