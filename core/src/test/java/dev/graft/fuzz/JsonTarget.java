package dev.graft.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Samples;
import java.util.List;
import java.util.stream.Stream;

/** JSON Lines. */
final class JsonTarget implements Target {
  private static final String RARER_KEYS =
      """
      {"offsets":"source","words":[{"form":"Go","head":0,"start":3,"end":5,"confidence":0.5}],\
      "confidence":{"log_likelihood":-0.7,"average":0.5,"lowest":0.5,"highest":0.5},\
      "propositions":[{"predicate":1,"meaning":"move",\
      "arguments":[{"role":"A0","head":1,"confidence":1,"meaning":"goer"}]}]}
      """;

  private final List<byte[]> seeds =
      Stream.of(json(Samples.TREES), json(Samples.ROLES), RARER_KEYS)
          .map(text -> text.getBytes(UTF_8))
          .toList();

  private static String json(String conllu) {
    return Corpus.toString(Samples.read("in", conllu), Format.JSONL);
  }

  @Override
  public List<byte[]> seeds() {
    return seeds;
  }

  @Override
  public void run(byte[] input) {
    Uses.sentences("in.jsonl", input);
  }
}
