package dev.graft.tokenize;

import dev.graft.text.Column;
import dev.graft.text.DocumentInfo;
import dev.graft.text.Marks;
import dev.graft.text.Misc;
import dev.graft.text.MultiwordToken;
import dev.graft.text.NormalForm;
import dev.graft.text.Origin;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.text.Spacing;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/** Makes the sentences of a paragraph from its tokens, with their offsets, spacing and comments. */
final class Assembler {
  private static final String NO_SPACE = "SpaceAfter=No";
  private static final int MAX_TOKENS = 5000;
  private static final int FORCED_TOKENS = 100;

  private final Paragraph paragraph;
  private final JoinedText joined;
  private final Spans tokens;

  /** The places of the notes' marks in the joined text. */
  private final BitSet notes;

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

  /** The tokens are spans of the joined text, in any spelling. */
  Assembler(Paragraph paragraph, JoinedText joined, Spans tokens, BitSet notes) {
    this.joined = joined;
    this.notes = notes;
    this.paragraph = paragraph;
    this.tokens = tokens;
    offset = paragraph.offset();
    line = paragraph.origin().line();
  }

  /** Adds token {@code i}, the next one, to the open sentence. */
  private void add(int i, Expansion rule) {
    String original = joined.original;
    int end = joined.end(tokens.end(i));
    for (int at = position; at < joined.start(tokens.start(i)); at++) {
      line += Spacing.lineEnds(at == 0 ? 0 : original.charAt(at - 1), original.charAt(at));
    }
    long start = advance(joined.start(tokens.start(i)));
    String written = original.substring(position, end);
    String spacing = spacing(i);
    String form = written;
    if (joined.isChanged()) {
      if (written.lines().count() > 1
          && hyphens(written) == hyphens(joinedForm(i))
          && hyphens(written) > 0) {
        spacing = Misc.with(spacing, NormalForm.LINE_END, "Yes");
      }
      form = NormalForm.form(written, spacing);
    }
    if (forms.isEmpty()) {
      firstLine = line;
    } else if (!tokens.touchesNext(i - 1)) {
      text.append(' ');
    }
    text.append(form);
    Expansion expansion = rule;
    if (joined.isChanged() && !written.equals(joinedForm(i))) {
      expansion = rule.respelt(joinedForm(i), form);
      if (!form.equals(written)) {
        spacing = Misc.with(spacing, NormalForm.WRITTEN, NormalForm.escaped(written));
        line += written.lines().count() - 1;
      }
    }
    if (notes.get(tokens.start(i))) {
      spacing = Misc.with(spacing, NormalForm.NOTE_MARK, "Yes");
    }
    if (expansion.words().size() == 1) {
      addWord(form, spacing, start, advance(end));
      return;
    }
    String[] words = expansion.apply(form);
    if (expansion.multiword()) {
      multiwordTokens.add(
          new MultiwordToken(forms.size() + 1, forms.size() + words.length, form, spacing));
      for (String word : words) {
        addWord(word, Sentence.BLANK, start, advance(end));
      }
    } else {
      for (int w = 0; w < words.length; w++) {
        long from = offset;
        String after = w + 1 < words.length ? NO_SPACE : spacing;
        addWord(words[w], after, from, advance(position + words[w].length()));
      }
    }
  }

  private String joinedForm(int i) {
    return joined.text.substring(tokens.start(i), tokens.end(i));
  }

  private static long hyphens(String text) {
    return text.chars().filter(c -> c == '-' || c == '‐').count();
  }

  private long advance(int to) {
    offset += joined.original.codePointCount(position, to);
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
    int from = joined.end(tokens.end(i));
    int to = joined.start(tokens.start(i + 1));
    if (tokens.touchesNext(i)) {
      return to > from && joined.original.substring(from, to).chars().anyMatch(Spacing::isSpace)
          ? Misc.with(NO_SPACE, NormalForm.LINE_END, "Yes")
          : NO_SPACE;
    }
    return to == from + 1 && joined.original.charAt(from) == ' '
        ? Sentence.BLANK
        : "SpacesAfter=" + Spacing.escape(joined.original, from, to);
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
