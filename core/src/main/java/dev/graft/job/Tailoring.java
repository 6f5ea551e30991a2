package dev.graft.job;

import dev.graft.active.Selector;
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
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of {@code graft adapt} that takes no annotation: the abbreviations of raw text, and the
 * user's rules. It holds in all of a model's domains.
 */
public final class Tailoring {
  private final Model model;
  private final @Nullable Supplier<Feed> raw;
  private final UserRules rules;
  private final Set<StageKind> named;
  private final Training training;
  private final @Nullable AbbreviationFinder finder;
  private boolean read;

  public Tailoring(
      Model model,
      @Nullable Supplier<Feed> raw,
      UserRules rules,
      Set<StageKind> named,
      Training training) {
    this.model = model;
    this.raw = raw;
    this.rules = rules;
    this.named = named;
    this.training = training;
    boolean wanted =
        raw != null && (named.isEmpty() ? model.stages() : named).contains(StageKind.TOKENIZE);
    finder =
        wanted
                && model.stage(StageKind.TOKENIZE) instanceof Tokenizer own
                && own.learnsAbbreviations()
            ? new AbbreviationFinder(own)
            : null;
  }

  /** Whether {@link Adapting} would have nothing to learn from beside this annotation. */
  public boolean suffices(List<Sentence> annotation) {
    if (!annotation.isEmpty()) {
      return false;
    }
    return raw == null
        ? !rules.isEmpty()
        : finder != null && (named.size() == 1 || !Adapting.hasTeacher(model));
  }

  /** The raw text for {@link Adapting}. It may be a stream, so it is counted as that reads it. */
  public @Nullable Supplier<Feed> raw() {
    return raw == null || finder == null ? raw : () -> counted(raw.get(), finder);
  }

  private Feed counted(Feed text, AbbreviationFinder counts) {
    read = true;
    return new Feed() {
      private @Nullable Iterator<Sentence> rest;

      @Override
      public Iterator<Sentence> sentences(Pipeline pipeline) {
        Iterator<Sentence> all = text.sentences(pipeline);
        rest =
            Stream.generate(() -> all.hasNext() ? all.next() : null)
                .takeWhile(Objects::nonNull)
                .peek(counts::add)
                .iterator();
        return rest;
      }

      @Override
      public <R> void stream(
          Pipeline pipeline, Function<List<Sentence>, R> work, Consumer<R> sink) {
        pipeline.stream(() -> sentences(pipeline), work, sink);
      }

      @Override
      public void offerTo(Selector selector) {
        text.offerTo(selector);
      }

      @Override
      public List<Sentence> head() {
        return text.head();
      }

      @Override
      public void close() {
        try (text) {
          Iterator<Sentence> left =
              rest != null
                  ? rest
                  : sentences(new Pipeline(model, Set.of(StageKind.TOKENIZE), Request.DEFAULT, 1));
          while (!counts.hasEnough() && left.hasNext()) {
            left.next();
          }
        }
      }
    };
  }

  /** The model, which may have been adapted meanwhile, with what there is to add. */
  public Model finish(Model adapted) {
    Model result = adapted.plus(rules);

    if (raw != null && finder != null) {
      if (!read) {
        counted(raw.get(), finder).close();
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
}
