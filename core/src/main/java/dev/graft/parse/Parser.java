package dev.graft.parse;

import dev.graft.eval.AttachmentScores;
import dev.graft.eval.Counts;
import dev.graft.neural.NetworkSettings;
import dev.graft.stage.Annotator;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.List;

/**
 * A dependency parser. It gives every sentence one well-formed tree. What it writes starts with its
 * kind, by which {@code ParserLearner} tells parsers apart.
 */
public interface Parser extends Annotator {
  NetworkSettings SETTINGS = NetworkSettings.of("parse");

  /** A parser of the same kind, trained on more data with this one as its prior. */
  Parser adapt(List<Sentence> data, List<Sentence> dev, Training training);

  /** What its trees are kept from having. */
  default Constraints constraints() {
    return Constraints.NONE;
  }

  /** The same parser under other constraints, if it is of a kind that can follow any. */
  default Parser with(Constraints changed) {
    return this;
  }

  /** That of its trunk, or 0 if it has none. */
  default int vocabularySize() {
    return 0;
  }

  /** The relations that it knows. */
  List<String> relations();

  @Override
  default List<Sentence> labels(List<Sentence> corrected) {
    return corrected.stream()
        .map(
            each -> Annotator.wordless(each).tree(each.heads(), each.column(Column.DEPREL)).build())
        .toList();
  }

  @Override
  default Sentence recalled(Sentence annotated, Sentence labels, int changed, Request request) {
    return annotated.toBuilder().tree(labels.heads(), labels.column(Column.DEPREL)).build();
  }

  /** How many of the gold sentences' arcs it gets right, with their relations. */
  default Counts accuracy(List<Sentence> gold) {
    AttachmentScores scores = AttachmentScores.of(gold, annotate(gold, Request.DEFAULT));
    return new Counts(scores.both(), scores.words(), scores.words());
  }
}
