package dev.graft.text;

/** A sentence's tokens joined as {@code SpaceAfter} says, with each word's place in the result. */
public final class Surface {
  private final String text;
  private final int[] starts;
  private final int[] ends;

  public Surface(Sentence sentence) {
    starts = new int[sentence.size()];
    ends = new int[sentence.size()];
    StringBuilder joined = new StringBuilder();
    for (MultiwordToken token : Tokens.of(sentence)) {
      int start = joined.length();
      joined.append(token.form());
      for (int id = token.first(); id <= token.last(); id++) {
        starts[id - 1] = start;
        ends[id - 1] = joined.length();
      }
      if (token.last() < sentence.size() && Misc.spaceAfter(token.misc())) {
        joined.append(' ');
      }
    }
    text = joined.toString();
  }

  public String text() {
    return text;
  }

  /** The text of the tokens that hold the words {@code first} to {@code last}. */
  public String text(int first, int last) {
    return text.substring(starts[first - 1], ends[last - 1]);
  }
}
