package dev.graft;

import dev.graft.error.UsageException;
import dev.graft.job.Searching;
import dev.graft.pipeline.Model;
import org.jspecify.annotations.Nullable;

/** The options of {@code graft search}. It runs whatever stages the input lacks, so takes none. */
public final class SearchOptions extends Options<SearchOptions> {
  @Override
  SearchOptions self() {
    return this;
  }

  Searching job(SearchPattern pattern, @Nullable Model model) {
    if (!stages.isEmpty()) {
      throw new UsageException("search runs the stages that its input lacks; name none");
    }
    return new Searching(pattern.pattern, model, threads);
  }
}
