package dev.graft.parse;

import dev.graft.learn.Setting;
import dev.graft.stage.Learner;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;

/** Makes the parse stage: the parser that a profile calls for. */
public final class ParserLearner implements Learner<Parser> {
  @Override
  public boolean hasLabels(Sentence sentence) {
    return Arrays.stream(sentence.heads()).anyMatch(head -> head != Sentence.NO_HEAD);
  }

  @Override
  public Parser train(List<Sentence> data, List<Sentence> dev, Training training) {
    return MlpTrainer.train(data, dev, training);
  }

  @Override
  public Parser adapt(Parser prior, List<Sentence> data, List<Sentence> dev, Training training) {
    Parser adapted = prior.adapt(data, dev, training);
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
    String kind = in.readString();
    in.require(kind.equals(TransitionParser.KIND), "it has an unknown kind of parser");
    return TransitionParser.read(in);
  }

  @Override
  public List<Setting> settings() {
    return NetworkTraining.SETTINGS;
  }
}
