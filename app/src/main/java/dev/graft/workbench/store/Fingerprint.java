package dev.graft.workbench.store;

import dev.graft.text.Column;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Spacing;
import dev.graft.text.Tokens;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * What a sentence is known by, whatever its tokens and the format that it went through. Two are the
 * same if they share either hash. The hashes are stored, so they are part of the schema.
 *
 * @param spelling of the letters as they are written
 * @param wording of the words' letters, for formats that have "di la" and not "della"
 */
public record Fingerprint(long spelling, long wording) {
  public static Fingerprint of(Sentence sentence) {
    return new Fingerprint(
        hash(Tokens.of(sentence).stream().map(MultiwordToken::form)),
        hash(Stream.of(sentence.column(Column.FORM))));
  }

  private static long hash(Stream<String> forms) {
    StringBuilder letters = new StringBuilder();
    forms
        .flatMapToInt(String::codePoints)
        .filter(c -> !Spacing.isBlank(c))
        .forEach(letters::appendCodePoint);
    return ByteBuffer.wrap(DigestUtils.sha256(Normalizer.normalize(letters, Normalizer.Form.NFC)))
        .getLong();
  }

  public List<Long> hashes() {
    return spelling == wording ? List.of(spelling) : List.of(spelling, wording);
  }

  /** A query for the hashes of the rows that meet a condition. */
  public static String query(String condition) {
    return "SELECT spelling FROM sentences WHERE %1$s UNION SELECT wording FROM sentences WHERE %1$s"
        .formatted(condition);
  }

  /** The condition on rows that have one of a query's hashes. */
  public static String among(String query) {
    return "(spelling IN (%1$s) OR wording IN (%1$s))".formatted(query);
  }
}
