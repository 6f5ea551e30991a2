package dev.graft.job;

import dev.graft.learn.Progress;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Redo;
import dev.graft.search.Match;
import dev.graft.search.Report;
import dev.graft.search.TreePattern;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of {@code graft search}. */
public final class Searching {
  private final TreePattern pattern;
  private final Annotating annotating;
  private final boolean hasModel;

  private long matches;
  private long matching;
  private long sentences;
  private boolean sawTree;
  private boolean sawRoles;

  /** The model, if there is one, annotates the sentences that lack what the pattern needs. */
  public Searching(TreePattern pattern, @Nullable Model model, int threads) {
    this.pattern = pattern;

    hasModel = model != null;
    annotating =
        new Annotating(
            model != null ? model : Model.empty(Recipe.of(Profile.FAST), null),
            Set.of(),
            new Request(true, false, false),
            threads);
  }

  /** Hands over each sentence's matches, if it has any, in order and on the calling thread. */
  public void run(Feed input, Consumer<List<Match>> sink) {
    input.stream(
        annotating.pipeline(),
        batch -> hasModel ? complete(batch) : batch,
        batch -> {
          for (Sentence sentence : batch) {
            List<Match> found = pattern.find(sentence);
            sentences++;
            matches += found.size();
            sawTree = sawTree || sentence.has(Column.DEPREL);
            sawRoles |= sentence.hasRoles();
            if (!found.isEmpty()) {
              matching++;
              sink.accept(found);
            }
          }
        });
  }

  private List<Sentence> complete(List<Sentence> batch) {
    return Redo.some(
        batch,
        i -> isComplete(batch.get(i)) ? null : batch.get(i),
        lacking -> annotating.annotate(lacking, null));
  }

  private boolean isComplete(Sentence sentence) {
    return sentence.has(Column.DEPREL) && (sentence.hasRoles() || !pattern.needsRoles());
  }

  /** Writes the matches, and commits the report. */
  public void write(Feed input, Report report) {
    try (report) {
      run(input, report::add);
      report.commit();
    }
  }

  /** Notes how much was found, and whether the input lacked what the pattern needs. */
  public void summarize(Progress progress) {
    progress.note("%d matches in %d of %d sentences".formatted(matches, matching, sentences));
    if (!hasModel && sentences > 0 && (!sawTree || (pattern.needsRoles() && !sawRoles))) {
      progress.note("the input has no " + (sawTree ? "roles" : "trees") + "; -m en would add them");
    }
  }
}
