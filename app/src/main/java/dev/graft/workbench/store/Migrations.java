package dev.graft.workbench.store;

import dev.graft.text.Sentence;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.IOUtils;

/** Brings a database up to the present schema, one version at a time. A new one has version 0. */
final class Migrations {
  private static final int PAGE = 1000;

  private Migrations() {}

  /** Call it in a transaction. */
  static void upgrade(Database db, long from) {
    for (long version = from + 1; version <= Database.VERSION; version++) {
      String script = "/dev/graft/workbench/schema-" + version + ".sql";
      try {
        db.script(IOUtils.resourceToString(script, StandardCharsets.UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    if (from == 1) {
      fingerprint(db);
    }
    db.update("PRAGMA user_version = " + Database.VERSION);
  }

  private static void fingerprint(Database db) {
    Sentences sentences = new Sentences(db);
    long last = db.number("SELECT max(id) FROM sentences");
    for (long first = 0; first <= last; first += PAGE) {
      for (Sentence sentence : sentences.read("id >= ? AND id < ?", first, first + PAGE)) {
        Fingerprint print = Fingerprint.of(sentence);
        db.update(
            "UPDATE sentences SET spelling = ?, wording = ?, search = iif(search = '', '', ?)"
                + " WHERE id = ?",
            print.spelling(),
            print.wording(),
            Search.index(sentence),
            Sentences.id(sentence));
      }
    }
    // Version 1 learnt from whatever did not have exactly a held-out sentence's text.
    db.script(
        """
        WITH taught AS (
          SELECT spelling, wording, finished FROM sentences
          WHERE state IN ('done', 'partial') AND held_out = 0 AND text NOT IN
            (SELECT text FROM sentences WHERE state IN ('open', 'done') AND held_out = 1))
        INSERT INTO learnt SELECT hash, min(number), max(number) FROM rounds
          JOIN (SELECT spelling AS hash, finished AS at FROM taught
            UNION SELECT wording, finished FROM taught) ON at <= rounds.finished
          GROUP BY hash
        """);
  }
}
