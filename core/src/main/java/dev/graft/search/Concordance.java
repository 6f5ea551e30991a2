package dev.graft.search;

import dev.graft.format.Output;
import dev.graft.text.Printable;
import dev.graft.text.Surface;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Shows a match in its sentence: {@code The [S motion] was [V denied].} */
final class Concordance implements Report {
  private static final String HIGHLIGHT = "\033[1;31m";
  private static final String PLAIN = "\033[0m";

  private final Output output;
  private final boolean colour;

  Concordance(Output output, boolean colour) {
    this.output = output;
    this.colour = colour;
  }

  @Override
  public void add(List<Match> matches) {
    Surface surface = new Surface(matches.get(0).sentence());
    String place = Printable.of(matches.get(0).place());
    matches.forEach(match -> output.write(place + "\t" + marked(match, surface) + "\n"));
  }

  @Override
  public void commit() {
    output.commit();
  }

  private String marked(Match match, Surface surface) {
    StringBuilder line = new StringBuilder();
    String text = surface.text(1, match.sentence().size());
    int[] words = match.words();
    int done = 0;
    for (int node :
        IntStream.range(0, words.length)
            .filter(node -> words[node] > 0)
            .boxed()
            .sorted(Comparator.comparingInt(node -> words[node]))
            .toList()) {
      int word = words[node];
      String token = surface.text(word, word);
      int end = surface.text(1, word).length();
      // The words of a token such as "della" share it, so a later one is shown by its own form.
      int start = Math.max(done, end - token.length());
      line.append(Printable.of(text.substring(done, start)))
          .append(colour ? HIGHLIGHT : "")
          .append('[')
          .append(match.names().get(node))
          .append(' ')
          .append(Printable.of(start == end ? match.sentence().form(word) : token))
          .append(']')
          .append(colour ? PLAIN : "");
      done = end;
    }
    return line.append(Printable.of(text.substring(done))).toString();
  }
}
