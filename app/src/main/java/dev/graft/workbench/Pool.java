package dev.graft.workbench;

import static dev.graft.workbench.Refusals.require;

import dev.graft.error.GraftException;
import dev.graft.format.Failures;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.ParagraphReader;
import dev.graft.format.SentenceReader;
import dev.graft.format.Source;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Adds text to the pool. A file is first copied and checked, which is quick, and then tokenized in
 * the background; after a crash, that goes on where it stopped.
 */
final class Pool {
  private record Unread(long id, String name, String hash, String format, long done) {}

  private record Entry(Sentence sentence, byte[] packed) {}

  final Job job = new Job("reading the text", this::readAll);
  private final Folder folder;
  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final Ranker ranker;
  private final int threads;

  Pool(Folder folder, Database db, Sentences sentences, Models models, Ranker ranker, int threads) {
    this.folder = folder;
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.ranker = ranker;
    this.threads = threads;
  }

  long size() {
    return db.number("SELECT sum(sentences) FROM sources WHERE use = 'pool'");
  }

  /** Takes a file in, unless the pool already has one with the same content. */
  synchronized boolean add(Input input) {
    try {
      Path copy = folder.temporary();
      try (Source source = input.decode()) {
        String hash = copy(source, copy);
        if (db.number("SELECT count(*) FROM sources WHERE use = 'pool' AND hash = ?", hash) > 0) {
          return false;
        }
        check(reopen(input.name(), copy, source.format()));
        folder.keep(copy, folder.text(hash));
        db.update(
            "INSERT INTO sources (name, hash, use, format) VALUES (?, ?, 'pool', ?)",
            uniqueName(input.name()),
            hash,
            source.format().toString());
      } finally {
        Files.deleteIfExists(copy);
      }
    } catch (IOException e) {
      throw Failures.cannot("copy", input.name(), e);
    }
    job.request();
    return true;
  }

  /** Copies a text as UTF-8, and returns its hash. */
  private static String copy(Source source, Path copy) throws IOException {
    try (DigestOutputStream out =
            new DigestOutputStream(Files.newOutputStream(copy), DigestUtils.getSha256Digest());
        Writer text = new OutputStreamWriter(out, StandardCharsets.UTF_8)) {
      source.reader().transferTo(text);
      text.flush();
      return HexFormat.of().formatHex(out.getMessageDigest().digest());
    }
  }

  private static Input reopen(String name, Path copy, Format format) throws IOException {
    return Input.of(name, Files.newInputStream(copy)).withFormat(format);
  }

  /** Reads a file through, so that its faults are told now and none of it is taken. */
  private void check(Input input) {
    try (Source source = input.decode()) {
      Format format = source.format();
      if (format.isRawText()
          && format != Format.TOKENS
          && !models.start().stages().contains(StageKind.TOKENIZE)) {
        throw new GraftException(
            source.name() + ": this is raw text, but the model has no tokenize stage");
      }
      Supplier<@Nullable Object> reader;
      if (format.isRawText()) {
        reader = new ParagraphReader(source, warning -> {})::read;
      } else {
        SentenceReader tokenized = source.sentences();
        reader = tokenized::read;
      }
      long pieces = 0;
      while (reader.get() != null) {
        pieces++;
      }
      require(pieces > 0, source.name() + ": there is no text in it");
    }
  }

  /** Sentence ids start with their file's name, so no two files may share one. */
  private String uniqueName(String path) {
    String name = ParagraphReader.documentId(path);
    List<String> taken = db.list("SELECT name FROM sources", row -> row.getString(1));
    String unique = name;
    for (int copy = 2; taken.contains(unique); copy++) {
      unique = name + "-" + copy;
    }
    return unique;
  }

  private void readAll() {
    List<Unread> unread =
        db.list(
            "SELECT id, name, hash, format, sentences FROM sources WHERE complete = 0",
            r ->
                new Unread(
                    r.getLong(1), r.getString(2), r.getString(3), r.getString(4), r.getLong(5)));
    for (Unread source : unread) {
      try {
        read(source);
      } catch (IOException e) {
        throw Failures.cannot("read", folder.text(source.hash).toString(), e);
      }
      ranker.job.request();
    }
  }

  private void read(Unread source) throws IOException {
    Path copy = folder.text(source.hash);
    Input input = reopen(source.name + ".txt", copy, Format.named(source.format));
    Set<StageKind> stages = EnumSet.of(StageKind.TOKENIZE);
    stages.retainAll(models.start().stages());
    long[] count = {0};
    try (Batches batches = new Batches(List.of(input), Progress.NONE)) {
      new Pipeline(models.start(), stages, Request.DEFAULT, threads)
          .stream(
              batches,
              batch -> batch.stream().map(this::bare).map(s -> new Entry(s, Packed.of(s))).toList(),
              entries -> {
                job.stopIfClosed();
                db.change(() -> count[0] = store(source, entries, count[0]));
                ranker.poolGrew();
              });
    }
    db.update("UPDATE sources SET complete = 1 WHERE id = ?", source.id);
    Files.delete(copy);
  }

  /** The pool is text to annotate: of a treebank's columns, only those that no stage fills stay. */
  private Sentence bare(Sentence sentence) {
    Sentence.Builder builder = sentence.toBuilder().propositions(null).emptyNodes(List.of());
    Sentence blank = Sentence.of(sentence.column(Column.FORM)).build();
    builder.tree(blank.heads(), blank.column(Column.DEPREL));
    if (models.start().stages().contains(StageKind.TAG)) {
      builder.clear(Column.LEMMA).clear(Column.UPOS).clear(Column.XPOS).clear(Column.FEATS);
    }
    return builder.build();
  }

  private long store(Unread source, List<Entry> entries, long before) {
    long count = before;
    for (Entry entry : entries) {
      if (++count > source.done) {
        sentences.insert(source.id, (double) count, entry.sentence, entry.packed);
      }
    }
    db.update("UPDATE sources SET sentences = max(sentences, ?) WHERE id = ?", count, source.id);
    return count;
  }
}
