package dev.graft.parse;

import dev.graft.learn.Setting;
import dev.graft.parse.combine.CombinedParser;
import dev.graft.parse.desr.Desr;
import dev.graft.parse.graph.GraphParser;
import dev.graft.parse.graph.GraphTrainer;
import dev.graft.parse.transition.MlpTrainer;
import dev.graft.parse.transition.TransitionParser;
import dev.graft.stage.Learner;
import dev.graft.stage.Profile;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Makes the parse stage: the parser that a profile calls for. */
public final class ParserLearner implements Learner<Parser> {
  /** The most parsers in one stage of a model file, those inside others too. */
  private static final int MAX_PARSERS = 32;

  @Override
  public boolean hasLabels(Sentence sentence) {
    return Arrays.stream(sentence.heads()).anyMatch(head -> head != Sentence.NO_HEAD);
  }

  @Override
  public Parser train(List<Sentence> data, List<Sentence> dev, Training training) {
    if (training.terms() != null && training.profile() != Profile.DESR) {
      training.progress().note("parse: only the desr profile reads --terms");
    }
    List<Sentence> whole = PartialTrees.completed(data, training);
    return switch (training.profile()) {
      case DESR -> Desr.train(whole, dev, training);
      case ACCURATE, ENCODER -> GraphTrainer.train(whole, dev, training);
      case FAST -> MlpTrainer.train(whole, dev, training);
    };
  }

  @Override
  public Parser adapt(Parser prior, List<Sentence> data, List<Sentence> dev, Training training) {
    Parser adapted = prior.adapt(PartialTrees.completed(prior, data), dev, training);
    int known = prior.relations().size();
    List<String> added = adapted.relations().subList(known, adapted.relations().size());
    if (!added.isEmpty()) {
      training
          .progress()
          .note(
              "parse: learnt "
                  + added.size()
                  + " new "
                  + (added.size() == 1 ? "relation" : "relations"));
    }
    return adapted;
  }

  @Override
  public Parser read(SectionReader in) {
    return read(in, new AtomicInteger());
  }

  private static Parser read(SectionReader in, AtomicInteger count) {
    in.require(count.incrementAndGet() <= MAX_PARSERS, "it has too many parsers");
    String kind = in.readString();
    return switch (kind) {
      case ReversedParser.KIND -> new ReversedParser(read(in, count));
      case CombinedParser.KIND -> CombinedParser.read(in, () -> read(in, count));
      case GraphParser.KIND -> GraphParser.read(in, () -> read(in, count));
      default -> {
        in.require(kind.equals(TransitionParser.KIND), "it has an unknown kind of parser");
        yield TransitionParser.read(in);
      }
    };
  }

  @Override
  public List<Setting> settings() {
    return Stream.concat(Parser.SETTINGS.all().stream(), Desr.SETTINGS.stream()).toList();
  }
}
