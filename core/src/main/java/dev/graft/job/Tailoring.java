package dev.graft.job;

import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.stage.UserRules;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import dev.graft.tokenize.AbbreviationFinder;
import dev.graft.tokenize.Tokenizer;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of {@link Adapting} that takes no annotation: the abbreviations of raw text, and the
 * user's rules. It holds in all of a model's domains.
 */
final class Tailoring implements AutoCloseable {
  private final Model model;
  private final @Nullable Supplier<Feed> raw;
  private final @Nullable AbbreviationFinder finder;
  private @Nullable Feed opened;
  private @Nullable Iterator<Sentence> rest;

  Tailoring(Model model, @Nullable Supplier<Feed> raw, Set<StageKind> named) {
    this.model = model;
    this.raw = raw;
    boolean wanted =
        raw != null && (named.isEmpty() ? model.stages() : named).contains(StageKind.TOKENIZE);
    finder =
        wanted
                && model.stage(StageKind.TOKENIZE) instanceof Tokenizer own
                && own.learnsAbbreviations()
            ? new AbbreviationFinder(own)
            : null;
  }

  boolean learnsAbbreviations() {
    return finder != null;
  }

  /** The raw text. It may be a stream, so it is counted as the other stages read it. */
  Iterator<Sentence> sentences(Pipeline pipeline) {
    opened = Objects.requireNonNull(raw).get();
    Iterator<Sentence> all = opened.sentences(pipeline);
    rest =
        finder == null
            ? all
            : Stream.generate(() -> all.hasNext() ? all.next() : null)
                .takeWhile(Objects::nonNull)
                .peek(finder::add)
                .iterator();
    return rest;
  }

  /** The model, which may have been adapted meanwhile, with what there is to add. */
  Model finish(Model adapted, UserRules rules, Training training) {
    Model result = adapted.plus(rules);
    if (finder != null) {
      Iterator<Sentence> left =
          rest != null
              ? rest
              : sentences(new Pipeline(model, Set.of(StageKind.TOKENIZE), Request.DEFAULT, 1));
      while (!finder.hasEnough() && left.hasNext()) {
        left.next();
      }
      training
          .progress()
          .note("tokenize: the raw text shows " + Printable.count(finder.count(), "abbreviation"));
      result =
          result.map(
              StageKind.TOKENIZE,
              old ->
                  old instanceof Tokenizer own && own.learnsAbbreviations()
                      ? finder.teach(own)
                      : old);
    }
    return adapted.equals(model) && !result.equals(model)
        ? result.after(
            Provenance.of("adapt", finder == null ? Set.of() : Set.of(StageKind.TOKENIZE), training)
                .with("parent", model.hash()))
        : result;
  }

  @Override
  public void close() {
    if (opened != null) {
      opened.close();
    }
  }
}
