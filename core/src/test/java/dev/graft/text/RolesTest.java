package dev.graft.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.text.Roles.Spelling;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RolesTest {
  @ParameterizedTest
  @CsvSource({
    "A0, ARG0, true",
    "AA, ARGA, true",
    "AM-TMP, ARGM-TMP, false",
    "R-A1, R-ARG1, false",
    "C-R-AM-LOC, C-R-ARGM-LOC, false",
    "A1-DSP, ARG1-DSP, true"
  })
  void respellsBothWays(String brief, String full, boolean core) {
    assertThat(Roles.canonical(brief)).isEqualTo(full);
    assertThat(Roles.canonical(full)).isEqualTo(full);
    assertThat(Roles.respell(full, Spelling.SHORT)).isEqualTo(brief);
    assertThat(Roles.isCore(brief)).isEqualTo(core);
    assertThat(Roles.isCore(full)).isEqualTo(core);
  }

  @ParameterizedTest
  @ValueSource(strings = {"V", "C-V", "SU", "ACT", "AMOUNT", "A", "ARG", "R-", "?", "arg0-agt"})
  void leavesOtherLabelsAlone(String label) {
    assertThat(Roles.spelling(label)).isNull();
    assertThat(Roles.canonical(label)).isEqualTo(label);
  }
}
