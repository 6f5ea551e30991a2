package dev.graft.error;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The names by which users choose among an enum's constants. */
public final class Names {
  private Names() {}

  /** A constant's name as users write it: {@code LIN_INT} is lin-int. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * The choice whose {@code toString} is this name, in any case.
   *
   * @param kind what the choices are, for the refusal, such as "stage"
   */
  public static <T> T choose(String kind, String name, T[] choices) {
    for (T choice : choices) {
      if (choice.toString().equalsIgnoreCase(name.strip())) {
        return choice;
      }
    }
    String plural = kind.endsWith("y") ? kind.substring(0, kind.length() - 1) + "ies" : kind + "s";
    String all = Arrays.stream(choices).map(Object::toString).collect(Collectors.joining(", "));
    throw new UsageException("unknown %s '%s'; the %s are %s".formatted(kind, name, plural, all));
  }
}
