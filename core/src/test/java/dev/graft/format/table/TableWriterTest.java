package dev.graft.format.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableWriterTest {
  private static final List<String> COLUMNS = List.of("n", "text", "none");

  private static String line(TableFormat format, String text) {
    return new TableWriter(format, COLUMNS).line(Map.of("n", -1, "text", text));
  }

  @Test
  void csvIsWhatSpreadsheetsExpect() {
    assertThat(new TableWriter(TableFormat.CSV, COLUMNS).header())
        .isEqualTo("\ufeffn,text,none\r\n");
    assertThat(line(TableFormat.CSV, "契約, \"عقد\"")).isEqualTo("-1,\"契約, \"\"عقد\"\"\",\r\n");
    assertThat(line(TableFormat.CSV, "a;=1+1")).isEqualTo("-1,\"a;=1+1\",\r\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-A1", "@SUM(A1)", " =A1", "＝A1"})
  void aFormulaStaysText(String formula) {
    assertThat(line(TableFormat.CSV, formula)).isEqualTo("-1,'" + formula + ",\r\n");
    assertThat(line(TableFormat.TSV, formula)).isEqualTo("-1\t'" + formula + "\t\n");
    assertThat(line(TableFormat.JSONL, formula)).contains("\"text\":\"" + formula + "\"");
  }

  @Test
  void controlCharactersAreShownAndNotObeyed() {
    assertThat(line(TableFormat.TSV, "\t=a\n\033[2J")).isEqualTo("-1\t␉=a␊␛[2J\t\n");
  }
}
