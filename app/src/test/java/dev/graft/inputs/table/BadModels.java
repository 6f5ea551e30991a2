package dev.graft.inputs.table;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/** The four ways in which a model file is refused. */
public final class BadModels {
  private static final int VERSION_AT = 8;
  private static final int HEADER_CHECKSUM_AT = 20;

  private BadModels() {}

  public static List<SavedFile> of(byte[] model) {
    byte[] flipped = model.clone();
    flipped[model.length / 2] ^= 1;
    ByteBuffer newer =
        ByteBuffer.wrap(model.clone()).order(ByteOrder.LITTLE_ENDIAN).putInt(VERSION_AT, 1 << 16);
    CRC32C checksum = new CRC32C();
    checksum.update(newer.array(), 0, HEADER_CHECKSUM_AT);
    newer.putInt(HEADER_CHECKSUM_AT, (int) checksum.getValue());
    return List.of(
        SavedFile.of("cut short", "m.graft", Arrays.copyOf(model, model.length / 2))
            .refused(0, "truncated"),
        SavedFile.of("one flipped bit", "m.graft", flipped).refused(0, "damaged"),
        SavedFile.of("a newer format", "m.graft", newer.array()).refused(0, "upgrade"),
        SavedFile.of("no model", "m.graft", Sample.COLUMNS).refused(0, "not a Graft model"));
  }
}
