package dev.graft.onnx;

import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads and makes the constants of an ONNX graph. */
final class Tensors {
  private Tensors() {}

  static int size(TensorProto tensor) {
    return Math.toIntExact(tensor.getDimsList().stream().reduce(1L, Math::multiplyExact));
  }

  static boolean isFloatMatrix(TensorProto tensor) {
    return tensor.getDimsCount() == 2 && tensor.getDataType() == DataType.FLOAT_VALUE;
  }

  /** The values of a tensor of floats, bytes or longs, which ONNX stores raw or in a list. */
  static float[] values(TensorProto tensor) {
    int size = size(tensor);
    ByteBuffer raw = tensor.getRawData().asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    int listed =
        tensor.getFloatDataCount() + tensor.getInt32DataCount() + tensor.getInt64DataCount();
    if (size > Math.max(raw.remaining(), listed)) {
      throw new IllegalArgumentException(tensor.getName() + " has fewer values than its shape");
    }
    float[] values = new float[size];
    boolean isRaw = tensor.hasRawData();
    for (int i = 0; i < size; i++) {
      values[i] =
          switch (tensor.getDataType()) {
            case DataType.FLOAT_VALUE -> isRaw ? raw.getFloat() : tensor.getFloatData(i);
            case DataType.INT8_VALUE -> isRaw ? raw.get() : (float) tensor.getInt32Data(i);
            case DataType.UINT8_VALUE -> (float) (isRaw ? raw.get() & 255 : tensor.getInt32Data(i));
            case DataType.INT64_VALUE -> (float) (isRaw ? raw.getLong() : tensor.getInt64Data(i));
            default ->
                throw new IllegalArgumentException(
                    tensor.getName() + " holds " + DataType.forNumber(tensor.getDataType()));
          };
    }
    return values;
  }

  static TensorProto of(float[] values, long... shape) {
    ByteBuffer raw = ByteBuffer.allocate(Float.BYTES * values.length);
    raw.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(values);
    return of(DataType.FLOAT_VALUE, raw.array(), shape);
  }

  static TensorProto of(byte[] values, long... shape) {
    return of(DataType.INT8_VALUE, values, shape);
  }

  private static TensorProto of(int type, byte[] raw, long[] shape) {
    return TensorProto.newBuilder()
        .setDataType(type)
        .addAllDims(Arrays.stream(shape).boxed().toList())
        .setRawData(ByteString.copyFrom(raw))
        .build();
  }
}
