package dev.graft.fuzz;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Samples;
import java.util.ArrayList;
import java.util.List;

/** The tab-separated formats, and the choice of a format by content. */
final class ColumnsTarget implements Target {
  private final List<byte[]> seeds = new ArrayList<>();

  ColumnsTarget() {
    for (String sample : List.of(Samples.TREES, Samples.ROLES)) {
      for (String name :
          List.of("conllu", "conllu-roles", "conllup", "up1", "conllx", "conll08", "conll09")) {
        seeds.add(Corpus.toString(Samples.read("in", sample), Format.named(name)).getBytes(UTF_8));
      }
    }
    seeds.add(Samples.ROLES.getBytes(UTF_16));
    String padded = Samples.TREES.replaceAll("[^\t\n]*,[^\t\n]*", "\"$0\"");
    seeds.add(padded.replace("\n", "\t".repeat(9) + "\r\n").getBytes(UTF_8));
  }

  @Override
  public List<byte[]> seeds() {
    return seeds;
  }

  @Override
  public void run(byte[] input) {
    Uses.sentences("in", input);
  }
}
