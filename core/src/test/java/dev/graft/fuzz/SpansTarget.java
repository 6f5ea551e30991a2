package dev.graft.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** Span annotation in JSON Lines. */
final class SpansTarget implements Target {
  private static final String SPANS =
      """
      {"id":"s1","text":"The 😀 court agreed.","propositions":[{"roleset":"agree.01","start":12,"end":18,\
      "arguments":[{"role":"ARG0","start":0,"end":11}]}]}
      {"text":"No.","propositions":[]}
      """;

  @Override
  public List<byte[]> seeds() {
    return List.of(SPANS.getBytes(UTF_8));
  }

  @Override
  public void run(byte[] input) {
    Uses.spans(Uses.input("in", input).from("spans"));
  }
}
