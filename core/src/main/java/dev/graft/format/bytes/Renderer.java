package dev.graft.format.bytes;

import dev.graft.text.Sentence;

/** Turns a sentence into text. It keeps no state, so threads can share one. */
public interface Renderer {
  void render(Sentence sentence, Utf8Buffer out);
}
