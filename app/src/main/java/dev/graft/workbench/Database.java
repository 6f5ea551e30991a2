package dev.graft.workbench;

import dev.graft.error.GraftException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** One SQLite connection for all threads. A commit returns once it is on disk. */
final class Database implements AutoCloseable {
  static final int VERSION = 1;

  private static final String SCHEMA = "/dev/graft/workbench/schema.sql";

  private static final int LOG_BYTES = 8 << 20;

  /** Makes a value of a result's current row. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** A failure of the storage, which no change to the request would mend. */
  static final class Failure extends GraftException {
    private static final long serialVersionUID = 1;

    Failure(Path file, SQLException cause) {
      super(file + ": " + cause.getMessage(), cause);
    }
  }

  private final Path file;
  private final Connection connection;

  /** Fair, so that an edit waits for one step of a background job at most. */
  private final ReentrantLock lock = new ReentrantLock(true);

  Database(Path file) {
    this.file = file;
    SQLiteConfig config = new SQLiteConfig();
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    // Otherwise the log stays as large as the largest import.
    config.setJournalSizeLimit(LOG_BYTES);
    config.setTempStore(SQLiteConfig.TempStore.MEMORY);
    try {
      connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    } catch (SQLException e) {
      throw new Failure(file, e);
    }
    long version = number("PRAGMA user_version");
    if (version == 0) {
      change(this::create);
    } else if (version != VERSION) {
      close();
      throw new GraftException(
          "%s has schema version %d, and this Graft reads version %d; upgrade Graft"
              .formatted(file, version, VERSION));
    }
  }

  private void create() {
    // Unlike a prepared statement, a plain one runs a whole script.
    try (Statement script = connection.createStatement()) {
      script.executeUpdate(IOUtils.resourceToString(SCHEMA, StandardCharsets.UTF_8));
    } catch (SQLException e) {
      throw new Failure(file, e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    update("PRAGMA user_version = " + VERSION);
  }

  /** Runs work that happens whole or not at all, with no other thread's statements between. */
  <T> T transaction(Supplier<T> work) {
    lock.lock();
    try {
      if (lock.getHoldCount() > 1) {
        return work.get();
      }
      update("BEGIN");
      try {
        T result = work.get();
        update("COMMIT");
        return result;
      } catch (RuntimeException | Error e) {
        rollBack(e);
        throw e;
      }
    } finally {
      lock.unlock();
    }
  }

  private void rollBack(Throwable cause) {
    try {
      update("ROLLBACK");
    } catch (Failure e) {
      // After some failures, such as a full disk, SQLite has rolled back by itself.
      cause.addSuppressed(e);
    }
  }

  /** A transaction without a result. */
  void change(Runnable work) {
    transaction(
        () -> {
          work.run();
          return true;
        });
  }

  /** Runs a statement, and returns the number of rows that it changed. */
  int update(String sql, @Nullable Object... values) {
    lock.lock();
    try (PreparedStatement statement = prepare(sql, values)) {
      return statement.executeUpdate();
    } catch (SQLException e) {
      throw new Failure(file, e);
    } finally {
      lock.unlock();
    }
  }

  <T> List<T> list(String sql, RowReader<T> reader, @Nullable Object... values) {
    lock.lock();
    try (PreparedStatement statement = prepare(sql, values);
        ResultSet rows = statement.executeQuery()) {
      List<T> result = new ArrayList<>();
      while (rows.next()) {
        result.add(reader.read(rows));
      }
      return result;
    } catch (SQLException e) {
      throw new Failure(file, e);
    } finally {
      lock.unlock();
    }
  }

  /** The first value of the first row; 0 if there is none. */
  long number(String sql, @Nullable Object... values) {
    return list(sql, row -> row.getLong(1), values).stream().findFirst().orElse(0L);
  }

  String setting(String name, String otherwise) {
    return list("SELECT value FROM settings WHERE name = ?", row -> row.getString(1), name).stream()
        .findFirst()
        .orElse(otherwise);
  }

  void set(String name, Object value) {
    update("REPLACE INTO settings VALUES (?, ?)", name, value.toString());
  }

  private PreparedStatement prepare(String sql, @Nullable Object[] values) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  @Override
  public void close() {
    lock.lock();
    try {
      connection.close();
    } catch (SQLException e) {
      throw new Failure(file, e);
    } finally {
      lock.unlock();
    }
  }
}
