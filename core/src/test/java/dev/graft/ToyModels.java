package dev.graft;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.job.Learning;
import dev.graft.learn.Settings;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.srl.ToyCorpus;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Small models of the toy corpora, trained once for all tests, and text of other domains. */
public final class ToyModels {
  public static final Training QUICK =
      Training.DEFAULT.with(new Settings(Map.of("parse.epochs", 12.0)));

  public static final Model PARSER =
      Learning.train(Toy.treebank(150, 1, "obj"), List.of(), Set.of(StageKind.PARSE), QUICK);

  /** All four stages. */
  public static final Model PIPELINE =
      Learning.train(ToyCorpus.source(60), List.of(), Set.of(), QUICK);

  private ToyModels() {}

  /** The sentences with a prefix on every word, so that they share none with the source. */
  public static List<Sentence> renamed(List<Sentence> sentences, String prefix) {
    List<Sentence> renamed = new ArrayList<>();
    for (Sentence sentence : sentences) {
      String[] forms = sentence.column(Column.FORM);
      Arrays.setAll(forms, i -> prefix + forms[i]);
      renamed.add(sentence.toBuilder().column(Column.FORM, forms).build());
    }
    return renamed;
  }

  /** The sentences after a file in some format has held them. */
  public static List<Sentence> saved(List<Sentence> sentences, Format format) {
    return Corpus.read(Input.of("batch", Corpus.toString(sentences, format)).withFormat(format));
  }
}
