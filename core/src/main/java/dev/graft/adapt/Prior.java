package dev.graft.adapt;

import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.tag.Tagger;
import dev.graft.text.Sentence;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * Where an adaptation begins.
 *
 * @param model the whole model
 * @param domain that of its domains which is to be adapted
 * @param start the stages that are the prior
 */
public record Prior(Model model, int domain, Model start) {
  /** The model's domain that takes most of the data's words; of equals, the newest. */
  public static Prior of(Model model, List<Sentence> data) {
    long[] words = new long[model.domains()];
    data.forEach(sentence -> words[model.domainOf(sentence)] += sentence.size());
    int best = 0;
    for (int domain = 1; domain < words.length; domain++) {
      best = words[domain] >= words[best] ? domain : best;
    }
    return new Prior(model, best, model.domain(best));
  }

  /** This prior with a tagger that has read unlabelled text; only for adapting that tagger. */
  public Prior withRawText(Batches text, Progress progress) {
    Set<StageKind> tokenizer = EnumSet.of(StageKind.TOKENIZE);
    tokenizer.retainAll(start.stages());
    Iterator<Sentence> sentences =
        new Pipeline(start, tokenizer, Request.DEFAULT, 1).sentences(text);
    Tagger tagger = ((Tagger) start.stage(StageKind.TAG)).withRawText(sentences, progress);
    return new Prior(model, domain, start.with(StageKind.TAG, tagger));
  }
}
