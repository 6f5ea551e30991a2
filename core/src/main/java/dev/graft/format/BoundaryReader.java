package dev.graft.format;

import dev.graft.error.DataException;
import dev.graft.text.Origin;
import dev.graft.text.Sentence;
import dev.graft.text.Untokenized;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads records that list their sentences as pairs of offsets, which count code points. */
final class BoundaryReader implements Supplier<@Nullable Sentence> {
  static final String FIELD = "sentences";

  private final Source source;
  private final Queue<Sentence> ahead = new ArrayDeque<>();
  private @Nullable Supplier<@Nullable RawText> records;

  BoundaryReader(Source source) {
    this.source = source;
  }

  @Override
  public @Nullable Sentence get() {
    try {
      records = records == null ? source.texts() : records;
      while (ahead.isEmpty()) {
        RawText record = records.get();
        if (record == null) {
          return null;
        }
        String text = IOUtils.toString(record.reader());
        Origin origin = new Origin(source.name(), record.line());
        ahead.addAll(
            Untokenized.of(
                text, bounds(record, text), record.withoutBoundaries().document(), origin));
      }
      return ahead.remove();
    } catch (IOException e) {
      throw source.failure(e);
    }
  }

  private int[] bounds(RawText record, String text) {
    String list = record.document().metadata().get(FIELD);
    if (list == null || !list.replaceAll("\\[\\d{1,9},\\d{1,9}],?", "").equals("[]")) {
      throw new DataException(
          source.name(),
          record.line(),
          "this is raw text, but annotated sentences are needed, as in CoNLL-U; a record may also list its 'sentences' as pairs of offsets");
    }
    int[] bounds =
        Stream.of(list.split("\\D+"))
            .filter(number -> !number.isEmpty())
            .mapToInt(Integer::parseInt)
            .toArray();
    int length = text.codePointCount(0, text.length());
    for (int i = 0, offset = 0; i < bounds.length; i++) {
      if (bounds[i] < offset || bounds[i] > length) {
        throw new DataException(
            source.name(),
            record.line(),
            "sentence %d has the offset %d; they must be in order, and within the text's %d code points"
                .formatted(i / 2 + 1, bounds[i], length));
      }
      int step = bounds[i] - offset;
      offset = bounds[i];
      bounds[i] = text.offsetByCodePoints(i == 0 ? 0 : bounds[i - 1], step);
    }
    return bounds;
  }
}
