package dev.graft.workbench.select;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.error.CancelledException;
import dev.graft.format.Corpus;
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
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.run.Background;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Packed;
import dev.graft.workbench.store.ProjectFolder;
import dev.graft.workbench.store.Sentences;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Adds text to the pool. A file is first copied and checked, which is quick, and then tokenized in
 * the background; after a crash, that goes on where it stopped.
 */
public final class Pool {
  /** A file of the pool. */
  public record Listed(long id, String name, long sentences) {}

  /** The sentences of a file that were deleted, and those that stay for their annotation. */
  public record Removed(long removed, long kept) {}

  private record Unread(long id, String name, String hash, String format, long done) {}

  private record Entry(Sentence sentence, byte[] packed) {}

  public final Background job = new Background("reading the text", this::readAll);
  private final ProjectFolder folder;
  private final Database db;
  private final Sentences sentences;
  private final Models models;
  private final Ranking ranking;
  private final Runnable changed;
  private final int threads;

  public Pool(
      ProjectFolder folder,
      Database db,
      Sentences sentences,
      Models models,
      Ranking ranking,
      Runnable changed,
      int threads) {
    this.changed = changed;
    this.folder = folder;
    this.db = db;
    this.sentences = sentences;
    this.models = models;
    this.ranking = ranking;
    this.threads = threads;
  }

  public List<Listed> list() {
    return db.list(
        "SELECT id, name, sentences FROM sources WHERE use = 'pool' AND NOT removed",
        r -> new Listed(r.getLong(1), r.getString(2), r.getLong(3)));
  }

  /** Takes a file out of the pool, even while it is being read. */
  public synchronized Removed remove(long id) {
    String where = " WHERE id = ? AND use = 'pool' AND NOT removed";
    List<String> hashes = db.list("SELECT hash FROM sources" + where, r -> r.getString(1), id);
    require(!hashes.isEmpty(), "the pool has no such file");
    Removed removed =
        db.transaction(
            () -> {
              db.update("UPDATE sources SET removed = 1, complete = 1" + where, id);
              return new Removed(sentences.dropRemoved(), sentences.count("source = ?", id));
            });
    job.restart();
    ranking.job.restart();
    changed.run();
    try {
      Files.deleteIfExists(folder.text(hashes.get(0)));
    } catch (IOException e) {
      throw folder.failure(e);
    }
    return removed;
  }

  /**
   * Takes a file in, unless the pool already has one with the same content.
   *
   * @param again whether to take it even if it was removed before
   * @param notes hears of parts that could not be read
   */
  public synchronized boolean add(Input input, boolean again, Consumer<String> notes) {
    try {
      Path copy = folder.temporary();
      try (Source source = input.decode()) {
        boolean document = source.mayHaveMetadata() && source.format().isRawText();
        String hash = document ? tokenize(source, copy) : copy(source, copy);
        Format format = document ? Format.JSONL : source.format();
        source.warnings().forEach(notes);
        String known = "SELECT count(*) FROM sources WHERE hash = ? AND NOT (removed AND ?)";
        if (db.number(known, hash, again) > 0) {
          return false;
        }
        check(reopen(input.name(), copy, format));
        folder.keep(copy, folder.text(hash));
        db.update(
            "INSERT INTO sources (name, hash, use, format) VALUES (?, ?, 'pool', ?)",
            uniqueName(input.name()),
            hash,
            format.toString());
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

  /**
   * Copies documents as their sentences, so that they are opened only once, and returns the hash of
   * their text.
   */
  private String tokenize(Source source, Path copy) throws IOException {
    requireTokenizer(source);
    Pipeline tokenizer =
        new Pipeline(models.start(), Set.of(StageKind.TOKENIZE), Request.DEFAULT, 1);
    MessageDigest hash = DigestUtils.getSha256Digest();
    ParagraphReader reader = new ParagraphReader(source, warning -> {});
    try (Writer out = Files.newBufferedWriter(copy)) {
      for (Paragraph next = reader.read(); next != null; next = reader.read()) {
        DigestUtils.updateDigest(hash, next.text());
        out.write(Corpus.toString(tokenizer.tokenize(next), Format.JSONL));
      }
    }
    return HexFormat.of().formatHex(hash.digest());
  }

  private void requireTokenizer(Source source) {
    require(
        models.start().stages().contains(StageKind.TOKENIZE),
        source.name() + ": this is raw text, but the model has no tokenize stage");
  }

  private static Input reopen(String name, Path copy, Format format) throws IOException {
    return Input.of(name, Files.newInputStream(copy)).withFormat(format);
  }

  /** Reads a file through, so that its faults are told now and none of it is taken. */
  private void check(Input input) {
    try (Source source = input.decode()) {
      Format format = source.format();
      if (format.isRawText() && format != Format.TOKENS) {
        requireTokenizer(source);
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
      ranking.job.restart();
      changed.run();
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
                db.change(() -> count[0] = store(source, entries, count[0]));
                ranking.poolGrew();
              });
    }
    db.update("UPDATE sources SET complete = 1 WHERE id = ?", source.id);
    Files.deleteIfExists(copy);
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
    if (db.number("SELECT removed FROM sources WHERE id = ?", source.id) > 0) {
      throw new CancelledException();
    }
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
