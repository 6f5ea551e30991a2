package dev.graft.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.error.DataException;
import dev.graft.error.UsageException;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected matches follow the page "Requests" of Grew's documentation. */
class TreePatternTest {
  static final Sentence SENTENCE =
      Corpus.read(
              Input.of(
                      "test",
                      """
                      # sent_id = s1
                      1 The the DET DT Definite=Def 2 det _ _ _ _
                      2 motion motion NOUN NN Number=Sing|Number[psor]=Plur 4 nsubj:pass _ _ _ A1
                      3 was be AUX VBD Tense=Past 4 aux:pass _ _ _ _
                      4 denied deny VERB VBN Tense=Past|Voice=Pass 0 root _ _ deny.01 V
                      5 by by ADP IN _ 7 case _ _ _ _
                      6 the the DET DT Definite=Def 7 det _ _ _ _
                      7 café café NOUN NN Number=Sing 4 obl:agent _ SpaceAfter=No _ A0
                      8 | _ PUNCT . _ 4 punct _ _ _ _
                      """
                          .replaceAll("(?m)(?<!#|id|=) ", "\t"))
                  .withFormat(Format.CONLLU))
          .get(0);

  private static String matches(String pattern) {
    return TreePattern.parse(pattern).find(SENTENCE).stream()
        .map(
            match ->
                Arrays.stream(match.words())
                    .mapToObj(String::valueOf)
                    .collect(Collectors.joining()))
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          pattern { V [upos=VERB]; V -[nsubj:pass]-> S; V -[obl:agent]-> A } => 427
          pattern { X [] }                                   => 0 1 2 3 4 5 6 7 8
          pattern { X [upos] }                               => 1 2 3 4 5 6 7 8
          pattern { X [form=__0__]; X -[root]-> R }          => 04
          pattern { X [upos=AUX|VERB, Tense=Past] }          => 3 4
          pattern { X [Number<>Plur] }                       => 2 7
          pattern { X [Tense=*, !Voice] }                    => 3
          pattern { X [upos=AUX]|[xpos=IN] }                 => 3 5
          pattern { X [Number__psor=Plur] }                  => 2
          pattern { X [SpaceAfter=No] }                      => 7
          pattern { X [upos, !lemma] }                       => 8
          pattern { X [form="cafe\u0301"] }                  => 7
          pattern { X [form=re"den"] }                       => ``
          pattern { X [form=re"\\(was\\|b[a-z]\\)"] }        => 3 5
          pattern { X [form=re"|"] }                         => 8
          pattern { X [form=/the|by/i] }                     => 1 5 6
          pattern { X -[nsubj]-> Y }                         => ``
          pattern { X -[1=nsubj|obl]-> Y }                   => 42 47
          pattern { X -[2=pass, 1<>aux]-> Y }                => 42
          pattern { X [upos=VERB]; X -[1=*, !2]-> Y }        => 48
          pattern { X -[re".*:pass"]-> Y }                   => 42 43
          pattern { X [upos=VERB]; X -[^punct|aux:pass]-> Y } => 42 47
          pattern { X[upos=VERB];X->Y;Y[upos=NOUN] }         => 42 47
          pattern { X [upos=DET]; Y [upos=DET] }             => 16 61
          pattern { X [upos=DET]; Y [upos=NOUN]; X < Y }     => 12 67
          pattern { X [upos=DET]; Y [upos=NOUN]; X << Y }    => 12 17 67
          pattern { X [upos=DET]; Y [upos=NOUN]; X >> Y }    => 62
          pattern { X [upos=DET]; Y [upos]; Y ->> X }        => 12 14 64 67
          pattern { X []; Y []; X.lemma = Y.lemma; X << Y }  => 16
          pattern { X [upos=NOUN]; X.lemma <> "motion" }     => 7
          pattern { X [Tense]; !X.Voice }                    => 3
          pattern { X -[case]-> *; * -[obl:agent]-> X }      => 7
          pattern { X [upos=NOUN] } without { X -[case]-> C } => 2
          without { X -[case]-> C } pattern { X [upos=NOUN] } => 2
          pattern { X [upos=NOUN] } with { X -[case]-> C }   => 7
          pattern { X -[det]-> D } without { X -[det]-> E }  => 21 76
          pattern { X [upos=NOUN] } without { X -[case]-> C } without { X [lemma=motion] } => ``
          pattern { X [upos=NOUN] } without { X -[case]-> C; X [lemma=motion] } => 2 7
          pattern { X [upos=NOUN] } pattern { X -[case]-> C } % a comment => 75
          pattern { V [roleset=deny.01]; V -[ARG0]-> X }     => 47
          pattern { V -[A1|nsubj:pass]-> X }                 => 42
          pattern { V -[re"ARG."]-> X }                      => 42 47
          """)
  void findsWhatGrewFinds(String pattern, String expected) {
    assertThat(matches(pattern)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          V [upos=VERB]                           => column 1: expected 'pattern'
          pattern { V [upos=VERB }                => column 24: expected ',' or ']'
          pattern { V [] W [] }                   => column 16: expected ';' or '}'
          pattern { V [form="a] }                 => column 19: expected a string
          pattern { V []; V < W }                 => column 21: the node W is not declared
          pattern { e: V -> W }                   => column 11: Graft does not support named edges
          pattern { V -> W$ }                     => column 16: Graft does not support non-injective
          pattern { V -> W; length(V,W) = 2 }     => column 19: Graft does not support length
          pattern { meta.text = "a" }             => column 11: Graft does not support constraints on metadata
          pattern { V [] } global { is_tree }     => column 18: Graft does not support 'global'
          pattern { V -[E:nsubj]-> W }            => column 15: Graft does not support enhanced
          pattern { V -[enhanced=yes]-> W }       => column 15: Graft does not support the edge feature
          pattern { V [textform=a] }              => column 14: Graft does not support the feature
          pattern { V []; V.Person < 3 }          => column 26: Graft does not support comparing
          pattern { V [lemma=lexicon.field] }     => column 20: Graft does not support lexicons
          pattern { V [form=/(a)\\1/] }           => column 19: bad regular expression
          pattern { V [form=/((a{999}){999}){999}/] } => column 19: the regular expression is too large
          """)
  void refusesTheRestByNameAndPosition(String pattern, String message) {
    assertThatThrownBy(() -> TreePattern.parse(pattern))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("line 1, " + message);
  }

  @Test
  void aLineBreakEndsAClause() {
    assertThat(matches("pattern {\n  X [upos=NOUN] % nouns\n  X -[case]-> C\n}")).isEqualTo("75");
    assertThatThrownBy(() -> matches("pattern {\n  X ? }"))
        .hasMessageContaining("line 2, column 5");
  }

  @Test
  void anExponentialSearchIsRefusedAtItsSentence() {
    Sentence long30 = Sentence.of(Collections.nCopies(30, "a").toArray(String[]::new)).build();
    TreePattern loose =
        TreePattern.parse("pattern { A[]; B[]; C[]; D[]; E[]; F[]; G[]; A << G; G << A }");
    TreePattern filtered =
        TreePattern.parse("pattern { A[]; B[]; C[]; D[]; E[]; F[] } without { A [] }");
    assertThat(loose.matches(long30)).isFalse();
    assertThatThrownBy(() -> filtered.matches(long30))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("steps a word");
  }

  @Test
  void aRegularExpressionNeverBacktracks() {
    Sentence word = Sentence.of("a".repeat(5000) + "b").build();
    assertThat(TreePattern.parse("pattern { X [form=/(a+)+(a*)*/] }").matches(word)).isFalse();
  }
}
