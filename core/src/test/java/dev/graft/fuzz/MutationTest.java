package dev.graft.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Each fuzz target on its seeds with a few edits: a result or our own error, and nothing else. */
class MutationTest {
  private static final String[] PIECES =
      ("|\t|\n|\n\n|\r| |_|#|\"|\"\"|,|;|-|.|0|1|2|-1|1-2|1.1|99999999999|Y|?|{|}|[|]|:|null|\\u0000"
              + "|\\ud800|<|>|&|</example>|Roleset=|Roles=1:|\ufeff|\u00a0|\u2028|\032|\0|é|😀")
          .split("\\|", -1);

  private static final Target COLUMNS = new ColumnsTarget();
  private static final Target JSON = new JsonTarget();
  private static final Target TEXT = new TextTarget();
  private static final Target TERMS = new TermsTarget();
  private static final Target PATTERN = new PatternTarget();
  private static final Target FRAMES = new FramesTarget();
  private static final Target RECORDS = new RecordsTarget();
  private static final Target SPANS = new SpansTarget();
  private static final Target BRAT = new BratTarget();
  private static final Target RULES = new RulesTarget();

  /** Replaces some bytes; the place wraps around, so that it suits an input of any length. */
  record Edit(int place, int removed, byte[] inserted) {
    byte[] apply(byte[] input) {
      int from = place % (input.length + 1);
      int to = Math.min(input.length, from + removed);
      return ByteBuffer.allocate(input.length - (to - from) + inserted.length)
          .put(input, 0, from)
          .put(inserted)
          .put(input, to, input.length - to)
          .array();
    }
  }

  record Mutation(int seed, List<Edit> edits) {
    void tryOn(Target target) {
      List<byte[]> seeds = target.seeds();
      byte[] input = seeds.get(seed % seeds.size());
      for (Edit edit : edits) {
        input = edit.apply(input);
      }
      target.run(input);
    }
  }

  @Provide
  Arbitrary<Mutation> mutations() {
    Arbitrary<Integer> any = Arbitraries.randomValue(random -> random.nextInt(Integer.MAX_VALUE));
    Arbitrary<byte[]> inserted =
        Arbitraries.oneOf(
            Arbitraries.of(PIECES).map(piece -> piece.getBytes(UTF_8)),
            Arbitraries.bytes().array(byte[].class).ofMaxSize(2));
    Arbitrary<Edit> edit =
        Combinators.combine(any, Arbitraries.of(0, 1, 1, 2, 7, 60), inserted).as(Edit::new);
    return Combinators.combine(any, edit.list().ofMaxSize(3)).as(Mutation::new);
  }

  @Property(seed = "1", tries = 1500)
  void columns(@ForAll("mutations") Mutation mutation) {
    mutation.tryOn(COLUMNS);
  }

  @Property(seed = "1", tries = 1000)
  void json(@ForAll("mutations") Mutation mutation) {
    mutation.tryOn(JSON);
  }

  @Property(seed = "1", tries = 300)
  void text(@ForAll("mutations") Mutation mutation) {
    mutation.tryOn(TEXT);
  }

  @Property(seed = "1", tries = 300)
  void terms(@ForAll("mutations") Mutation mutation) {
    mutation.tryOn(TERMS);
  }

  @Property(seed = "1", tries = 3000)
  void patterns(@ForAll("mutations") Mutation mutation) {
    mutation.tryOn(PATTERN);
  }

  @Property(seed = "1", tries = 300)
  void frames(@ForAll("mutations") Mutation mutation) {
    mutation.tryOn(FRAMES);
  }

  @Property(seed = "1", tries = 500)
  void records(@ForAll("mutations") Mutation mutation) {
    mutation.tryOn(RECORDS);
  }

  @Property(seed = "1", tries = 500)
  void spans(@ForAll("mutations") Mutation mutation) {
    mutation.tryOn(SPANS);
  }

  @Property(seed = "1", tries = 500)
  void brat(@ForAll("mutations") Mutation mutation) {
    mutation.tryOn(BRAT);
  }

  @Property(seed = "1", tries = 500)
  void rules(@ForAll("mutations") Mutation mutation) {
    mutation.tryOn(RULES);
  }
}
