package dev.graft.tokenize;

import dev.graft.learn.Dictionary;
import dev.graft.learn.Labels;
import dev.graft.learn.Lexicon;
import dev.graft.learn.linear.LinearModel;
import dev.graft.stage.Stage;
import dev.graft.stage.UserRules;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.NormalForm;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds tokens, then sentences, then the words of multiword tokens, each with a linear model. */
public final class Tokenizer implements Stage {

  // The fewest words in lower case that a paragraph of prose has, and their least mean length.
  private static final int PROSE_WORDS = 12;
  private static final double PROSE_LETTERS = 4.6;

  final LinearModel tokenModel;
  final LinearModel sentenceModel;

  /**
   * If there is one, it takes the other's place in formal prose, whose breaks are not those of
   * chat.
   */
  final @Nullable LinearModel proseModel;

  final LinearModel wordModel;
  final Expansions expansions;
  final WordKnowledge vocabulary;

  /** Null in version 1, which keeps its own features and rules, and has no normal form. */
  final @Nullable LinearModel caseModel;

  Tokenizer(
      LinearModel tokenModel,
      LinearModel sentenceModel,
      @Nullable LinearModel proseModel,
      LinearModel wordModel,
      Expansions expansions,
      WordKnowledge vocabulary,
      @Nullable LinearModel caseModel) {
    this.tokenModel = tokenModel;
    this.sentenceModel = sentenceModel;
    this.proseModel = proseModel;
    this.wordModel = wordModel;
    this.expansions = expansions;
    this.vocabulary = vocabulary;
    this.caseModel = caseModel;
  }

  /** The prior of a tokenizer that is trained from nothing but word lists. */
  public static Tokenizer untrained(Dictionary dictionary, List<String> abbreviations) {
    LinearModel none = LinearModel.EMPTY;
    return new Tokenizer(
        none,
        none,
        null,
        none,
        new Expansions(Expansions.INITIAL),
        new WordKnowledge(Lexicon.EMPTY, dictionary, Abbreviations.of(abbreviations)),
        none);
  }

  /** Whether it can learn from an {@link AbbreviationFinder}; one of version 1 cannot. */
  public boolean learnsAbbreviations() {
    return caseModel != null;
  }

  Tokenizer with(Abbreviations abbreviations) {
    return new Tokenizer(
        tokenModel,
        sentenceModel,
        proseModel,
        wordModel,
        expansions,
        new WordKnowledge(vocabulary.lexicon(), vocabulary.dictionary(), abbreviations),
        caseModel);
  }

  /** The sentences of a paragraph, which hold each of its visible characters once, in order. */
  public List<Sentence> tokenize(Paragraph paragraph) {
    return tokenize(paragraph, Segmentations.EMPTY, UserRules.NONE);
  }

  /** The same, with corrected sentences as they were corrected, and the user's rules above all. */
  public List<Sentence> tokenize(Paragraph paragraph, Segmentations corrected, UserRules rules) {
    if (paragraph.kind() == Paragraph.Kind.TOKENS) {
      return splitAtSpaces(paragraph);
    }
    boolean running = paragraph.kind() == Paragraph.Kind.TEXT;
    JoinedText joined = join(paragraph.text(), vocabulary);
    String plain = respell(joined.text, vocabulary);
    Spans found =
        TokenBreaks.tokens(plain, caseModel == null ? null : vocabulary, Chooser.of(tokenModel));
    IntList ends =
        running
            ? SentenceBreaks.ends(
                found,
                caseModel == null ? null : found.over(joined.text),
                vocabulary,
                Chooser.of(proseModel != null && isProse(found) ? proseModel : sentenceModel))
            : IntList.of(found.size());
    Split own =
        caseModel == null
            ? new Split(found, ends, Map.of())
            : Stops.join(found, ends, vocabulary, Chooser.of(tokenModel));
    Split split =
        corrected.isEmpty() && !rules.hasTerms()
            ? own
            : ListedTerms.apply(
                rules,
                corrected.correct(
                    new Split(own.tokens().over(joined.text), own.ends(), own.rules()), running));
    Spans tokens = split.tokens().over(plain);
    Chooser words = Chooser.of(wordModel);
    Assembler assembler = new Assembler(paragraph, joined, tokens, notes(tokens, split.ends()));
    IntFunction<Expansion> expansion =
        i -> {
          Expansion fixed = split.rules().isEmpty() ? null : split.rules().get(i);
          return fixed != null ? fixed : expansions.choose(tokens, i, words);
        };
    split.ends().forEach((int end) -> assembler.addSentence(end, expansion));
    return assembler.sentences();
  }

  /** Formal prose has longer words. */
  private static boolean isProse(Spans tokens) {
    int words = 0;
    int letters = 0;
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.kind(i) == 'a') {
        words++;
        letters += tokens.length(i);
      }
    }
    return words >= PROSE_WORDS && letters >= PROSE_LETTERS * words;
  }

  JoinedText join(String text, WordKnowledge known) {
    return caseModel == null ? new JoinedText(text) : new JoinedText(text, known);
  }

  /** A joined text with plain signs and capitals, character for character. */
  String respell(String text, WordKnowledge known) {
    return caseModel == null ? text : Truecaser.apply(NormalForm.signs(text), known, caseModel);
  }

  /** The places of the notes' marks that end sentences. */
  private BitSet notes(Spans tokens, IntList ends) {
    BitSet notes = new BitSet();
    for (int k = 0; caseModel != null && k < ends.size(); k++) {
      int last = ends.getInt(k) - 1;
      for (int i = last;
          i > Math.max(last - Signs.NOTE_TOKENS, k == 0 ? 0 : ends.getInt(k - 1));
          i--) {
        if (Signs.noteEnd(tokens.text, tokens.start(i), vocabulary) == tokens.end(last)) {
          notes.set(tokens.start(i), tokens.end(last));
        }
      }
    }
    return notes;
  }

  /** A sentence as the later stages are to see it, or the very same one if that is no different. */
  public Sentence normalised(Sentence sentence) {
    return caseModel == null
        ? sentence
        : PlainWords.of(sentence, text -> respell(text, vocabulary));
  }

  /** Text that is already tokenized as one sentence, or none if it is blank. It needs no model. */
  public static List<Sentence> splitAtSpaces(Paragraph paragraph) {
    Spans tokens = Spans.chunks(paragraph.text());
    Assembler assembler =
        new Assembler(paragraph, new JoinedText(paragraph.text()), tokens, new BitSet());
    assembler.addSentence(tokens.size(), i -> Expansion.NONE);
    return assembler.sentences();
  }

  @Override
  public void write(SectionWriter out) {
    tokenModel.write(out);
    sentenceModel.write(out);
    wordModel.write(out);
    expansions.labels().write(out);
    vocabulary.lexicon().write(out);
    out.writeOptional(caseModel, LinearModel::write);
    out.writeOptional(proseModel, LinearModel::write);
    vocabulary.dictionary().write(out);
    vocabulary.abbreviations().write(out);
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
    Lexicon lexicon = Lexicon.read(in, TokenLexicon.LABELS);
    boolean first = in.version() == 1;
    LinearModel caseModel = !first && in.readBoolean() ? LinearModel.read(in) : null;
    LinearModel proseModel = !first && in.readBoolean() ? LinearModel.read(in) : null;
    in.require(
        (proseModel == null || proseModel.labels() == 2)
            && (caseModel == null || caseModel.labels() == Truecaser.LABELS),
        "the tokenizer's weights do not match its labels");
    WordKnowledge vocabulary =
        first
            ? new WordKnowledge(lexicon, Dictionary.EMPTY, Abbreviations.NONE)
            : new WordKnowledge(lexicon, Dictionary.read(in), Abbreviations.read(in));
    return new Tokenizer(
        tokenModel,
        sentenceModel,
        proseModel,
        wordModel,
        new Expansions(rules),
        vocabulary,
        caseModel);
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
