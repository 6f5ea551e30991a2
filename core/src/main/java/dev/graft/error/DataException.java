package dev.graft.error;

/** Bad input, with the place where it was found. */
public final class DataException extends GraftException {
  private static final long serialVersionUID = 1;

  private final String file;
  private final long line;
  private final String reason;

  public DataException(String file, long line, String cause) {
    super(file + ":" + line + ": " + cause);
    this.file = file;
    this.line = line;
    reason = cause;
  }

  public String file() {
    return file;
  }

  public long line() {
    return line;
  }

  /** The message without the file and the line. */
  public String reason() {
    return reason;
  }
}
