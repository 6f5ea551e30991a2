package dev.graft.format.columns;

import dev.graft.error.Names;

/** A tab-separated format: a {@link Layout}, and where it has a choice, how it is used. */
public enum Dialect {
  CONLLU(Layout.CONLLU),
  CONLLU_STRICT(Layout.CONLLU),
  CONLLU_ROLES(Layout.CONLLU),
  CONLLUP(Layout.CONLLU),
  UP1(Layout.UP1),
  CONLLX(Layout.CONLLX),
  CONLL08(Layout.CONLL08),
  CONLL09(Layout.CONLL09),
  CONLL09_PREDICTED(Layout.CONLL09);

  final Layout layout;
  private final String label = Names.of(this);

  Dialect(Layout layout) {
    this.layout = layout;
  }

  @Override
  public String toString() {
    return label;
  }
}
