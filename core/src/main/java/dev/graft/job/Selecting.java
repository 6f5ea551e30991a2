package dev.graft.job;

import dev.graft.active.Choice;
import dev.graft.active.Dropped;
import dev.graft.active.Query;
import dev.graft.active.Selection;
import dev.graft.active.Selector;
import dev.graft.error.UsageException;
import dev.graft.format.Format;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.search.TreePattern;
import dev.graft.text.DocumentInfo;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Chooses from a pool as {@code graft select} does. */
public final class Selecting {
  private static final int EXAMPLE_LENGTH = 50;

  /** All that a run keeps of its part of a pool, for another with the same criteria to merge. */
  public record Part(Selector.Summary summary, Map<Dropped, String> examples) {}

  private final Query query;
  private final Selector selector;
  private final Map<Dropped, String> examples = new EnumMap<>(Dropped.class);

  /** One run of these stages, or of all the model's if none is named. */
  public Selecting(
      Model model, List<Model> committee, Set<StageKind> named, Criteria criteria, int threads) {
    Set<StageKind> stages = named.isEmpty() ? model.stages() : named;
    query = criteria.query(stages);
    selector = new Selector(model, stages, query, threads);
    if (!committee.isEmpty()) {
      selector.withCommittee(committee);
    }
    selector.onDrop(this::keepExample);
  }

  /** Considers only the sentences that match a pattern, as the model annotates them. */
  public void where(TreePattern pattern) {
    if (pattern.needsRoles() && !query.task().hasRoles()) {
      throw new UsageException(
          "the pattern names roles, but only trees are selected for; use --for both");
    }
    selector.where(pattern::matches);
  }

  public void exclude(List<Sentence> done) {
    selector.excluding(done);
  }

  /** Objects to a format that cannot hold the batch. */
  public void check(Format output) {
    if (query.partial()
        && Set.of(
                Format.UP1, Format.CONLLX, Format.CONLL08, Format.CONLL09, Format.CONLL09_PREDICTED)
            .contains(output)) {
      throw new UsageException(output + " has no column for the questions; use --to conllu");
    }
  }

  /** Reads the pool, and hands each sentence that is not considered to {@code onDrop}. */
  public Selection run(Feed pool, BiConsumer<Sentence, Dropped> onDrop) {
    selector.onDrop(
        (sentence, cause) -> {
          keepExample(sentence, cause);
          onDrop.accept(sentence, cause);
        });
    offer(pool);
    return selection();
  }

  private void keepExample(Sentence sentence, Dropped cause) {
    examples.computeIfAbsent(cause, first -> Printable.shortened(sentence.text(), EXAMPLE_LENGTH));
  }

  /** Reads a pool, or the next part of one. */
  public void offer(Feed pool) {
    pool.offerTo(selector);
  }

  public Part part() {
    return new Part(selector.summary(), examples);
  }

  /** Takes in the next part of the pool, which another run has read. */
  public void merge(Part part) {
    part.examples.forEach(examples::putIfAbsent);
    selector.merge(part.summary);
  }

  public Selection selection() {
    Selection found = selector.selection();
    List<Sentence> batch = found.batch().stream().map(DocumentInfo::cited).toList();
    return new Selection(found.choices(), batch, found.pool(), found.dropped(), found.exhausted());
  }

  /** Notes what was chosen and what was dropped. */
  public void report(Selection selection, Progress progress) {
    List<Choice> choices = selection.choices();
    progress.note(
        "selected %d of %d sentences: %d words, %d %s"
            .formatted(
                choices.size(),
                selection.pool(),
                choices.stream().mapToLong(choice -> choice.predicted().size()).sum(),
                choices.stream().mapToLong(choice -> choice.questions().size()).sum(),
                query.partial() ? "questions" : "doubtful decisions"));
    selection
        .dropped()
        .forEach(
            (cause, count) ->
                progress.note(
                    "dropped %d: %s, such as '%s'".formatted(count, cause, examples.get(cause))));
    if (2 * selection.dropped().getOrDefault(Dropped.OTHER_LANGUAGE, 0L) > selection.pool()) {
      progress.note("the model seems to be for another language; --no-filter keeps every sentence");
    }
    if (selection.exhausted()) {
      progress.note("the budget of " + query.budget() + " covers all that is left of the pool");
    } else if (choices.isEmpty()) {
      progress.note("no sentence fits the budget of " + query.budget());
    }
  }
}
