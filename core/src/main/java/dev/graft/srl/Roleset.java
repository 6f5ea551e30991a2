package dev.graft.srl;

import dev.graft.learn.Hashing;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Roles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One sense of a predicate. Without a frame file, only its id is known.
 *
 * @param meaning the frame file's name for it, or empty
 * @param descriptions what each numbered role means, or empty
 * @param signature the hash of its roles' function tags, which rolesets that behave alike share
 */
public record Roleset(String id, String meaning, List<String> descriptions, int signature) {
  Roleset(String id) {
    this(id, "", List.of(), 0);
  }

  /** A roleset whose numbered roles have these function tags, such as PAG for an agent. */
  static Roleset of(String id, String meaning, List<String> descriptions, List<String> functions) {
    return new Roleset(id, meaning, descriptions, functions.hashCode());
  }

  /** The part of the id from its last dot, such as ".01". */
  String number() {
    return id.substring(numberStart());
  }

  long numberHash() {
    return Hashing.of(id, numberStart(), id.length());
  }

  private int numberStart() {
    int dot = id.lastIndexOf('.');
    return dot < 0 ? id.length() : dot;
  }

  /** What a numbered role, or a reference to it, means; null if that is not known. */
  public @Nullable String description(String role) {
    if (descriptions.isEmpty()) {
      return null;
    }
    String base = Roles.canonical(Roles.base(role));
    int number = Roles.isCore(base) ? base.charAt("ARG".length()) - '0' : descriptions.size();
    return number >= descriptions.size() || descriptions.get(number).isEmpty()
        ? null
        : descriptions.get(number);
  }

  void write(SectionWriter out) {
    out.writeString(id);
    out.writeString(meaning);
    out.writeStrings(descriptions);
    out.writeInt(signature);
  }

  static Roleset read(SectionReader in) {
    return new Roleset(
        in.requireField(in.readString()), in.readString(), in.readStrings(), in.readInt());
  }
}
