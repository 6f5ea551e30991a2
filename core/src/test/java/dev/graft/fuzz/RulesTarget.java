package dev.graft.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.error.GraftException;
import dev.graft.stage.UserRules;
import dev.graft.store.Section;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.tokenize.Segmentations;
import java.util.List;

/** A user's rules: they survive the model file, and the tokenizer loses nothing by them. */
final class RulesTarget implements Target {
  private static final String RULES =
      "# Ours\nabbreviation Sched.\r\n\"token\";\"IL-2\";\ntoken R&D\nnot-predicate the Work\n";

  @Override
  public List<byte[]> seeds() {
    return List.of(RULES.getBytes(UTF_8));
  }

  @Override
  public void run(byte[] input) {
    UserRules rules;
    try {
      rules = UserRules.read(Uses.input("in", input));
    } catch (GraftException e) {
      Uses.checkRefusal(e, "in");
      return;
    }
    Section stored = Section.of(1, rules::write);
    assertThat(Section.of(1, stored.decode("model", UserRules::read)::write)).isEqualTo(stored);
    // The rules' own file has every entry in it.
    String text = new String(input, UTF_8);
    List<Sentence> sentences =
        TextTarget.TOKENIZER.tokenize(
            Paragraph.of(text, Paragraph.Kind.TEXT), Segmentations.EMPTY, rules);
    TextTarget.checkSlices(text.codePoints().toArray(), sentences);
  }
}
