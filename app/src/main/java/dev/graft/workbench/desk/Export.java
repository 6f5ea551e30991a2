package dev.graft.workbench.desk;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Losses;
import dev.graft.text.Sentence;
import dev.graft.workbench.store.Sentences;
import java.util.List;
import java.util.Objects;

/** A file of finished sentences, and what its format could not hold. */
public record Export(String content, String note) {
  /** The sentences that the rounds learn from, or the held-out ones. */
  public static Export of(Sentences sentences, Format format, boolean test) {
    List<Sentence> chosen = sentences.read(test ? Sentences.TEST : Sentences.TRAINING);
    require(!chosen.isEmpty(), "there are no such sentences yet");
    Losses losses = new Losses(format);
    chosen.forEach(losses::add);
    return new Export(
        Corpus.toString(chosen, format), Objects.requireNonNullElse(losses.message(), ""));
  }
}
