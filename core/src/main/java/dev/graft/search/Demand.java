package dev.graft.search;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a pattern asks of a feature's value, which is null if there is no such feature. */
interface Demand {
  boolean test(@Nullable String value);

  /** Reads what follows a feature's name; {@code absent} says that "!" came before that. */
  static Demand read(Cursor in, boolean absent) {
    if (absent) {
      return value -> value == null;
    }
    boolean equal = in.take("=");
    return equal || in.take("<>") ? values(in, equal) : value -> value != null;
  }

  /** Reads what follows "=" or "&lt;&gt;". As in Grew, both ask that the feature be there. */
  static Demand values(Cursor in, boolean equal) {
    Predicate<String> values = equal && in.take("*") ? value -> true : Values.read(in);
    return value -> value != null && values.test(value) == equal;
  }
}
