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
    if (paragraph.kind() == Paragraph.Kind.TOKENS) {
      return splitAtSpaces(paragraph);
    }
    Spans tokens = TokenBreaks.tokens(paragraph.text(), Chooser.of(tokenModel));
    IntList ends =
        paragraph.kind() == Paragraph.Kind.TEXT
            ? SentenceBreaks.ends(tokens, lexicon, Chooser.of(sentenceModel))
            : IntList.of(tokens.size());
    Chooser words = Chooser.of(wordModel);
    Assembler assembler = new Assembler(paragraph, tokens);
    for (int sentence = 0; sentence < ends.size(); sentence++) {
      assembler.addSentence(ends.getInt(sentence), i -> expansions.choose(tokens, i, words));
    }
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
