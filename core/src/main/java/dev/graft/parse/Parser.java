package dev.graft.parse;

import dev.graft.stage.Annotator;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.List;

/**
 * A dependency parser. It gives every sentence one well-formed tree. What it writes starts with its
 * kind, by which {@link ParserLearner#read} tells parsers apart.
 */
public interface Parser extends Annotator {
  /** A parser of the same kind, trained on more data with this one as its prior. */
  Parser adapt(List<Sentence> data, List<Sentence> dev, Training training);

  /** The relations that it knows. */
  List<String> relations();
}
