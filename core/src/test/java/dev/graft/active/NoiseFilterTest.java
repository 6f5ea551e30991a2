package dev.graft.active;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.SharedData;
import dev.graft.ToyModels;
import dev.graft.format.Corpus;
import dev.graft.pipeline.Model;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NoiseFilterTest {
  private static final int PLANTED = 100;

  private static NoiseFilter filter(List<Sentence> source) {
    Model empty = Model.empty(Recipe.of(Profile.FAST), null);
    return new NoiseFilter(empty.withDomain(0, empty, source));
  }

  private static List<Sentence> read(String name) {
    return Corpus.read(SharedData.path(name + ".conllu.gz"));
  }

  private static Sentence of(String text) {
    return Sentence.of(text.split(" ")).build();
  }

  @Test
  void aSmallModelKnowsShapesButNoLanguage() {
    NoiseFilter filter = new NoiseFilter(ToyModels.PARSER);
    assertThat(filter.judge(of("* * * 12 ."))).isEqualTo(Dropped.NO_LETTERS);
    assertThat(filter.judge(of("Total | 12.5 | 130 | 7 %"))).isEqualTo(Dropped.LIST_ROW);
    assertThat(filter.judge(of("Il gatto non vede il cane che sta per la via ."))).isNull();
  }

  @Test
  void terseTechnicalEnglishIsEnglish() {
    NoiseFilter filter = filter(read("en-web/train"));
    assertThat(filter.judge(of("Filter lysate twice through nylon mesh ."))).isNull();
    assertThat(filter.judge(of("Das Lysat wird zweimal durch ein Netz filtriert .")))
        .isEqualTo(Dropped.OTHER_LANGUAGE);
  }

  @ParameterizedTest
  @CsvSource({
    "en-web/train, en-biomedical/pool, it-legal/source",
    "en-web/train, en-court-srl/target, de-reviews-srl/source",
    "en-web/train, en-questions/pool, de-reviews-srl/target",
    "it-legal/source, it-legal/pool, en-biomedical/pool"
  })
  void dropsPlantedJunkAndLittleElse(String source, String clean, String foreign) {
    NoiseFilter filter = filter(read(source));
    Duplicates seen = new Duplicates();
    List<Sentence> pool = read(clean);
    Predicate<Sentence> dropped =
        sentence -> {
          Duplicates.Signature signature = Duplicates.Signature.of(sentence);
          return filter.judge(sentence) != null
              || seen.hasCopy(signature)
              || seen.hasNearCopy(signature);
        };
    // The pools' own exact copies are junk, so they count on neither side.
    List<Sentence> distinct = new ArrayList<>();
    Set<String> texts = new HashSet<>();
    int lost = 0;
    for (Sentence sentence : pool) {
      if (texts.add(sentence.text())) {
        distinct.add(sentence);
        lost += dropped.test(sentence) ? 1 : 0;
        seen.add(Duplicates.Signature.of(sentence));
      }
    }
    Random random = new Random(1);
    List<Sentence> other = read(foreign);
    Supplier<Sentence> any = () -> distinct.get(random.nextInt(distinct.size()));
    Map<String, Supplier<Sentence>> junk = new LinkedHashMap<>();
    junk.put("punctuation", () -> row(random, () -> pick(random, "* - . ) | _ … • ==")));
    junk.put("table", () -> table(random, any));
    junk.put("list", () -> list(random, any));
    junk.put("language", () -> other.get(random.nextInt(other.size())));
    junk.put("copy", any);
    junk.put("near copy", () -> edited(random, any));
    Map<String, Long> caught = new LinkedHashMap<>();
    junk.forEach(
        (kind, maker) ->
            caught.put(kind, Stream.generate(maker).limit(PLANTED).filter(dropped).count()));
    System.out.printf(
        "%s: lost %d of %d; caught of %d: %s%n", clean, lost, distinct.size(), PLANTED, caught);
    assertThat((double) lost).isLessThan(0.02 * distinct.size());
    // A heading such as "Figure 4" has too few words to show its language.
    assertThat(caught.values()).allMatch(count -> count >= 0.85 * PLANTED);
    assertThat(caught.values().stream().mapToLong(count -> count).average().orElseThrow())
        .isGreaterThan(0.9 * PLANTED);
  }

  private static String pick(Random random, String choices) {
    String[] all = choices.split(" ", -1);
    return all[random.nextInt(all.length)];
  }

  private static Sentence row(Random random, Supplier<String> cell) {
    return of(Stream.generate(cell).limit(3 + random.nextInt(6)).collect(Collectors.joining(" ")));
  }

  private static String noun(Random random, Supplier<Sentence> any) {
    while (true) {
      Sentence sentence = any.get();
      int id = 1 + random.nextInt(sentence.size());
      if (sentence.get(Column.UPOS, id).equals("NOUN")
          || sentence.get(Column.XPOS, id).startsWith("NN")) {
        return sentence.form(id);
      }
    }
  }

  private static Sentence table(Random random, Supplier<Sentence> any) {
    String bar = random.nextBoolean() ? " |" : "";
    Sentence cells =
        row(
            random,
            () ->
                (random.nextInt(4) == 0
                        ? noun(random, any)
                        : random.nextInt(900) + pick(random, ".5 % 0"))
                    + bar);
    return of(noun(random, any) + bar + " " + cells.text());
  }

  private static Sentence list(Random random, Supplier<Sentence> any) {
    String separator = pick(random, ", ; • -");
    return row(random, () -> noun(random, any) + " " + separator);
  }

  /** Another case, number or final mark; in a longer sentence, perhaps another word. */
  private static Sentence edited(Random random, Supplier<Sentence> any) {
    String[] forms = any.get().column(Column.FORM);
    if (forms.length >= 15 && random.nextBoolean()) {
      forms[random.nextInt(forms.length)] = noun(random, any);
      return Sentence.of(forms).build();
    }
    String text = String.join(" ", forms);
    return of(random.nextBoolean() ? "( 7 ) " + text + " ;" : text.toUpperCase(Locale.ROOT));
  }
}
