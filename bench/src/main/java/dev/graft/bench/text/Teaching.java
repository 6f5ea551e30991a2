package dev.graft.bench.text;

import dev.graft.adapt.CrossValidation;
import dev.graft.adapt.Variants;
import dev.graft.format.Annotation;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.learn.Folds;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Grounding;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.text.Standoff;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Has {@code en-xl} annotate open texts and variants of the treebank once, for both of its
 * students. Its arguments are the folder of the corpora, and that of {@code models/teach}.
 */
public final class Teaching {
  /** A longer sentence is as a rule a list, on which the teacher errs. */
  private static final int LONGEST = 90;

  private static final int VARIANTS = 2;
  private static final int PARTS = 8;
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final Model teacher = Bundled.EN_XL.load();
  private final Set<List<String>> seen = new HashSet<>();

  Teaching() {}

  public static void main(String[] args) throws IOException {
    Path data = Path.of(args[0]);
    Path folder = Path.of(args[1]);
    Teaching teaching = new Teaching();
    List<Sentence> gold = Corpus.read(data.resolve("en-web/train.conllu.gz"));
    gold.forEach(sentence -> teaching.seen.add(CrossValidation.words(sentence)));

    Pipeline tokenizer = teaching.pipeline(StageKind.TOKENIZE);
    Stream<Sentence> text =
        OpenTexts.read(data, folder.resolve("texts")).stream()
            .flatMap(each -> tokenizer.tokenize(Paragraph.of(each, Paragraph.Kind.TEXT)).stream());
    Variants variants = new Variants(gold, 1);
    Stream<Sentence> varied =
        Collections.nCopies(VARIANTS, gold).stream().flatMap(List::stream).map(variants::of);
    teaching.write(
        data,
        teaching.annotate(text, StageKind.SRL),
        teaching.annotate(varied, StageKind.PARSE),
        folder);
  }

  /**
   * With the treebank and the frames' examples, all spread evenly, so that each fold of jackknifing
   * has its share.
   */
  void write(Path data, List<Sentence> text, List<Sentence> variants, Path folder) {
    List<List<Sentence>> lists = new ArrayList<>();
    lists.add(Corpus.read(data.resolve("en-web-srl/train.conllu.gz")));
    lists.add(text);
    List<Standoff> examples =
        Annotation.read(Input.of(folder.resolve("examples.spans.jsonl"))).texts();
    lists.add(
        new Grounding(teacher, CORES).ground(examples).stream().map(Unchecked::accept).toList());
    IntStream.range(0, VARIANTS).forEach(i -> lists.add(Folds.inside(variants, i, VARIANTS)));
    List<Sentence> all = new ArrayList<>();
    for (int part = 0; part < PARTS; part++) {
      for (List<Sentence> list : lists) {
        all.addAll(Folds.inside(list, part, PARTS));
      }
    }
    Corpus.write(all, Format.CONLLU, folder.resolve("lessons.conllu.gz"));
  }

  private Pipeline pipeline(StageKind last) {
    return new Pipeline(teacher, EnumSet.range(StageKind.TOKENIZE, last), Request.DEFAULT, CORES);
  }

  /** Only the words are passed on, in their normal form, so the result has no marks. */
  private List<Sentence> annotate(Stream<Sentence> sentences, StageKind last) {
    List<Sentence> words =
        sentences
            .filter(each -> each.size() <= LONGEST && seen.add(CrossValidation.words(each)))
            .map(each -> Sentence.of(teacher.normalised(each).column(Column.FORM)).build())
            .toList();
    System.err.println(
        "en-xl annotates " + words.stream().mapToLong(Sentence::size).sum() + " words");
    return pipeline(last).annotate(words).stream().map(GivenSpans::accepted).toList();
  }
}
