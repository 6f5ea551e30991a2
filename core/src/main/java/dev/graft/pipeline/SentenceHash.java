package dev.graft.pipeline;

import dev.graft.learn.Hashing;
import dev.graft.text.Sentence;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * One-way hashes of a sentence's words: of all, and of all but one. All digits are alike, so that a
 * model gives away no number of its data.
 */
final class SentenceHash {
  private final MessageDigest digest = DigestUtils.getSha256Digest();
  private final long[] terms;
  private long sum;

  SentenceHash(Sentence sentence) {
    terms = new long[sentence.size() + 1];
    for (int id = 1; id < terms.length; id++) {
      terms[id] = Hashing.mix(Hashing.of(Hashing.zeroed(sentence.form(id))), id);
      sum += terms[id];
    }
  }

  /**
   * The hash without the word of this id, or with all for 0. A plain sum would reveal that word.
   */
  long without(int id) {
    byte[] rest =
        ByteBuffer.allocate(16).putLong(sum - terms[id]).putInt(id).putInt(terms.length).array();
    return ByteBuffer.wrap(digest.digest(rest)).getLong();
  }
}
