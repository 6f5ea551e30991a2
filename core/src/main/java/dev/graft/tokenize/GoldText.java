package dev.graft.tokenize;

import dev.graft.learn.Labels;
import dev.graft.text.Column;
import dev.graft.text.Misc;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import dev.graft.text.Untokenized;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** A paragraph of running text made from treebank sentences, with its breaks by offset. */
final class GoldText {
  /** Paragraphs are also the units that are held out, so none may be a large part of the data. */
  private static final int MOST_SENTENCES = 25;

  final List<Sentence> sentences = new ArrayList<>();
  final StringBuilder text = new StringBuilder();
  private final BitSet tokenEnds = new BitSet();
  private final BitSet sentenceEnds = new BitSet();

  /** False if only its sentences' ends are known. */
  final boolean hasTokens;

  /** The sentences that have no lower-case letter. */
  private final BitSet capitals = new BitSet();

  /** The tokens of several words, by their starts. */
  final Int2ObjectMap<Expansion> expansions = new Int2ObjectLinkedOpenHashMap<>();

  /** Those of them that the treebank marks as misspelt. */
  final List<Expansion> typos = new ArrayList<>();

  private GoldText(boolean hasTokens) {
    this.hasTokens = hasTokens;
  }

  /**
   * Joins sentences into paragraphs, also those that were picked from here and there: one's end
   * before another's start is a fair example of a break.
   */
  static List<GoldText> of(List<Sentence> sentences) {
    List<BitSet> recorded = sentences.stream().map(Spaces::recorded).toList();
    Set<String> spacedFiles = new HashSet<>();
    for (int i = 0; i < sentences.size(); i++) {
      if (!recorded.get(i).isEmpty()) {
        spacedFiles.add(sentences.get(i).origin().file());
      }
    }
    List<GoldText> paragraphs = new ArrayList<>();
    for (int i = 0; i < sentences.size(); i++) {
      Sentence sentence = sentences.get(i);
      boolean hasTokens = !Untokenized.is(sentence);
      if (i == 0
          || hasTokens != paragraphs.get(paragraphs.size() - 1).hasTokens
          || startsParagraph(sentence)
          || paragraphs.get(paragraphs.size() - 1).sentences.size() == MOST_SENTENCES) {
        paragraphs.add(new GoldText(hasTokens));
      }
      boolean guess = hasTokens && !spacedFiles.contains(sentence.origin().file());
      paragraphs
          .get(paragraphs.size() - 1)
          .add(sentence, guess ? Spaces.guessed(sentence) : recorded.get(i), guess);
    }
    return paragraphs;
  }

  static boolean startsParagraph(Sentence sentence) {
    return sentence.comments().stream()
        .map(comment -> comment.substring(1).strip())
        .anyMatch(comment -> comment.startsWith("newpar") || comment.startsWith("newdoc"));
  }

  /** Whether a sentence ends at one of these offsets, or between them. */
  boolean endsBetween(int from, int to) {
    int end = sentenceEnds.nextSetBit(from);
    return end >= 0 && end <= to;
  }

  boolean isInCapitals(int offset) {
    return capitals.get(offset);
  }

  int tokenLabel(int offset) {
    return tokenEnds.get(offset) ? TokenBreaks.SPLIT : TokenBreaks.JOIN;
  }

  int sentenceLabel(int offset) {
    return sentenceEnds.get(offset) ? SentenceBreaks.BREAK : SentenceBreaks.CONTINUE;
  }

  int wordLabel(int offset, Labels rules) {
    Expansion rule = expansions.getOrDefault(offset, Expansion.NONE);
    int label = rules.id(rule.name());
    return label >= 0 ? label : Math.max(0, rules.id(rule.generalised().name()));
  }

  private void add(Sentence sentence, BitSet touching, boolean guessed) {
    List<MultiwordToken> tokens = Tokens.of(sentence);
    String[] forms = sentence.column(Column.FORM);
    sentences.add(sentence);
    int begin = text.length();
    int start = begin;
    int firstWord = 1;
    boolean multiword = false;
    for (int i = 0; i < tokens.size(); i++) {
      MultiwordToken token = tokens.get(i);
      text.append(token.form());
      multiword |= token.last() > token.first();
      if (guessed && i + 1 < tokens.size() && Spaces.isClitic(tokens.get(i + 1).form())) {
        multiword = true;
        continue;
      }
      // A break between two letters, as in "do|n't", is no gap between atoms: a rule makes it.
      if (hasTokens
          && touching.get(i)
          && i + 1 < tokens.size()
          && Character.isLetter(text.charAt(text.length() - 1))
          && Character.isLetter(tokens.get(i + 1).form().charAt(0))) {
        continue;
      }
      if (token.last() > firstWord) {
        List<String> words = Arrays.asList(forms).subList(firstWord - 1, token.last());
        expansions.put(start, Expansion.of(multiword, text.substring(start), words));
        if (IntStream.rangeClosed(firstWord, token.last())
            .anyMatch(id -> sentence.get(Column.MISC, id).contains("CorrectForm="))) {
          typos.add(expansions.get(start));
        }
      }
      tokenEnds.set(text.length());
      sentenceEnds.set(text.length(), i + 1 == tokens.size());
      boolean endsLine =
          Objects.toString(Misc.get(token.misc(), "SpacesAfter"), "").contains("\\n");
      text.append(touching.get(i) ? "" : endsLine ? "\n" : " ");
      start = text.length();
      firstWord = token.last() + 1;
      multiword = false;
    }
    capitals.set(
        begin, text.length(), text.substring(begin).chars().noneMatch(Character::isLowerCase));
  }
}
