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
 * @param functions the function tag of each numbered role, such as PAG for an agent, or empty
 * @param descriptions what each numbered role means, or empty
 */
record Roleset(String id, String meaning, List<String> functions, List<String> descriptions) {
  Roleset(String id) {
    this(id, "", List.of(), List.of());
  }

  /** The part of the id from its last dot, such as ".01". */
  String number() {
    int dot = id.lastIndexOf('.');
    return dot < 0 ? "" : id.substring(dot);
  }

  /** The hash of the first roles' function tags, which rolesets that behave alike share. */
  long signature(int roles) {
    long hash = 0;
    for (int i = 0; i < Math.min(roles, functions.size()); i++) {
      hash = Hashing.mix(hash, Hashing.of(functions.get(i)));
    }
    return hash;
  }

  /** What a numbered role, or a reference to it, means; null if that is not known. */
  @Nullable String description(String role) {
    String base = Roles.canonical(Roles.base(role));
    int number = Roles.isCore(base) ? base.charAt("ARG".length()) - '0' : descriptions.size();
    return number >= descriptions.size() || descriptions.get(number).isEmpty()
        ? null
        : descriptions.get(number);
  }

  void write(SectionWriter out) {
    out.writeString(id);
    out.writeString(meaning);
    out.writeStrings(functions);
    out.writeStrings(descriptions);
  }

  static Roleset read(SectionReader in) {
    return new Roleset(in.readString(), in.readString(), in.readStrings(), in.readStrings());
  }
}
