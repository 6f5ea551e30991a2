package dev.graft.fuzz;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.StoredModels;
import dev.graft.error.GraftException;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.job.Adapting;
import dev.graft.learn.Settings;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.ModelFile;
import dev.graft.store.Section;
import dev.graft.text.Column;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32C;

/**
 * The model file behind its checksums. An input's first byte picks a section of a stored model, and
 * the rest is that section's content. The model is loaded, run and, now and then, adapted. The
 * Vector API's bounds checks are on here, so an access that the launcher would let pass is found.
 */
final class ModelTarget implements Target {
  /** Stands for the list of sections itself. */
  private static final String BODY = "";

  private static final int HEADER = 24;
  private static final int ADAPT_EVERY = 8;
  private static final String TEXT = "Don't wash mice. Whom will she call at 4 °C?";
  private static final List<Request> REQUESTS =
      List.of(new Request(false, false, true), new Request(true, true, true));
  private static final Training BRIEF =
      Training.DEFAULT.with(
          new Settings(
              Map.of(
                  "tokenize.epochs", 1.0,
                  "tag.epochs", 1.0,
                  "tag.network.epochs", 1.0,
                  "parse.epochs", 1.0,
                  "srl.epochs", 1.0)));

  /** A section's name, and the others that a model needs to use it. */
  private record Part(String name, int version, Map<String, Section> others) {}

  private final List<Part> parts = new ArrayList<>();
  private final List<byte[]> seeds = new ArrayList<>();
  private final List<Sentence> sentences =
      Corpus.read(Path.of("../examples/protocols/train.conllu")).subList(0, 2);

  ModelTarget() {
    for (Path file : StoredModels.files()) {
      Map<String, Section> all = new TreeMap<>();
      try (InputStream in = Input.of(file).bytes()) {
        all.putAll(ModelFile.read("m", in).sections());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      // Decoding is most of a run, so a model has only the stage in hand, or else its smallest.
      Map<String, Section> small = new TreeMap<>(all);
      small.keySet().removeIf(name -> name.matches("(tag|parse|srl).*"));
      Map<String, Section> encoder = new TreeMap<>(all);
      encoder.keySet().retainAll(Set.of("encoder", "trunk"));
      all.forEach(
          (name, content) ->
              add(
                  small.containsKey(name)
                      ? new Part(name, content.version(), name.equals("trunk") ? all : small)
                      : new Part(name.split("\\.", -1)[0], content.version(), encoder),
                  ByteBuffer.allocate(content.bytes().limit())
                      .put(content.bytes().duplicate())
                      .array()));
      small.remove("spellings");
      byte[] whole = ModelFile.write(small);
      add(new Part(BODY, 0, Map.of()), Arrays.copyOfRange(whole, HEADER, whole.length));
    }
  }

  private void add(Part part, byte[] content) {
    if (seeds.stream()
        .noneMatch(seed -> Arrays.equals(seed, 1, seed.length, content, 0, content.length))) {
      seeds.add(
          ByteBuffer.allocate(1 + content.length).put((byte) parts.size()).put(content).array());
      parts.add(part);
    }
  }

  @Override
  public List<byte[]> seeds() {
    return seeds;
  }

  @Override
  public void run(byte[] input) {
    if (input.length > 0) {
      isUsable(input);
    }
  }

  /** Whether the model gives results. If not, it was refused as it should be. */
  boolean isUsable(byte[] input) {
    Part part = parts.get(Byte.toUnsignedInt(input[0]) % parts.size());
    byte[] content = Arrays.copyOfRange(input, 1, input.length);
    Map<String, Section> sections = new HashMap<>(part.others);
    sections.put(part.name, new Section(part.version, ByteBuffer.wrap(content)));
    byte[] file = part.name.equals(BODY) ? sealed(content) : ModelFile.write(sections);
    List<Sentence> results;
    try {
      Model model = StoredModels.ready(Model.read("m", new ByteArrayInputStream(file)));
      results = use(model);
      if (!model.stages().isEmpty() && Arrays.hashCode(input) % ADAPT_EVERY == 0) {

        results.addAll(use(new Adapting(model, sentences, BRIEF).run()));
      }
    } catch (GraftException e) {
      assertThat(e.getMessage()).matches("\\P{Cc}*the model\\P{Cc}+");
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (Sentence sentence : results) {
      Trees.check(sentence);
      for (Column column : Column.values()) {
        assertThat(String.join("", sentence.column(column))).doesNotContain("\t", "\n");
      }
    }
    for (Format format : List.of(Format.CONLLU, Format.JSONL, Format.SVG)) {
      assertThat(Corpus.toString(results, format)).doesNotContain("NaN", "Infinity");
    }
    return true;
  }

  private List<Sentence> use(Model model) {
    model.stages().forEach(kind -> model.stage(kind).describe());
    model.spellings().fit("wash");
    List<Sentence> results = new ArrayList<>();
    for (Request request : REQUESTS) {
      Pipeline pipeline = new Pipeline(model, model.stages(), request, 1);
      results.addAll(pipeline.annotate(sentences));
      if (model.stages().contains(StageKind.TOKENIZE)) {
        results.addAll(pipeline.tokenize(Paragraph.of(TEXT, Paragraph.Kind.TEXT)));
      }
    }
    return results;
  }

  /** A file of this body, with a header that vouches for it. */
  private static byte[] sealed(byte[] body) {
    ByteBuffer file = ByteBuffer.allocate(HEADER + body.length).order(LITTLE_ENDIAN);
    file.put(ModelFile.write(Map.of()), 0, HEADER - 3 * Integer.BYTES);
    file.putInt(body.length).putInt(checksum(body, body.length));
    return file.putInt(checksum(file.array(), file.position())).put(body).array();
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
