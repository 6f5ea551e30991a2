package dev.graft.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.error.DataException;
import dev.graft.error.UsageException;
import dev.graft.format.Samples;
import dev.graft.search.TreePattern;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.stream.Stream;

/** Patterns of {@code graft search}. */
final class PatternTarget implements Target {
  private final List<Sentence> sentences = Samples.read("in", Samples.ROLES);

  @Override
  public List<byte[]> seeds() {
    return Stream.of(
            "pattern { V [upos=VERB|AUX, !Mood, Tense<>Past]|[roleset]; V -[nsubj|A0]-> S; S << V }",
            "pattern { X [form=re\"\\(a\\|[^b]\\).*\", lemma=/x{1,2}/i]; * -[^det]-> X } % all\n",
            "pattern { X -[1=obl, 2=*]-> Y; X.lemma <> Y.lemma } without { Y ->> Z; Z [form=\"\\\"\"] }")
        .map(text -> text.getBytes(UTF_8))
        .toList();
  }

  @Override
  public void run(byte[] input) {
    try {
      sentences.forEach(TreePattern.parse(new String(input, UTF_8))::find);
    } catch (UsageException | DataException refusal) {
      // A refusal is a sound answer.
    }
  }
}
