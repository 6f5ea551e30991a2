package dev.graft.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.learn.Setting;
import dev.graft.learn.Settings;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * One step in a model's ancestry, as named facts for people to read. It holds no text of the data,
 * no path and no time, so the same run gives the same bytes.
 */
public record Provenance(List<Fact> facts) {
  /** Such as "seed" and "1". */
  public record Fact(String name, String value) {}

  public static final String LANGUAGE = "language";

  public Provenance {
    facts = List.copyOf(facts);
  }

  /** A run of a command on some stages, with the value of each of their settings. */
  public static Provenance of(String command, Collection<StageKind> stages, Training training) {
    StringJoiner names = new StringJoiner(", ");
    StringJoiner settings = new StringJoiner(" ");
    for (StageKind kind : stages) {
      names.add(kind.toString());
      for (Setting setting : kind.learner().settings()) {
        settings.add(setting.name() + "=" + Settings.format(training.settings().get(setting)));
      }
    }
    return new Provenance(List.of())
        .with("command", command)
        .with("stages", names.toString())
        .with("seed", Long.toString(training.seed()))
        .with("settings", settings.toString());
  }

  public Provenance with(String name, String value) {
    List<Fact> more = new ArrayList<>(facts);
    more.add(new Fact(name, value));
    return new Provenance(more);
  }

  /** Adds the size and hash of some data, unless there is none. */
  public Provenance withData(String name, List<Sentence> data) {
    if (data.isEmpty()) {
      return this;
    }
    long words = data.stream().mapToLong(Sentence::size).sum();
    String hash = DigestUtils.sha256Hex(Corpus.toString(data, Format.CONLLU_ROLES).getBytes(UTF_8));
    return with(name, data.size() + " sentences, " + words + " words, SHA-256 " + hash);
  }

  static void writeAll(List<Provenance> runs, SectionWriter out) {
    out.writeInt(runs.size());
    for (Provenance run : runs) {
      out.writeInt(run.facts.size());
      for (Fact fact : run.facts) {
        out.writeString(fact.name);
        out.writeString(fact.value);
      }
    }
  }

  static List<Provenance> readAll(SectionReader in) {
    List<Provenance> runs = new ArrayList<>();
    for (int run = in.readCount(Integer.BYTES); run > 0; run--) {
      List<Fact> facts = new ArrayList<>();
      for (int left = in.readCount(2 * Integer.BYTES); left > 0; left--) {
        facts.add(new Fact(in.readString(), in.readString()));
      }
      runs.add(new Provenance(facts));
    }
    return List.copyOf(runs);
  }
}
