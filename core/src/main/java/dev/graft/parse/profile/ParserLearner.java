package dev.graft.parse.profile;

import dev.graft.eval.AttachmentScores;
import dev.graft.eval.Counts;
import dev.graft.eval.Scorer;
import dev.graft.learn.Setting;
import dev.graft.parse.Constraints;
import dev.graft.parse.Parser;
import dev.graft.parse.ReversedParser;
import dev.graft.parse.Scheme;
import dev.graft.parse.combine.CombinedParser;
import dev.graft.parse.desr.Desr;
import dev.graft.parse.desr.LinearClassifier;
import dev.graft.parse.desr.Reviser;
import dev.graft.parse.graph.GraphParser;
import dev.graft.parse.graph.GraphTrainer;
import dev.graft.parse.transition.Classifier;
import dev.graft.parse.transition.Mlp;
import dev.graft.parse.transition.TransitionParser;
import dev.graft.stage.Learner;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the parse stage: the parser that a profile calls for. */
public final class ParserLearner implements Learner<Parser> {
  /** The most parsers in one stage of a model file, those inside others too. */
  private static final int MAX_PARSERS = 32;

  @Override
  public boolean hasLabels(Sentence sentence) {
    return Arrays.stream(sentence.heads()).anyMatch(head -> head != Sentence.NO_HEAD);
  }

  @Override
  public Sentence blank(Sentence gold) {
    Sentence bare = Sentence.of(gold.column(Column.FORM)).build();
    return gold.toBuilder().tree(bare.heads(), bare.column(Column.DEPREL)).build();
  }

  @Override
  public List<Map.Entry<String, Counts>> score(Sentence gold, Sentence system, Scorer scorer) {
    AttachmentScores arcs = AttachmentScores.of(gold, system, scorer);
    return List.of(
        Map.entry("LAS", new Counts(arcs.both(), arcs.words(), arcs.words())),
        Map.entry("UAS", new Counts(arcs.heads(), arcs.words(), arcs.words())));
  }

  @Override
  public Parser train(List<Sentence> data, List<Sentence> dev, Training training) {
    boolean desr = training.recipe().profile() == Profile.DESR;
    if (training.terms() != null && !desr) {
      training.progress().note("parse: only the desr profile reads --terms");
    }
    List<Sentence> whole = PartialTrees.completed(data, training);
    if (desr) {
      return Desr.train(whole, dev, training);
    }
    return training.recipe().has(Recipe.Network.ARCS)
        ? GraphTrainer.train(whole, dev, training)
        : Mlp.train(whole, dev, training);
  }

  @Override
  public Training tuned(Parser prior, List<Sentence> data, Training training) {
    Setting step = Parser.SETTINGS.step();
    if (training.settings().get(step) >= 0 || training.recipe().profile() == Profile.DESR) {
      return training;
    }
    // Half way between two schemes, a parser is worse than at either end.
    double share =
        Scheme.replaces(data, prior.relations())
            ? 1
            : StepSize.of(
                data,
                prior.annotate(data, new Request(false, false, true)),
                prior.vocabularySize());
    return training.with(training.settings().with(step, share));
  }

  @Override
  public Parser adapt(Parser prior, List<Sentence> data, List<Sentence> dev, Training training) {
    Parser adapted = prior.adapt(PartialTrees.completed(prior, data), dev, training);
    long added =
        adapted.relations().stream().filter(name -> !prior.relations().contains(name)).count();
    if (added > 0) {
      training
          .progress()
          .note("parse: learnt " + added + " new relation" + (added == 1 ? "" : "s"));
    }
    return adapted;
  }

  /** Predicted tags would show the constraints pairs that the treebank never has. */
  @Override
  public Parser finished(
      Parser parser, @Nullable Parser prior, List<Sentence> gold, Training training) {
    return training.recipe().profile() == Profile.DESR
        ? parser
        : parser.with(prior == null ? Constraints.of(gold) : prior.constraints().relaxed(gold));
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
        yield TransitionParser.read(in, scheme -> classifier(in, scheme));
      }
    };
  }

  private static Classifier classifier(SectionReader in, Scheme scheme) {
    String kind = in.readString();
    if (kind.equals(Reviser.KIND)) {
      return Reviser.read(in, scheme);
    }
    if (kind.equals(LinearClassifier.KIND)) {
      return LinearClassifier.read(in, scheme, false);
    }
    in.require(kind.equals(Mlp.KIND), "it has an unknown kind of classifier");
    return Mlp.read(in, scheme.size());
  }

  /** The profile that a stored parser shows, for a model file that has no recipe. */
  public static Profile profile(SectionReader in) {
    return switch (in.readString()) {
      case GraphParser.KIND -> Profile.ACCURATE;
      case TransitionParser.KIND -> Profile.FAST;
      default -> Profile.DESR;
    };
  }

  @Override
  public List<Setting> settings() {
    return Stream.concat(Parser.SETTINGS.all().stream(), Desr.SETTINGS.stream()).toList();
  }
}
