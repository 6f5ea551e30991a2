package dev.graft.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnsafeByteOperations;
import dev.graft.error.GraftException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * An encoder ready to load.
 *
 * @param hash of the recipe and of the files that it was applied to
 * @param graph the ONNX model that {@link Preparation} made
 * @param tokenizer the content of {@code tokenizer.json}
 */
record Prepared(String name, String hash, byte[] graph, String tokenizer) {
  private static final ByteString POINTER = ByteString.copyFromUtf8("version https://git-lfs");

  /**
   * The outputs used, in twelfths of the depth: of six layers, the second one's attention and the
   * whole third. Layers 2 and 4 take a third longer, and parse no better.
   */
  private static final int[] DEPTHS = {3, 6};

  /**
   * Part of every hash: a version, the depths, and that pieces are averaged and have their opening
   * and closing ones. Change it with any code that changes the vectors, and old models are refused.
   */
  private static final String RECIPE = "1 [3, 6]truetruetrue";

  static Prepared from(EncoderFiles files) {
    return from(files, Layers.MEANS);
  }

  /** The layers apply only to safetensors. */
  static Prepared from(EncoderFiles files, Layers layers) {
    MessageDigest digest = DigestUtils.getSha256Digest();
    String tokenizer = readTokenizer(files.tokenizer());
    BertConfig config = files.isExport() ? null : BertConfig.read(files.config());
    String recipe = config == null ? RECIPE : layers.recipe + config.identity();
    // Git may have changed the line ends, which stand only between the values of JSON.
    digest.update((recipe + tokenizer.replace("\r", "")).getBytes(UTF_8));
    Path file = files.model();
    try {
      try (InputStream in = Files.newInputStream(file)) {
        if (POINTER.equals(ByteString.copyFrom(in.readNBytes(POINTER.size())))) {
          throw new GraftException(file + ": only a pointer to the model; run git lfs pull");
        }
      }
      ModelProto model =
          config == null
              ? Preparation.prepare(readModel(file, digest), DEPTHS)
              : readWeights(file, config, layers, digest);
      byte[] graph = model.toByteArray();
      return new Prepared(
          files.name(), HexFormat.of().formatHex(digest.digest()), graph, tokenizer);
    } catch (InvalidProtocolBufferException e) {
      throw new GraftException(file + ": not an ONNX model, or one that is cut short", e);
    } catch (IOException e) {
      throw new GraftException(file + ": cannot be read (" + e + ")", e);
    } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException e) {
      throw unsupported(file, e);
    }
  }

  static GraftException unsupported(Object file, Exception cause) {
    return new GraftException(
        file + ": damaged, or not a BERT-style encoder: " + cause.getMessage(), cause);
  }

  static String readTokenizer(Path file) {
    try {
      return Files.readString(file).replaceFirst("^\ufeff", "");
    } catch (CharacterCodingException e) {
      throw new GraftException(file + ": not a tokenizer: it is not text in UTF-8", e);
    } catch (IOException e) {
      throw new GraftException(file + ": cannot be read (" + e + ")", e);
    }
  }

  private static ModelProto readWeights(
      Path file, BertConfig config, Layers layers, MessageDigest digest) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return BertGraph.build(config, new Safetensors(channel, digest), layers);
    }
  }

  private static ModelProto readModel(Path file, MessageDigest digest) throws IOException {
    ByteString bytes = map(file, 0, Files.size(file), digest);
    CodedInputStream in = bytes.newCodedInput();
    in.enableAliasing(true);
    ModelProto.Builder model = ModelProto.parseFrom(in).toBuilder();
    for (TensorProto.Builder tensor : model.getGraphBuilder().getInitializerBuilderList()) {
      if (tensor.getDataType() == TensorProto.DataType.FLOAT16_VALUE) {
        throw new GraftException(file + ": its weights are in half precision; export it in fp32");
      }
      if (tensor.getDataLocation() == TensorProto.DataLocation.EXTERNAL) {
        tensor.setRawData(external(file, tensor, digest)).clearDataLocation().clearExternalData();
      }
    }
    return model.build();
  }

  /** Reads weights that stand in a file of their own, as large and recent exports have them. */
  private static ByteString external(Path model, TensorProto.Builder tensor, MessageDigest digest)
      throws IOException {
    Map<String, String> place = new HashMap<>();
    for (StringStringEntryProto entry : tensor.getExternalDataList()) {
      place.put(entry.getKey(), entry.getValue());
    }
    Path location = Path.of(place.getOrDefault("location", "")).normalize();
    if (location.getRoot() != null || location.startsWith("..")) {
      throw new GraftException(model + ": its weights are outside its folder, in " + location);
    }
    Path file = model.resolveSibling(location);
    if (!Files.isRegularFile(file)) {
      throw new GraftException(file + ": no such file; it holds the weights of " + model);
    }
    long offset = Long.parseLong(place.getOrDefault("offset", "0"));
    long left = Files.size(file) - offset;
    long length = place.containsKey("length") ? Long.parseLong(place.get("length")) : left;
    if (left < 0 || length > left) {
      throw new GraftException(file + ": cut short");
    }
    return map(file, offset, length, digest);
  }

  private static ByteString map(Path file, long offset, long length, MessageDigest digest)
      throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      ByteString bytes =
          UnsafeByteOperations.unsafeWrap(
              channel.map(FileChannel.MapMode.READ_ONLY, offset, length));
      digest.update(bytes.asReadOnlyByteBuffer());
      return bytes;
    }
  }
}
