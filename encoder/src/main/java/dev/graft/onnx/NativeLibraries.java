package dev.graft.onnx;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import dev.graft.encode.UserCache;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/**
 * Loads ONNX Runtime and Hugging Face's tokenizers from their jars. Unpacking them is half of the
 * encoder's start, so the user's cache keeps them.
 *
 * <p>DJL's own loader is not on the class path: it reports to a telemetry service, probes for CUDA,
 * and downloads a library if it finds a GPU.
 */
final class NativeLibraries {
  /** Tells ONNX Runtime where its libraries are. */
  private static final String RUNTIME_PATH = "onnxruntime.native.path";

  private static boolean loaded;

  private NativeLibraries() {}

  /** Throws a {@link LinkageError} on a platform without them. */
  static synchronized void load() {
    try {
      if (!loaded && !loadFromCache()) {
        Path scratch = Files.createTempDirectory("graft-native");
        try {
          loadFrom(scratch);
        } finally {
          FileUtils.deleteQuietly(scratch.toFile());
        }
      }
      loaded = true;
    } catch (IOException | OrtException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** The cache may be read-only, forbid code, or be in use by another class loader. */
  private static boolean loadFromCache() throws OrtException {
    Optional<Path> cache = UserCache.folder("native");
    try {
      if (cache.isPresent()) {
        loadFrom(cache.get());
      }
      return cache.isPresent();
    } catch (IOException | UnsatisfiedLinkError e) {
      return false;
    }
  }

  private static void loadFrom(Path parent) throws IOException, OrtException {
    String name = System.getProperty("os.name");
    String system = name.startsWith("Win") ? "win" : name.startsWith("Mac") ? "osx" : "linux";
    String platform = system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
    List<String> tokenizer = new ArrayList<>();
    if (system.equals("win")) {
      tokenizer.addAll(List.of("libwinpthread-1", "libgcc_s_seh-1", "libstdc++-6"));
    }
    tokenizer.add("tokenizers");
    load("/native/lib/" + platform + "/cpu/", tokenizer, parent);

    // A user may have a build of their own.
    boolean unpack = System.getProperty(RUNTIME_PATH) == null;
    try {
      if (unpack) {
        String packed = "/ai/onnxruntime/native/" + platform.replace("x86_64", "x64") + "/";
        Path folder = load(packed, List.of("onnxruntime", "onnxruntime4j_jni"), parent);
        System.setProperty(RUNTIME_PATH, folder.toString());
      }
      // Failures come as exceptions, and the runtime would also print them.
      OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL).setTelemetry(false);
    } finally {
      if (unpack) {
        System.clearProperty(RUNTIME_PATH);
      }
    }
  }

  /** Loads libraries in their order from a folder that is named after their content. */
  private static Path load(String packed, List<String> libraries, Path parent) throws IOException {
    List<String> files = libraries.stream().map(System::mapLibraryName).toList();
    long version = 0;
    for (String file : files) {
      version = 31 * version + checksum(packed + file);
    }
    Path folder = parent.resolve(Long.toHexString(version)).toAbsolutePath();
    for (String file : files) {
      Path copy = folder.resolve(file);
      if (!Files.exists(copy)
          || FileUtils.checksumCRC32(copy.toFile()) != checksum(packed + file)) {
        unpack(packed + file, Files.createDirectories(folder), copy);
      }
      System.load(copy.toString());
    }
    return folder;
  }

  private static void unpack(String resource, Path folder, Path copy) throws IOException {
    Path part = Files.createTempFile(folder, "", ".part");
    try (InputStream in = open(resource).getInputStream()) {
      FileUtils.copyToFile(in, part.toFile());
      Files.move(part, copy, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(part);
    }
  }

  /** The CRC-32 of a resource in a jar. Any other matches no file, and is unpacked every time. */
  private static long checksum(String resource) throws IOException {
    return open(resource) instanceof JarURLConnection jar ? jar.getJarEntry().getCrc() : -1;
  }

  private static URLConnection open(String resource) throws IOException {
    URL url = NativeLibraries.class.getResource(resource);
    if (url == null) {
      throw new UnsatisfiedLinkError("there is no " + resource.substring(1));
    }
    return url.openConnection();
  }
}
