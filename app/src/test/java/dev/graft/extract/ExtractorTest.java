package dev.graft.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.format.Format;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtractorTest {
  private static final Model MODEL = Bundled.EN_LARGE.load();
  private static final Analysis ANALYSIS = new Analysis(MODEL, 1);
  private static final Rules USUAL = new Rules(false, false);

  private static List<Row> rows(String text, Rules rules) {
    return List.copyOf(
        LabelledFacts.extract(ANALYSIS, rules, text.replace(" ¶ ", "\n\n"), Format.TEXT).keySet());
  }

  private static List<Row> columns(String conllu) {
    String tabs =
        conllu
            .lines()
            .map(line -> line.startsWith("#") ? line : line.replace(' ', '\t'))
            .collect(Collectors.joining("\n"));
    return List.copyOf(LabelledFacts.extract(ANALYSIS, USUAL, tabs, Format.CONLLU).keySet());
  }

  private static Row row(String text, String predicate) {
    return rows(text, USUAL).stream()
        .filter(row -> row.predicate().equals(predicate))
        .findFirst()
        .orElseThrow();
  }

  private static String cell(Row row, String column) {
    return String.valueOf(new Columns(List.of()).cells(row).get(column)).replace("null", "-");
  }

  /** As in "The Buyer / shall not / pay / the Price". */
  private static String brief(Row row) {
    String force = (row.modal() + (row.negated() ? " not" : "")).strip();
    return String.join(
        " / ",
        cell(row, "ARG0"),
        force.isEmpty() ? "-" : force,
        row.predicate(),
        cell(row, "ARG1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          Neither side may open the box.                      => Neither side / may not / open / the box
          No tenant shall paint or drill the walls.           => No tenant / shall not / drill / the walls
          In no event shall the Bank repay the loan.          => the Bank / shall not / repay / the loan
          The Bank shall never sell the loan.                 => The Bank / shall not / sell / the loan
          The Bank shall give no advice and keep the records. => The Bank / shall / keep / the records
          The Buyer failed to pay the price.                  => The Buyer / not / pay / the price
          The Buyer shall not fail to pay the price.          => The Buyer / shall / pay / the price
          We may close it without giving reasons. => We / not / giving / reasons
          We shall not only store the goods but also ship them. => We / shall / store / the goods
          We shall repair the goods at no cost.               => We / shall / repair / the goods
          No later than June, we shall pay the rest.          => we / shall / pay / the rest
          We shall pay at least 500 dollars.                  => We / shall / pay / at least 500 dollars
          The title must contain at most 5 words.             => The title / must / contain / at most 5 words
          We may or may not publish the report.               => We / may / publish / the report
          No employee who receives a gift may keep it.        => No employee / - / receives / a gift
          You shall not sell the car but may lend it.         => You / may / lend / it
          You shall not copy, license, market or lease the Software. => You / shall not / market / the Software
          You shall not, without first asking us, erect any sign. => You / shall not / erect / any sign
          The Bank is not obliged to honour the cheque.       => The Bank / need not / honour / the cheque
          Guests are prohibited from feeding the animals.     => Guests / may not / feeding / the animals
          We may require you to repair the roof.              => you / may have to / repair / the roof
          We reserve the right to close the account.          => We / may / close / the account
          You agree not to: (a) copy the code; or (b) sell the data. => You / will not / sell / the data
          We shall (a) not copy the code, and (b) return the disk.   => We / shall / return / the disk
          You may not: ¶ - Copy the code. ¶ - Sell the data.  => You / may not / Sell / the data
          You may not: ¶ Copy the code. ¶ Sell the data.      => You / may not / Sell / the data
          You may not: ¶ (a) copy the code. ¶ That is all. ¶ Keep the receipt. => - / - / Keep / the receipt
          We shall: ¶ (a) not: ¶ (i) sell the data; and ¶ (b) obey the law.    => We / shall not / sell / the data
          We shall: ¶ (a) not: ¶ (i) sell the data; and ¶ (b) obey the law.    => We / shall / obey / the law
          Jak1, which is blocked by SOCS1, activates Stat3 [4, 5].  => SOCS1 / - / blocked / Jak1
          Jak1, which is blocked by SOCS1, activates Stat3 [4, 5].  => Jak1 / - / activates / Stat3
          Lck phosphorylates and activates ZAP70 (Lee et al., 2001). => Lck / - / phosphorylates / ZAP70
          IL-4-induced growth was slow.                       => IL-4 / - / induced / growth
          The board's rejection of the offer angered them.    => The board / - / rejection / the offer
          """)
  void readsAsACarefulReaderWould(String text, String fact) {
    assertThat(rows(text, USUAL)).map(ExtractorTest::brief).contains(fact);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          If the rent is late, we may end the lease and sell the goods. => If the rent is late
          We may sell the goods unless you object.                      => unless you object
          We may sell the goods, provided that we tell you.             => provided that we tell you
          You shall not sell the goods without our consent.             => without our consent
          If you default, we may: ¶ (a) sell the goods.                 => If you default
          We may sell the goods after you leave.                        => -
          """)
  void conditionsHaveTheirColumn(String text, String condition) {
    assertThat(cell(row(text, "sell"), "condition")).isEqualTo(condition);
  }

  @Test
  void offsetsCountCodePointsEvenIntoALeadIn() {
    String text = "😀 Thanks.\n\nThe Tenant shall:\n\n(a) pay the rent to the Landlord by Friday.";
    Row row = row(text, "pay");
    assertThat(row.arguments())
        .map(Phrase::text)
        .containsExactly("The Tenant", "the rent", "the Landlord", "by Friday");
    int[] points = text.codePoints().toArray();
    assertThat(row.arguments())
        .allMatch(
            p -> new String(points, (int) p.start(), (int) (p.end() - p.start())).equals(p.text()));
    assertThat(row.arguments()).map(Phrase::sentence).containsExactly("text-2-1", null, null, null);
  }

  @Test
  void splittingGivesARowForEachConjunct() {
    assertThat(rows("Mice and rats express ATM but not Chk1.", new Rules(false, true)))
        .map(ExtractorTest::brief)
        .containsExactly(
            "Mice / - / express / ATM",
            "Mice / not / express / Chk1",
            "rats / - / express / ATM",
            "rats / not / express / Chk1");
  }

  @Test
  void emptyPredicatesAreLeftOutUnlessAskedFor() {
    String text = "The court has not made a decision.";
    assertThat(rows(text, USUAL))
        .map(ExtractorTest::brief)
        .containsExactly("The court / not / decision / -");
    assertThat(rows(text, new Rules(true, false)))
        .map(Row::predicate)
        .containsExactly("has", "made", "decision");
  }

  @Test
  void onlyAModelsRolesAreOverruled() {
    String words =
        """
        1 Ann Ann PROPN NNP _ 2 nsubj _ _ _ A1
        2 indemnifies indemnify VERB VBZ _ 0 root _ _ indemnify.01 V
        3 Bob Bob PROPN NNP _ 2 obj _ _ _ _
        """;
    Row checked = columns(words).get(0);
    assertThat(brief(checked)).isEqualTo("- / - / indemnifies / Ann");
    assertThat(checked.meaning()).isNotEmpty();
    assertThat(checked.confidence()).isNaN();
    assertThat(columns("# unchecked = srl\n" + words))
        .map(ExtractorTest::brief)
        .containsExactly("Ann / - / indemnifies / Bob");
  }

  @Test
  void otherLanguagesRelyOnFeaturesAndRoles() {
    List<Row> rows =
        columns(
            """
            # newdoc id = vertrag
            # meta::modal = x
            # meta::year = 2020
            1 Er er PRON _ _ 4 nsubj _ _ _ Schuldner
            2 darf dürfen AUX _ _ 4 aux _ _ _ AM-MOD
            3 nicht nicht PART _ Polarity=Neg 4 advmod _ _ _ AM-NEG
            4 zahlen zahlen VERB _ _ 0 root _ _ pay.01 V
            """);
    assertThat(new Columns(List.of()).cells(rows.get(0)))
        .containsEntry("document", "vertrag")
        .containsEntry("negated", true)
        .containsEntry("modal", "dürfen")
        .containsEntry("Schuldner", "Er")
        .containsEntry("ARG0", null)
        .containsEntry("year", "2020")
        .containsEntry("meta_modal", "x");
  }

  @Test
  void theTuningSetKeepsItsScores() {
    for (String name : List.of("contracts-tune", "biomedical-tune")) {
      List<LabelledFacts.Pair> pairs = LabelledFacts.pairs(MODEL, name);
      assertThat(pairs).filteredOn(pair -> !pair.right()).hasSizeLessThan(pairs.size() / 10);
      assertThat(pairs)
          .filteredOn(pair -> pair.row() != null && !pair.polarity())
          .hasSizeLessThanOrEqualTo(pairs.size() / 100);
      assertThat(pairs)
          .filteredOn(pair -> pair.row() != null && pair.row().confidence() >= 0.9)
          .hasSizeGreaterThan(pairs.size() / 3);
    }
  }
}
