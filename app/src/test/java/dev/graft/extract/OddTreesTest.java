package dev.graft.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.pipeline.Model;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A parser may hang anything anywhere, and the rules must still give phrases of the sentence. */
class OddTreesTest {
  private static final String WORDS =
      "shall not no to ( a ) : ; , - and or but if provided that which by of without fail right [ 1 ] pay paid you may";
  private static final String RELATIONS =
      "nsubj obj obl conj conj cc aux cop mark case advmod advcl acl acl:relcl xcomp ccomp det amod nmod punct parataxis appos";

  private final Random random = new Random(1);

  private String[] some(String choices, int count) {
    String[] all = choices.split(" ", -1);
    return IntStream.range(0, count)
        .mapToObj(i -> all[random.nextInt(all.length)])
        .toArray(String[]::new);
  }

  private Sentence sentence(int size) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, size).boxed().toList());
    Collections.shuffle(order, random);
    int[] heads = new int[size];
    for (int i = 1; i < size; i++) {
      heads[order.get(i)] = 1 + order.get(random.nextInt(i));
    }
    List<Proposition> propositions = new ArrayList<>();
    for (int id = 1; id <= size; id++) {
      List<Argument> arguments =
          IntStream.rangeClosed(1, size)
              .filter(word -> random.nextInt(5) == 0)
              .mapToObj(
                  word ->
                      new Argument(
                          word, some("A0 A1 A2 R-A0 C-A1 AM-TMP AM-LVB AM-PRR AM-MOD V", 1)[0]))
              .toList();
      propositions.add(new Proposition(id, "pay.01", arguments));
    }
    return Sentence.of(some(WORDS, size))
        .column(Column.UPOS, some("VERB VERB NOUN NOUN AUX ADJ CCONJ SCONJ PRON", size))
        .column(Column.XPOS, some("VB VBN VBZ NN", size))
        .column(Column.MISC, some("_ _ SpaceAfter=No", size))
        .tree(heads, some(RELATIONS, size))
        .propositions(propositions)
        .comment("unchecked", "srl")
        .build();
  }

  @Test
  void everyPhraseHasTextAndHoldsItsHead() {
    Extractor extractor =
        new Extractor(new Analysis(Model.bundled(), 1).labeller(), new Rules(true, true));
    for (int round = 0; round < 5000; round++) {
      for (Row row : extractor.facts(sentence(1 + random.nextInt(14)))) {
        assertThat(row.arguments())
            .allMatch(
                phrase ->
                    !phrase.text().isEmpty()
                        && phrase.start() <= phrase.head()
                        && phrase.head() < phrase.end());
      }
    }
  }
}
