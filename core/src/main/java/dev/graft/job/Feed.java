package dev.graft.job;

import dev.graft.active.Selector;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Skipped;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Pipeline;
import dev.graft.text.Sentence;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** A job's input, be it open files or sentences in memory. */
public interface Feed extends AutoCloseable {
  /** See {@link Pipeline#stream}. */
  <R> void stream(Pipeline pipeline, Function<List<Sentence>, R> work, Consumer<R> sink);

  /** See {@link Pipeline#sentences}. */
  Iterator<Sentence> sentences(Pipeline pipeline);

  void offerTo(Selector selector);

  /** See {@link Batches#head}. */
  List<Sentence> head();

  /** See {@link Batches#mayHaveMetadata}. */
  default boolean mayHaveMetadata() {
    return false;
  }

  @Override
  default void close() {}

  /** A string, read as the command line reads a file called {@code text.txt}. */
  static Feed of(String data, Format format) {
    return of(new Batches(List.of(Input.of("text", data).withFormat(format)), Progress.NONE));
  }

  static Feed of(Batches batches) {
    return of(batches, new Skipped());
  }

  /** The same, which fails as it closes if files were skipped. */
  static Feed of(Batches batches, Skipped skipped) {
    return new Feed() {
      @Override
      public boolean mayHaveMetadata() {
        return batches.mayHaveMetadata();
      }

      @Override
      public <R> void stream(
          Pipeline pipeline, Function<List<Sentence>, R> work, Consumer<R> sink) {
        pipeline.stream(batches, work, sink);
      }

      @Override
      public void offerTo(Selector selector) {
        selector.offer(batches);
      }

      @Override
      public List<Sentence> head() {
        return batches.head();
      }

      @Override
      public Iterator<Sentence> sentences(Pipeline pipeline) {
        return pipeline.sentences(batches);
      }

      @Override
      public void close() {
        batches.close();
        skipped.check();
      }
    };
  }

  static Feed of(Iterable<Sentence> sentences) {
    return new Feed() {
      @Override
      public <R> void stream(
          Pipeline pipeline, Function<List<Sentence>, R> work, Consumer<R> sink) {
        pipeline.stream(sentences, work, sink);
      }

      @Override
      public void offerTo(Selector selector) {
        selector.offer(sentences);
      }

      @Override
      public List<Sentence> head() {
        return Batches.take(sentences.iterator());
      }

      @Override
      public Iterator<Sentence> sentences(Pipeline pipeline) {
        return sentences.iterator();
      }
    };
  }
}
