package dev.graft.eval;

/** The measures of CoNLL 2018, in its scorer's order and under its names. */
public enum Measure {
  TOKENS("Tokens"),
  SENTENCES("Sentences"),
  WORDS("Words"),
  UPOS("UPOS"),
  XPOS("XPOS"),
  UFEATS("UFeats"),
  ALL_TAGS("AllTags"),
  LEMMAS("Lemmas"),
  UAS("UAS"),
  LAS("LAS"),
  /** LAS over content words. */
  CLAS("CLAS"),
  /** CLAS that also wants the right tags, features and function words. */
  MLAS("MLAS"),
  /** CLAS that also wants the right lemma. */
  BLEX("BLEX");

  private final String title;

  Measure(String title) {
    this.title = title;
  }

  /** Whether it judges the division into units, and not their labels. */
  boolean isSegmentation() {
    return compareTo(WORDS) <= 0;
  }

  boolean needsTrees() {
    return compareTo(UAS) >= 0;
  }

  @Override
  public String toString() {
    return title;
  }
}
