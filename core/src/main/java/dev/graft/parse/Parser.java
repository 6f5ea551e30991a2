package dev.graft.parse;

import dev.graft.eval.AttachmentScores;
import dev.graft.learn.neural.Trainer;
import dev.graft.network.NetworkSettings;
import dev.graft.stage.Annotator;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.List;

/**
 * A dependency parser. It gives every sentence one well-formed tree. What it writes starts with its
 * kind, by which {@link ParserLearner#read} tells parsers apart.
 */
public interface Parser extends Annotator {
  NetworkSettings SETTINGS = NetworkSettings.of("parse");

  /** A parser of the same kind, trained on more data with this one as its prior. */
  Parser adapt(List<Sentence> data, List<Sentence> dev, Training training);

  /** The relations that it knows. */
  List<String> relations();

  /** How many of the gold sentences' arcs it gets right, with their relations. */
  default Trainer.Accuracy accuracy(List<Sentence> gold) {
    AttachmentScores scores = AttachmentScores.of(gold, annotate(gold, Request.DEFAULT));
    return new Trainer.Accuracy(scores.both(), scores.words());
  }
}
