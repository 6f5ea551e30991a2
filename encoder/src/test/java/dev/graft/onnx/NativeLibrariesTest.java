package dev.graft.onnx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NativeLibrariesTest {
  /** A library names each version of glibc whose symbols it needs. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "/native/lib/linux-x86_64/cpu/libtokenizers.so",
        "/native/lib/linux-aarch64/cpu/libtokenizers.so",
        "/ai/onnxruntime/native/linux-x64/libonnxruntime.so",
        "/ai/onnxruntime/native/linux-aarch64/libonnxruntime.so"
      })
  void needsNoNewerGlibcThanTheManualSays(String library) throws IOException {
    try (InputStream in = NativeLibraries.class.getResourceAsStream(library)) {
      String bytes = new String(in.readAllBytes(), ISO_8859_1);
      assertThat(Pattern.compile("GLIBC_2\\.(\\d+)").matcher(bytes).results())
          .map(match -> Integer.parseInt(match.group(1)))
          .isNotEmpty()
          .allMatch(minor -> minor <= 27);
    }
  }
}
