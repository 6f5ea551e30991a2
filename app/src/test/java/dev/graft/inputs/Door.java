package dev.graft.inputs;

import dev.graft.inputs.table.Sample;
import dev.graft.inputs.table.SavedFile;
import java.util.List;

/** A way for a file to get into Graft: an argument of a command, a method or a request. */
record Door(String title, Takes takes, Naming naming, Entry entry) {
  /** What a door accepts, and what it does with heads. */
  enum Takes {
    /** Text or sentences, whose heads it replaces or ignores. */
    ANYTHING,
    /** Sentences, with any heads. */
    SENTENCES,
    /** Sentences with sound trees. */
    GOLD;

    List<Sample> samples() {
      return this == ANYTHING ? List.of(Sample.values()) : List.of(Sample.CONLLU, Sample.JSONL);
    }
  }

  /** How a door learns a file's format. */
  enum Naming {
    /** By its name and its first lines. */
    FILE,
    /** It is told, and calls the file "standard input". */
    STREAM,
    /** It is told, takes a string and no bytes, and calls that "text". */
    STRING;

    String of(SavedFile file) {
      return this == FILE ? file.name() : this == STREAM ? "standard input" : "text";
    }
  }

  /** A result, or else the message of a refusal. */
  record Outcome(boolean refused, String text) {
    /** Select names a sentence without an id by its line, which blank lines move. */
    Outcome withoutMadeIds() {
      return new Outcome(refused, text.replaceAll("\\bs\\d+-", "id"));
    }
  }

  interface Entry {
    Outcome enter(SavedFile file, String format) throws Exception;
  }

  @Override
  public String toString() {
    return title;
  }
}
