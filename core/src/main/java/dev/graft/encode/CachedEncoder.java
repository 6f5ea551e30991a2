package dev.graft.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.text.WordVectors;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * An encoder that keeps its vectors in a folder, so that a pool is encoded only once. It gives the
 * same vectors whatever happens to the folder, and holds nothing open.
 */
public final class CachedEncoder implements WordEncoder {
  /** Enough for five million words of the default encoder. */
  private static final long MOST_BYTES = 4L << 30;

  private final WordEncoder encoder;
  private final DiskCache cache;

  public CachedEncoder(WordEncoder encoder, Path folder) {
    this(encoder, folder, MOST_BYTES);
  }

  CachedEncoder(WordEncoder encoder, Path folder, long mostBytes) {
    this.encoder = encoder;
    cache = new DiskCache(folder, mostBytes);
  }

  @Override
  public String name() {
    return encoder.name();
  }

  @Override
  public String hash() {
    return encoder.hash();
  }

  @Override
  public int width() {
    return encoder.width();
  }

  @Override
  public WordVectors encode(List<String> words) {
    DiskCache.Key key = key(words);
    ByteBuffer stored = cache.get(key, WordVectors.bytes(words.size(), width()));
    if (stored != null) {
      return WordVectors.read(stored, words.size(), width());
    }
    WordVectors vectors = encoder.encode(words);
    cache.put(key, vectors.toBytes());
    return vectors;
  }

  private DiskCache.Key key(List<String> words) {
    MessageDigest digest = DigestUtils.getSha256Digest();
    digest.update(hash().getBytes(UTF_8));
    for (String word : words) {
      ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + Character.BYTES * word.length());
      bytes.putInt(word.length()).asCharBuffer().put(word);
      digest.update(bytes.array());
    }
    return DiskCache.Key.read(ByteBuffer.wrap(digest.digest()));
  }
}
