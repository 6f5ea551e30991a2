package dev.graft.tokenize;

import dev.graft.learn.Labels;
import dev.graft.learn.Lexicon;
import dev.graft.learn.linear.LinearModel;
import dev.graft.stage.Stage;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Finds tokens, then sentences, then the words of multiword tokens, each with a linear model. */
public final class Tokenizer implements Stage {
  final LinearModel tokenModel;
  final LinearModel sentenceModel;
  final LinearModel wordModel;
  final Expansions expansions;
  final Lexicon lexicon;

  Tokenizer(
      LinearModel tokenModel,
      LinearModel sentenceModel,
      LinearModel wordModel,
      Expansions expansions,
      Lexicon lexicon) {
    this.tokenModel = tokenModel;
    this.sentenceModel = sentenceModel;
    this.wordModel = wordModel;
    this.expansions = expansions;
    this.lexicon = lexicon;
  }

  /** The sentences of a paragraph, which hold each of its visible characters once, in order. */
  public List<Sentence> tokenize(Paragraph paragraph) {
    return tokenize(paragraph, Segmentations.EMPTY);
  }

  /** The same, with the sentences that somebody has corrected as they were corrected. */
  public List<Sentence> tokenize(Paragraph paragraph, Segmentations corrected) {
    if (paragraph.kind() == Paragraph.Kind.TOKENS) {
      return splitAtSpaces(paragraph);
    }
    Spans found = TokenBreaks.tokens(paragraph.text(), Chooser.of(tokenModel));
    boolean running = paragraph.kind() == Paragraph.Kind.TEXT;
    IntList ends =
        running
            ? SentenceBreaks.ends(found, lexicon, Chooser.of(sentenceModel))
            : IntList.of(found.size());
    Segmentations.Split split =
        corrected.correct(new Segmentations.Split(found, ends, Map.of()), running);
    Chooser words = Chooser.of(wordModel);
    Assembler assembler = new Assembler(paragraph, split.tokens());
    IntFunction<Expansion> rules =
        i -> {
          Expansion fixed = split.rules().isEmpty() ? null : split.rules().get(i);
          return fixed != null ? fixed : expansions.choose(split.tokens(), i, words);
        };
    split.ends().forEach((int end) -> assembler.addSentence(end, rules));
    return assembler.sentences();
  }

  /** Text that is already tokenized as one sentence, or none if it is blank. It needs no model. */
  public static List<Sentence> splitAtSpaces(Paragraph paragraph) {
    Spans tokens = Spans.chunks(paragraph.text());
    Assembler assembler = new Assembler(paragraph, tokens);
    assembler.addSentence(tokens.size(), i -> Expansion.NONE);
    return assembler.sentences();
  }

  @Override
  public void write(SectionWriter out) {
    tokenModel.write(out);
    sentenceModel.write(out);
    wordModel.write(out);
    expansions.labels().write(out);
    lexicon.write(out);
  }

  static Tokenizer read(SectionReader in) {
    LinearModel tokenModel = LinearModel.read(in);
    LinearModel sentenceModel = LinearModel.read(in);
    LinearModel wordModel = LinearModel.read(in);
    Labels rules = Labels.read(in, Expansion::isRule);
    in.require(
        tokenModel.labels() == 2
            && sentenceModel.labels() == 2
            && wordModel.labels() == rules.size(),
        "the tokenizer's weights do not match its labels");
    return new Tokenizer(
        tokenModel,
        sentenceModel,
        wordModel,
        new Expansions(rules),
        Lexicon.read(in, TokenLexicon.LABELS));
  }

  @Override
  public Map<String, String> describe() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("multiword rules", String.valueOf(expansions.labels().size() - 1));
    facts.put(
        "weights", String.valueOf(tokenModel.size() + sentenceModel.size() + wordModel.size()));
    return facts;
  }
}
