package dev.graft.text;

/** The string-valued columns of a word, under their CoNLL-U names. */
public enum Column {
  FORM,
  LEMMA,
  UPOS,
  XPOS,
  FEATS,
  DEPREL,
  DEPS,
  MISC
}
