package dev.graft.cli.options;

import dev.graft.active.Choice;
import dev.graft.active.Dropped;
import dev.graft.error.GraftException;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.SentenceReader;
import dev.graft.format.Source;
import dev.graft.pipeline.Unchecked;
import dev.graft.store.ModelFile;
import dev.graft.text.Sentence;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.BiPredicate;

/** What a file holds, as far as that decides whether a command may replace it. */
public enum Content {
  NOTHING("nothing"),
  MODEL("a model"),
  BATCH("a batch"),
  PREDICTIONS("a model's annotation"),
  CORRECTIONS("corrections"),
  ANNOTATION("annotation that may be somebody's work"),
  PICTURE("drawn trees"),
  DROPPED("a list of dropped sentences"),
  FACTS("a table of facts"),
  MATCHES("a table of matches"),
  OTHER("something else than this command writes");

  private static final int HEAD_LENGTH = 1 << 12;

  private final String description;

  Content(String description) {
    this.description = description;
  }

  /** Judges by the content alone, whatever the name. */
  public static Content of(Path file) {
    // Reading from a pipe or a device would block, or take bytes from somebody else.
    if (!Files.isRegularFile(file) || file.toFile().length() == 0) {
      return NOTHING;
    }
    try (InputStream in = Input.of(file).bytes()) {
      byte[] head = in.readNBytes(HEAD_LENGTH);
      String start = new String(head, StandardCharsets.UTF_8);
      if (head.length == 0) {
        return NOTHING;
      } else if (ModelFile.hasMagic(new ByteArrayInputStream(head))) {
        return MODEL;
      } else if (start.matches(
          "(?s)(\\W*document\\W+|\\{\"document\":[^\n]*,\")sentence_id\\W.*")) {
        return FACTS;
      } else if (start.matches("(?s)\\W*(sentence_id[,\t]sentence|count)[,\t]\\w+\\.\\w.*")) {
        return MATCHES;
      } else if (start.matches("(?s)<\\?xml[^\n]*\n<svg[^\n]*\n<style>.*\n\\.paper\\{.*")) {
        return PICTURE;
      } else if (isDropped(start) && allLines(file, (before, line) -> isDropped(line))) {
        return DROPPED;
      }
      return start.matches("(?s)[^\n]*\n\n  +\\d+  .*") && allLines(file, Content::isDrawn)
          ? PICTURE
          : ofSentences(file);
    } catch (IOException | GraftException e) {
      return OTHER;
    }
  }

  private static boolean isDropped(String line) {
    return Arrays.stream(Dropped.values()).anyMatch(cause -> line.startsWith(cause + "\t"));
  }

  /** In {@code --to pretty}, a word's row follows each line of text, and all rows are indented. */
  private static boolean isDrawn(String before, String line) {
    return before.isEmpty()
        || before.startsWith("  ")
        || line.matches(" {2,}\\d+ {2,}\\S.* {2,}\\S.*");
  }

  /** Tests each line that is not blank, with the one before it. */
  private static boolean allLines(Path file, BiPredicate<String, String> test) throws IOException {
    try (Source source = Input.of(file).withFormat(Format.LINES).decode()) {
      BufferedReader lines = new BufferedReader(source.reader());
      String before = "";
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!line.isEmpty()) {
          if (!test.test(before, line)) {
            return false;
          }
          before = line;
        }
      }
      return true;
    }
  }

  private static Content ofSentences(Path file) {
    boolean batch = false;
    boolean marked = false;
    boolean touched = false;
    try (SentenceReader reader = Input.of("output", Input.of(file).bytes()).open()) {
      for (Sentence sentence = reader.read();
          sentence != null && !(marked && touched);
          sentence = reader.read()) {
        batch |= sentence.comment(Choice.REASON) != null;
        marked |= batch || sentence.comment(Unchecked.COMMENT) != null;
        touched |= Unchecked.isTouched(sentence);
      }
    } catch (GraftException e) {
      // Only an edit makes Graft's own output malformed.
      return marked ? CORRECTIONS : OTHER;
    }
    if (!marked) {
      return ANNOTATION;
    }
    return touched ? CORRECTIONS : batch ? BATCH : PREDICTIONS;
  }

  @Override
  public String toString() {
    return description;
  }
}
