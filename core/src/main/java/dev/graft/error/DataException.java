package dev.graft.error;

/** Bad input, with the place where it was found. */
public final class DataException extends GraftException {
  private static final long serialVersionUID = 1;

  private final String file;
  private final long line;

  public DataException(String file, long line, String cause) {
    super(file + ":" + line + ": " + cause);
    this.file = file;
    this.line = line;
  }

  public String file() {
    return file;
  }

  public long line() {
    return line;
  }
}
