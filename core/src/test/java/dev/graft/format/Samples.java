package dev.graft.format;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.graft.text.Sentence;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Small model-labelled inputs, written with a space for each tab and ~ for a space. */
public final class Samples {
  public static final String TREES =
      tabs(
          """
          # newdoc id = d1
          # sent_id = s1
          # text = Ann can't pay 10 000, Bob = _ #
          #odd comment
          1 Ann Ann PROPN NNP Number=Sing 4 nsubj 4:nsubj _
          2-3 can't _ _ _ Typo=Yes _ _ _ Gloss=a=b
          2 ca can AUX MD _ 4 aux 4:aux _
          3 n't not PART RB _ 4 advmod 4:advmod _
          4 pay pay VERB VB _ 0 root 0:root _
          5 10~000 10~000 NUM CD _ 4 obj 4:obj SpaceAfter=No
          6 , , PUNCT , _ 7 punct 7:punct _
          7 Bob Bob PROPN NNP _ 4 conj 7.1:nsubj _
          7.1 pay pay VERB VB _ _ _ 4:conj CopyOf=4
          7.2 _ _ _ _ _ _ _ 7.1:dep _
          8 = = SYM SYM _ 7 dep 7:dep _
          9 _ _ SYM SYM _ 7 dep 7:dep _
          10 # # SYM SYM _ 7 dep 7:dep _

          1 Però però ADV _ _ _ _ _ _

          """);

  /** A sentence with predicates, one with none, and one that nobody annotated. */
  public static final String ROLES =
      tabs(
          """
          # sent_id = r1
          # text = The court gave up trying.
          1 The the DET DT _ 2 det _ _ _ _ _
          2 court court NOUN NN _ 3 nsubj _ _ _ ARG0 ARG0
          3 gave give VERB VBD _ 0 root _ _ give_up.07 V _
          4 up up ADP RP _ 3 compound:prt _ _ _ C-V _
          5 trying try VERB VBG _ 3 xcomp _ SpaceAfter=No try.01 ARG1 V
          6 . . PUNCT . _ 3 punct _ _ _ _ _

          # sent_id = r2
          # text = Yes
          1 Yes yes INTJ UH _ 0 root _ _ _

          # propbank = no-up
          # sent_id = r3
          # text = Go
          1 Go go VERB VB _ 0 root _ _

          """);

  private Samples() {}

  public static String tabs(String text) {
    StringBuilder out = new StringBuilder();
    text.lines()
        .map(line -> line.startsWith("#") ? line : line.replace(' ', '\t').replace('~', ' '))
        .forEach(line -> out.append(line).append('\n'));
    return out.toString();
  }

  public static List<Sentence> read(String name, String content) {
    return Corpus.read(Input.of(name, content));
  }

  public static List<Sentence> read(String content, Format format) {
    return Corpus.read(Input.of("in", content).withFormat(format));
  }

  /** A file of the public corpora; the test is skipped where they are absent. */
  public static Path shared(String name) {
    Path path = Path.of("../../shared/data", name);
    assumeTrue(Files.exists(path), "needs the corpora in ../shared/data");
    return path;
  }
}
