package dev.graft.format;

import static dev.graft.format.Samples.ROLES;
import static dev.graft.format.Samples.TREES;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;

class InputTest {
  private static final String CLEAN = TREES + ROLES;
  private static final String MARK = "\ufeff";

  private static Input input(byte[] bytes) {
    return Input.of("in", new ByteArrayInputStream(bytes));
  }

  private static String copy(Input input) {
    return Corpus.toString(Corpus.read(input), Format.CONLLU_ROLES);
  }

  private static String text(Input input) throws IOException {
    StringWriter text = new StringWriter();
    try (Source source = input.decode()) {
      source.reader().transferTo(text);
    }
    return text.toString();
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static Format format(String name, String content) {
    try (Source source = Input.of(name, content).decode()) {
      return source.format();
    }
  }

  @Test
  void filesAsPeopleSaveThemGiveTheCleanResult() throws IOException {
    for (String variant :
        List.of(
            MARK + TREES + MARK + ROLES,
            CLEAN.replace("\n", "\r\n"),
            CLEAN.replace("\n", "\r"),
            CLEAN.strip(),
            "\n\n" + CLEAN.replace("\n\n", "\n\n\n"),
            CLEAN.replace("\n", " \t\n"))) {
      assertThat(copy(Input.of("in", variant))).isEqualTo(CLEAN);
    }
    assertThat(copy(input((MARK + CLEAN).getBytes(UTF_16LE)))).isEqualTo(CLEAN);
    assertThat(copy(input((MARK + CLEAN).getBytes(UTF_16BE)))).isEqualTo(CLEAN);
    assertThat(copy(input(CLEAN.getBytes(ISO_8859_1)).withCharset(ISO_8859_1))).isEqualTo(CLEAN);
    assertThat(copy(input(gzip(CLEAN)))).isEqualTo(CLEAN);
    assertThat(copy(input(new byte[0]))).isEmpty();
  }

  @Test
  void readsEveryGzipMemberOfAPipeThatPauses() throws IOException {
    SequenceInputStream pipe =
        new SequenceInputStream(
            new ByteArrayInputStream(gzip(TREES)), new ByteArrayInputStream(gzip(ROLES)));
    assertThat(copy(Input.of("in", pipe))).isEqualTo(CLEAN);
  }

  @Test
  void refusesTruncatedGzip() throws IOException {
    byte[] whole = gzip(CLEAN.repeat(100));
    for (int length : new int[] {5, whole.length / 2, whole.length - 3}) {
      assertThatThrownBy(() -> copy(input(Arrays.copyOf(whole, length))))
          .hasMessage("in: cannot read: the gzip data is cut short or damaged");
    }
  }

  @Test
  void aFailingDiskIsNotBlamedOnTheData() throws IOException {
    InputStream start = new ByteArrayInputStream(Arrays.copyOf(gzip(CLEAN), 40));
    InputStream broken = new BrokenInputStream(new IOException("the disk is gone"));
    assertThatThrownBy(() -> copy(Input.of("in", new SequenceInputStream(start, broken))))
        .hasMessage("in: cannot read: the disk is gone");
  }

  @Test
  void namesTheLineOfABadByte() {
    String file = ROLES.repeat(500) + TREES;
    long line = file.lines().count() - 1;
    String message =
        "in:"
            + line
            + ": byte 0xF2 is not valid UTF-8; save the file as UTF-8, or name its encoding with --encoding, such as windows-1252";
    assertThatThrownBy(() -> copy(input(file.getBytes(ISO_8859_1)))).hasMessage(message);
    assertThatThrownBy(() -> text(input(file.getBytes(ISO_8859_1)))).hasMessage(message);
    assertThatThrownBy(() -> copy(input(CLEAN.getBytes(UTF_16LE)))).hasMessageContaining("UTF-16");
  }

  @Test
  void rawTextLosesOnlyItsByteOrderMark() throws IOException {
    String text = "A 😀 line\r\nand é. ".repeat(5000);
    assertThat(text(Input.of("in", MARK + text))).isEqualTo(text);
    assertThat(text(input((MARK + text).getBytes(UTF_16LE)))).isEqualTo(text);
    assertThat(text(Input.of("in", MARK))).isEmpty();
  }

  @Test
  void knowsFormatsByContent() {
    for (Format format :
        List.of(
            Format.CONLLU,
            Format.CONLLU_ROLES,
            Format.CONLLUP,
            Format.UP1,
            Format.CONLL08,
            Format.CONLL09,
            Format.JSONL,
            Format.TEXT)) {
      assertThat(format("in", Corpus.toString(Samples.read("in", ROLES), format)))
          .isEqualTo(format);
    }
    String plain = Samples.tabs("1 a a N N _ 0 root _ _");
    assertThat(format("in", plain)).isEqualTo(Format.CONLLU);
    assertThat(format("in.conll", plain)).isEqualTo(Format.CONLLX);
    assertThat(format("IN.CONLLX.GZ", plain)).isEqualTo(Format.CONLLX);
    assertThat(format("in", "# Title\n1 cup of flour and 2 of milk make a lot of batter.\n"))
        .isEqualTo(Format.TEXT);
  }

  @Test
  void columnsAreNeverTakenForRawText() {
    assertThatThrownBy(() -> format("in.txt", TREES)).hasMessageContaining("--from");
    assertThatThrownBy(() -> format("in", "1\tThe\tDT\n2\tend\tNN\n"))
        .hasMessageContaining("--from");
    assertThatThrownBy(() -> Samples.read("in", "1 a a N N _ 0 root _ _\n"))
        .hasMessageContaining("tabs, not spaces");
  }

  @Test
  void anImageIsRefusedAsOne() {
    byte[] png = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n', 0};
    assertThatThrownBy(() -> Input.of("scan", new ByteArrayInputStream(png)).decode())
        .hasMessageContaining("an image");
  }
}
