package dev.graft.tokenize;

import dev.graft.text.Column;
import dev.graft.text.DocumentInfo;
import dev.graft.text.Marks;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Origin;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.text.Spacing;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Makes the sentences of a paragraph from its tokens, with their offsets, spacing and comments. */
final class Assembler {
  private static final String NO_SPACE = "SpaceAfter=No";
  private static final int MAX_TOKENS = 5000;
  private static final int FORCED_TOKENS = 100;

  private final Paragraph paragraph;
  private final Spans tokens;
  private final List<Sentence> sentences = new ArrayList<>();
  private int nextToken;

  // The sentence so far.
  private final List<String> forms = new ArrayList<>();
  private final List<String> misc = new ArrayList<>();
  private final List<MultiwordToken> multiwordTokens = new ArrayList<>();
  private final LongArrayList starts = new LongArrayList();
  private final LongArrayList ends = new LongArrayList();
  private final StringBuilder text = new StringBuilder();
  private long firstLine;
  private int page;

  // How far the text has been counted, in characters, code points and lines.
  private int position;
  private long offset;
  private long line;

  Assembler(Paragraph paragraph, Spans tokens) {
    this.paragraph = paragraph;
    this.tokens = tokens;
    offset = paragraph.offset();
    line = paragraph.origin().line();
  }

  /** Adds token {@code i}, the next one, to the open sentence. */
  private void add(int i, Expansion expansion) {
    for (int at = position; at < tokens.start(i); at++) {
      line += Spacing.lineEnds(at == 0 ? 0 : tokens.text.charAt(at - 1), tokens.text.charAt(at));
    }
    long start = advance(tokens.start(i));
    String form = tokens.form(i);
    if (forms.isEmpty()) {
      firstLine = line;
    } else if (!tokens.touchesNext(i - 1)) {
      text.append(' ');
    }
    text.append(form);
    String spacing = spacing(i);
    if (expansion.words().size() == 1) {
      addWord(form, spacing, start, advance(tokens.end(i)));
      return;
    }
    String[] words = expansion.apply(form);
    if (expansion.multiword()) {
      multiwordTokens.add(
          new MultiwordToken(forms.size() + 1, forms.size() + words.length, form, spacing));
      for (String word : words) {
        addWord(word, Sentence.BLANK, start, advance(tokens.end(i)));
      }
    } else {
      for (int w = 0; w < words.length; w++) {
        long from = offset;
        String after = w + 1 < words.length ? NO_SPACE : spacing;
        addWord(words[w], after, from, advance(position + words[w].length()));
      }
    }
  }

  private long advance(int to) {
    offset += tokens.text.codePointCount(position, to);
    position = to;
    return offset;
  }

  private void addWord(String form, String spacing, long start, long end) {
    forms.add(form);
    misc.add(spacing);
    if (starts.isEmpty()) {
      page = paragraph.source().page(start);
    }
    starts.add(paragraph.source().start(start));
    ends.add(paragraph.source().end(end));
  }

  private String spacing(int i) {
    if (i + 1 == tokens.size()) {
      return paragraph.spaceAfter() ? Sentence.BLANK : NO_SPACE;
    }
    int from = tokens.end(i);
    int to = tokens.start(i + 1);
    if (from == to) {
      return NO_SPACE;
    }
    return to == from + 1 && tokens.text.charAt(from) == ' '
        ? Sentence.BLANK
        : "SpacesAfter=" + Spacing.escape(tokens.text, from, to);
  }

  /**
   * Adds the tokens up to {@code end} as a sentence, or if they are too many, as several: the role
   * columns of a sentence grow with the square of its length.
   */
  void addSentence(int end, IntFunction<Expansion> expansions) {
    boolean forced = end - nextToken > MAX_TOKENS;
    while (nextToken < end) {
      int stop = forced ? Math.min(end, nextToken + FORCED_TOKENS) : end;
      for (; nextToken < stop; nextToken++) {
        add(nextToken, expansions.apply(nextToken));
      }
      endSentence(forced);
    }
  }

  private void endSentence(boolean forced) {
    List<String> comments = new ArrayList<>();
    DocumentInfo document = paragraph.origin().document();
    if (sentences.isEmpty() && paragraph.newDocument() && document != null) {
      comments.addAll(document.comments());
    }
    if (sentences.isEmpty() && paragraph.newParagraph()) {
      comments.add("# newpar");
    }
    comments.add("# sent_id = " + paragraph.id() + "-" + (sentences.size() + 1));
    comments.add("# text = " + text);
    if (page > 0) {
      comments.add("# " + DocumentInfo.PAGE + " = " + page);
    }
    if (forced) {
      comments.add(
          "# " + Marks.FORCED_BREAK + " = no sentence ends within " + MAX_TOKENS + " tokens");
    }
    sentences.add(
        Sentence.of(forms.toArray(new String[0]))
            .column(Column.MISC, misc.toArray(new String[0]))
            .multiwordTokens(multiwordTokens)
            .offsets(starts.toLongArray(), ends.toLongArray())
            .comments(comments)
            .origin(new Origin(paragraph.origin().file(), firstLine).in(document))
            .build());
    forms.clear();
    misc.clear();
    multiwordTokens.clear();
    starts.clear();
    ends.clear();
    text.setLength(0);
  }

  List<Sentence> sentences() {
    return sentences;
  }
}
