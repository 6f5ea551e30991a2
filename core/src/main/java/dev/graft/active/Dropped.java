package dev.graft.active;

/** Why a sentence of the pool was not considered. */
public enum Dropped {
  NO_LETTERS("punctuation or numbers only"),
  LIST_ROW("row of a list or table"),
  OTHER_LANGUAGE("another language"),
  DUPLICATE("duplicate"),
  NEAR_DUPLICATE("near-duplicate"),
  ANNOTATED("already annotated"),
  LENGTH("too short or too long"),
  NO_QUESTIONS("nothing to ask"),
  DISPUTED("the committee disagrees"),
  NO_MATCH("no match for the pattern");

  private final String description;

  Dropped(String description) {
    this.description = description;
  }

  @Override
  public String toString() {
    return description;
  }
}
