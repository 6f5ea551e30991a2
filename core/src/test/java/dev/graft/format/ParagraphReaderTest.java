package dev.graft.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.graft.text.Paragraph;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParagraphReaderTest {
  private final List<String> warnings = new ArrayList<>();

  private List<Paragraph> read(String text, Format format) {
    List<Paragraph> pieces = new ArrayList<>();
    Source source = Input.of("in/my notes.txt", text).withFormat(format).decode();
    try (ParagraphReader reader =
        new ParagraphReader(source, forced -> warnings.add(forced.getMessage()))) {
      for (Paragraph piece = reader.read(); piece != null; piece = reader.read()) {
        pieces.add(piece);
      }
    }
    return pieces;
  }

  @Test
  void blankLinesEndParagraphsAndOffsetsCountCodePoints() {
    assertThat(read("\n 😀 one\r\ntwo \r\n \t\r\n\r\nthree", Format.TEXT))
        .extracting(
            Paragraph::text,
            Paragraph::offset,
            piece -> piece.origin().line(),
            Paragraph::id,
            Paragraph::newDocument)
        .containsExactly(
            tuple("😀 one\r\ntwo", 2L, 2L, "my_notes-1", true),
            tuple("three", 21L, 6L, "my_notes-2", false));
  }

  @Test
  void eachLineIsASentenceAndABlankOneStartsAParagraph() {
    assertThat(read("a b\rc\n\nd\n", Format.LINES))
        .extracting(Paragraph::text, Paragraph::newParagraph, Paragraph::kind)
        .containsExactly(
            tuple("a b", true, Paragraph.Kind.SENTENCE),
            tuple("c", false, Paragraph.Kind.SENTENCE),
            tuple("d", true, Paragraph.Kind.SENTENCE));
  }

  @Test
  void blankTextHasNoParagraphs() {
    assertThat(read("", Format.TEXT)).isEmpty();
    assertThat(read(" \n\u00a0\u200b".repeat(100_000), Format.TEXT)).isEmpty();
  }

  @Test
  void aLongParagraphIsCutBetweenSentences() {
    String text = "Ask Dr. Smith about Fig. 2 tomorrow. ".repeat(10_000).strip();
    List<Paragraph> pieces = read(text, Format.TEXT);
    assertThat(pieces).hasSizeGreaterThan(5).allMatch(piece -> piece.text().endsWith("tomorrow."));
    assertThat(pieces).filteredOn(Paragraph::newParagraph).hasSize(1);
    assertThat(pieces.stream().map(Paragraph::text).collect(Collectors.joining(" ")))
        .isEqualTo(text);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"word ", "x", "😀", "e\u0301", "\ud83c\udffd"})
  void anEndlessSentenceIsBrokenWithOneWarning(String unit) {
    String text = "a" + unit.repeat(150_000) + "z";
    StringBuilder joined = new StringBuilder();
    for (Paragraph piece : read(text, Format.TEXT)) {
      assertThat(piece.text()).hasSizeLessThanOrEqualTo(ParagraphReader.MAX_LENGTH);
      assertThat(piece.text().charAt(0)).matches(c -> c != 0x301 && !Character.isLowSurrogate(c));
      assertThat(piece.offset()).isEqualTo(joined.codePointCount(0, joined.length()));
      joined.append(piece.text()).append(piece.spaceAfter() ? " " : "");
    }
    assertThat(joined.toString()).isEqualTo(text + " ");
    assertThat(warnings).singleElement().asString().startsWith("in/my notes.txt:1: no sentence");
  }

  @Test
  void readsOnlyALittleAheadOfAnEndlessLine() {
    long[] served = {0};
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return served[0]++ % 5 == 4 ? ' ' : 'a';
          }

          @Override
          public int read(byte[] bytes, int offset, int length) {
            for (int i = 0; i < length; i++) {
              bytes[offset + i] = (byte) read();
            }
            return length;
          }
        };
    Source source = Input.of("pipe", endless).withFormat(Format.TEXT).decode();
    try (ParagraphReader reader =
        new ParagraphReader(source, forced -> warnings.add(forced.getMessage()))) {
      for (int i = 0; i < 30; i++) {
        long offset = reader.read().offset();
        assertThat(served[0] - offset).isLessThan(8L * ParagraphReader.MAX_LENGTH);
      }
    }
  }
}
