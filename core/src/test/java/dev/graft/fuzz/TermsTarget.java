package dev.graft.fuzz;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.error.GraftException;
import dev.graft.format.WordList;
import java.util.List;

/** The lists of --terms and --different. */
final class TermsTarget implements Target {
  private static final String LIST = "sep=;\n# words\n\"today\";time\r\nZürich\tplace,,\n";

  @Override
  public List<byte[]> seeds() {
    return List.of(LIST.getBytes(UTF_8), LIST.getBytes(UTF_16));
  }

  @Override
  public void run(byte[] input) {
    try {
      for (WordList.Row row : WordList.read(Uses.input("in", input))) {
        assertThat(row.words()).isNotEmpty().allMatch(word -> word.matches("[^ \t\r\n]+"));
      }
    } catch (GraftException e) {
      Uses.checkRefusal(e, "in");
    }
  }
}
