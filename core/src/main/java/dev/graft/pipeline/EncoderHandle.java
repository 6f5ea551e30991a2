package dev.graft.pipeline;

import dev.graft.encode.Encoders;
import dev.graft.encode.WordEncoder;
import dev.graft.learn.Progress;
import dev.graft.learn.Workers;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The pretrained encoder that a model's stages read. The model file holds only its name and hash,
 * and the encoder is opened when a stage first needs it.
 */
public final class EncoderHandle {
  private final String name;
  private final String hash;
  private Supplier<WordEncoder> source;

  private EncoderHandle(String name, String hash, Supplier<WordEncoder> source) {
    this.name = name;
    this.hash = hash;
    this.source = source;
  }

  public static EncoderHandle of(WordEncoder encoder) {
    return new EncoderHandle(encoder.name(), encoder.hash(), () -> encoder);
  }

  private static EncoderHandle at(@Nullable Path folder, String name, String hash) {
    return new EncoderHandle(name, hash, () -> Encoders.open(folder, name, hash));
  }

  /** The same encoder, to be found in this folder. */
  public EncoderHandle at(Path folder) {
    return at(folder, name, hash);
  }

  /** The same encoder of Hugging Face, to be downloaded on first use if this machine lacks it. */
  EncoderHandle downloading(Progress progress) {
    return new EncoderHandle(
        name,
        hash,
        () -> {
          Encoders.fetch(name, progress);
          return open();
        });
  }

  /** The same encoder behind a wrapper that gives the same vectors, such as a cache. */
  public EncoderHandle wrapped(UnaryOperator<WordEncoder> wrapper) {
    return new EncoderHandle(name, hash, () -> wrapper.apply(open()));
  }

  public String name() {
    return name;
  }

  public String hash() {
    return hash;
  }

  public synchronized WordEncoder open() {
    WordEncoder encoder = source.get();
    source = () -> encoder;
    return encoder;
  }

  /** The sentences with their vectors. Those that have vectors already keep them. */
  List<Sentence> encode(List<Sentence> sentences, int threads) {
    WordEncoder encoder = open();
    Sentence[] encoded = sentences.toArray(Sentence[]::new);
    try (Workers workers = new Workers(threads)) {
      workers.forEach(
          encoded.length,
          i -> {
            if (encoded[i].vectors() == null) {
              List<String> words = Arrays.asList(encoded[i].column(Column.FORM));
              encoded[i] = encoded[i].toBuilder().vectors(encoder.encode(words)).build();
            }
          });
    }
    return Arrays.asList(encoded);
  }

  void write(SectionWriter out) {
    out.writeString(name);
    out.writeString(hash);
  }

  static EncoderHandle read(SectionReader in) {
    return at(null, Printable.of(in.readString()), Printable.of(in.readString()));
  }
}
