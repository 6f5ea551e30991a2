package dev.graft.extract;

/**
 * A phrase's head word. It has its own sentence, since a lead-in may stand apart from its items.
 */
record Mention(Syntax syntax, int word) {
  boolean is(Syntax sentence, int id) {
    return syntax == sentence && word == id;
  }
}
