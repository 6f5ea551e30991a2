package dev.graft.documents;

import java.util.List;
import java.util.Locale;

/** The numbers of a list's items, which Word and HTML leave to whoever shows the document. */
final class Numerals {
  private static final int[] VALUES = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
  private static final List<String> ROMAN = List.of("m cm d cd c xc l xl x ix v iv i".split(" "));
  private static final int LETTERS = 26;
  private static final int HIGHEST = 3999;

  private Numerals() {}

  /** A number in the style that HTML calls "a", "A", "i" or "I", and otherwise in digits. */
  static String of(int number, String style) {
    if (number < 1 || number > HIGHEST) {
      return Integer.toString(number);
    }
    return switch (style) {
      case "a" ->
          Character.toString('a' + (number - 1) % LETTERS).repeat(1 + (number - 1) / LETTERS);
      case "i" -> roman(number);
      case "A", "I" -> of(number, style.toLowerCase(Locale.ROOT)).toUpperCase(Locale.ROOT);
      default -> Integer.toString(number);
    };
  }

  private static String roman(int number) {
    StringBuilder numeral = new StringBuilder();
    for (int i = 0, left = number; left > 0; i++) {
      numeral.append(ROMAN.get(i).repeat(left / VALUES[i]));
      left %= VALUES[i];
    }
    return numeral.toString();
  }
}
