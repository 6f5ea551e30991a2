package dev.graft.spark;

import dev.graft.format.Failures;
import dev.graft.format.Input;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.EncoderHandle;
import dev.graft.pipeline.Model;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * A model's file, broadcast once, and decoded once in each JVM that needs it.
 *
 * @param encoder the local folder of its encoder on every machine, or empty for the default one
 */
record SharedModel(Broadcast<byte[]> file, String encoder) implements Serializable {
  /** Spark gives all of a JVM's tasks the same array, and the model goes when that does. */
  private static final Map<byte[], Model> LOADED = new WeakHashMap<>();

  static SharedModel of(JavaSparkContext spark, byte[] file, String encoder) {
    // Each machine may download an encoder that is named, and to name en-xl is to name its own.
    String named = encoder.isEmpty() && isXl(file) ? Bundled.XL_ENCODER : encoder;
    located(file, named).open();
    return new SharedModel(spark.broadcast(file), named);
  }

  private static boolean isXl(byte[] file) {
    EncoderHandle own = decode("the model", file).encoder();
    return own != null
        && own.name().equals(Bundled.XL_ENCODER)
        && Bundled.EN_XL.isPresent()
        && Arrays.equals(file, Bundled.EN_XL.load().toBytes());
  }

  /** The bytes of a file on any of Hadoop's file systems, or else of a bundled model. */
  static byte[] read(String name, Configuration hadoop) {
    Path path = new Path(name);
    try {
      FileSystem system = path.getFileSystem(hadoop);
      Optional<Bundled> bundled = Bundled.named(name);
      if (bundled.isPresent() && !(system.exists(path) && system.getFileStatus(path).isFile())) {
        return bundled.get().load().toBytes();
      }
      try (InputStream in = system.open(path)) {
        byte[] file = in.readAllBytes();
        decode(name, file);
        return file;
      }
    } catch (IOException e) {
      throw Failures.cannot("read", name, e);
    }
  }

  static synchronized Model decode(String name, byte[] file) {
    return LOADED.computeIfAbsent(
        file,
        bytes -> {
          try (InputStream in = Input.of(name, new ByteArrayInputStream(bytes)).bytes()) {
            return Model.read(name, in);
          } catch (IOException e) {
            throw Failures.cannot("read", name, e);
          }
        });
  }

  Model get() {
    return located(file.value(), encoder);
  }

  private static Model located(byte[] file, String encoder) {
    return decode("the model", file).withEncoder(encoder.isEmpty() ? null : Paths.get(encoder));
  }
}
