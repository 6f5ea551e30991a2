package dev.graft.format;

import dev.graft.text.Sentence;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads and writes whole corpora that fit in memory. */
public final class Corpus {
  private Corpus() {}

  public static List<Sentence> read(Path file) {
    return read(Input.of(file));
  }

  public static List<Sentence> read(Input input) {
    try (SentenceReader reader = input.open()) {
      return read(reader);
    }
  }

  /** The sentences that a reader has left. */
  public static List<Sentence> read(SentenceReader reader) {
    List<Sentence> sentences = new ArrayList<>();
    for (Sentence sentence = reader.read(); sentence != null; sentence = reader.read()) {
      sentences.add(sentence);
    }
    return sentences;
  }

  public static void write(List<Sentence> sentences, Format format, Path file) {
    write(sentences, format, Output.to(file));
  }

  /** The sentences as a file in this format would hold them. */
  public static String toString(List<Sentence> sentences, Format format) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    write(sentences, format, Output.to("memory", bytes));
    return bytes.toString(StandardCharsets.UTF_8);
  }

  private static void write(List<Sentence> sentences, Format format, Output output) {
    try (SentenceWriter writer = new SentenceWriter(format, output)) {
      for (Sentence sentence : sentences) {
        writer.write(sentence);
      }
      writer.commit();
    }
  }
}
