package dev.graft.cli.job;

import dev.graft.format.Losses;
import dev.graft.format.SentenceReader;
import dev.graft.format.SentenceWriter;
import dev.graft.job.Selecting;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Sentence;
import java.util.Optional;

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
      Selecting.requireMarks(written, writer.format());
      losses.add(written);
      writer.write(written);
    }
  }

  /** Commits the writer, and says what its format could not hold. */
  public Optional<String> commit() {
    writer.commit();
    return Optional.ofNullable(losses.message());
  }
}
