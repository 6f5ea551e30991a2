package dev.graft.workbench.store;

import dev.graft.error.GraftException;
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
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One SQLite connection for all threads. A commit returns once it is on disk. */
public final class Database implements AutoCloseable {
  public static final int VERSION = 3;

  /**
   * A write-ahead log syncs once a commit. With an exclusive lock from the first access it needs no
   * shared memory, which a network file system lacks. On macOS, a plain fsync leaves the data in
   * the drive's cache.
   */
  private static final String SETUP =
      """
      PRAGMA locking_mode = EXCLUSIVE;
      PRAGMA fullfsync = ON;
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = FULL;
      PRAGMA journal_size_limit = 8000000;
      PRAGMA temp_store = MEMORY;
      """;

  /** Makes a value of a result's current row. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** A failure of the storage, which no change to the request would mend. */
  public static final class Failure extends GraftException {
    private static final long serialVersionUID = 1;

    Failure(Path file, SQLException cause) {
      super(
          cause.getErrorCode() == SQLiteErrorCode.SQLITE_FULL.code
              ? "the disk that holds " + file + " is full"
              : file + ": " + cause.getMessage(),
          cause);
    }
  }

  private final Path file;
  private final Connection connection;

  /** Fair, so that an edit waits for one step of a background job at most. */
  private final ReentrantLock lock = new ReentrantLock(true);

  public Database(Path file) {
    this.file = file;
    try {
      connection = new SQLiteConfig().createConnection("jdbc:sqlite:" + file.toUri());
    } catch (SQLException e) {
      throw new Failure(file, e);
    }
    try {
      script(SETUP);
      upgrade();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void upgrade() {
    long version = number("PRAGMA user_version");
    if (version > VERSION) {
      throw new GraftException(
          "%s has schema version %d, and this Graft reads up to version %d; upgrade Graft"
              .formatted(file, version, VERSION));
    }
    if (version < VERSION) {
      change(() -> Migrations.upgrade(this, version));
    }
  }

  /** Runs several statements, which a prepared one cannot. */
  void script(String sql) {
    try (Statement script = connection.createStatement()) {
      script.executeUpdate(sql);
    } catch (SQLException e) {
      throw new Failure(file, e);
    }
  }

  /** Runs work that happens whole or not at all, with no other thread's statements between. */
  public <T> T transaction(Supplier<T> work) {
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
  public void change(Runnable work) {
    transaction(
        () -> {
          work.run();
          return true;
        });
  }

  /** Runs a statement, and returns the number of rows that it changed. */
  public int update(String sql, @Nullable Object... values) {
    lock.lock();
    try (PreparedStatement statement = prepare(sql, values)) {
      return statement.executeUpdate();
    } catch (SQLException e) {
      throw new Failure(file, e);
    } finally {
      lock.unlock();
    }
  }

  public <T> List<T> list(String sql, RowReader<T> reader, @Nullable Object... values) {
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
  public long number(String sql, @Nullable Object... values) {
    return list(sql, row -> row.getLong(1), values).stream().findFirst().orElse(0L);
  }

  public String setting(String name, String otherwise) {
    return list("SELECT value FROM settings WHERE name = ?", row -> row.getString(1), name).stream()
        .findFirst()
        .orElse(otherwise);
  }

  public void set(String name, Object value) {
    update("REPLACE INTO settings VALUES (?, ?)", name, value.toString());
  }

  /** Adds one to a counter among the settings, and returns it. Call it in a transaction. */
  long advance(String name) {
    long next = Long.parseLong(setting(name, "0")) + 1;
    set(name, next);
    return next;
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
