package dev.graft.text;

/**
 * One written token that stands for the words {@code first} to {@code last}, such as "della".
 *
 * @param feats nearly always blank: UD allows only {@code Typo=Yes} here
 */
public record MultiwordToken(int first, int last, String form, String feats, String misc) {
  public MultiwordToken(int first, int last, String form, String misc) {
    this(first, last, form, Sentence.BLANK, misc);
  }
}
