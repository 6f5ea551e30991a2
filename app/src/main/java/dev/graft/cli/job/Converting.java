package dev.graft.cli.job;

import dev.graft.error.GraftException;
import dev.graft.format.Input;
import dev.graft.format.Losses;
import dev.graft.format.SentenceReader;
import dev.graft.format.SentenceWriter;
import dev.graft.format.Source;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Sentence;
import java.util.Optional;
import java.util.function.Consumer;

/** One run of {@code graft convert}. */
public final class Converting {
  private final SentenceWriter writer;
  private final boolean checked;
  private final Losses losses;

  /** With {@code checked}, the marks on predictions are dropped. */
  public Converting(SentenceWriter writer, boolean checked) {
    this.writer = writer;
    this.checked = checked;
    losses = new Losses(writer.format());
  }

  public void copy(SentenceReader reader) {
    for (Sentence sentence = reader.read(); sentence != null; sentence = reader.read()) {
      Sentence written = checked ? Unchecked.accept(sentence) : sentence;

      losses.add(written);
      writer.write(written);
    }
  }

  /** A document gives the text in which its offsets count, and annotation that of its sentences. */
  public void copyText(Input input, Consumer<String> warnings) {
    try (Source source = input.decode()) {
      if (source.format().isRawText()) {
        writer.copy(source);
      } else {
        copy(source.sentences());
      }
      source.warnings().forEach(warnings);
    } catch (GraftException e) {
      input.fail(e);
    }
  }

  /** Commits the writer, and says what its format could not hold. */
  public Optional<String> commit() {
    writer.commit();
    return Optional.ofNullable(losses.message());
  }
}
