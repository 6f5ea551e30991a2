package dev.graft.onnx;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** Runs a graph on one sequence of pieces, on the calling thread. Safe to share between threads. */
final class Transformer {
  private final OrtEnvironment environment;
  private final OrtSession session;
  private final Set<String> inputs;

  Transformer(byte[] model) throws OrtException {
    NativeLibraries.load();
    environment = OrtEnvironment.getEnvironment();
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
      session = environment.createSession(model, options);
    }
    inputs = session.getInputNames();
  }

  /** The graph's first output: the pieces' vectors, one after another. */
  float[] run(long[] pieces) throws OrtException {
    Map<String, OnnxTensor> tensors = new HashMap<>();
    try {
      long[] shape = {1, pieces.length};
      for (String input : inputs) {
        LongBuffer values = LongBuffer.wrap(input(input, pieces));
        tensors.put(input, OnnxTensor.createTensor(environment, values, shape));
      }
      try (OrtSession.Result result = session.run(tensors)) {
        return ((OnnxTensor) result.get(0)).getFloatBuffer().array();
      }
    } finally {
      tensors.values().forEach(OnnxTensor::close);
    }
  }

  private static long[] input(String name, long[] pieces) {
    return switch (name) {
      case "input_ids" -> pieces;
      case "token_type_ids" -> new long[pieces.length];
      case "position_ids" -> LongStream.range(0, pieces.length).toArray();
      case "attention_mask" -> Arrays.stream(pieces).map(piece -> 1).toArray();
      default ->
          throw new IllegalArgumentException(
              "it has an input named " + name + ", where BERT has input_ids");
    };
  }
}
