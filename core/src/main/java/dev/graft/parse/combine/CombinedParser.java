package dev.graft.parse.combine;

import dev.graft.learn.Hashing;
import dev.graft.learn.Progress;
import dev.graft.learn.Workers;
import dev.graft.parse.Parser;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Any parsers as one, by the {@link Combination} of their trees. Ties go to the earlier ones. */
public record CombinedParser(List<Parser> members) implements Parser {
  public static final String KIND = "combined";

  /** Makes one member. */
  public interface Fit {
    Parser member(int index, Training training);
  }

  public CombinedParser {
    members = List.copyOf(members);
  }

  /** Fits the members side by side, each on one thread and with a seed of its own. */
  public static CombinedParser fit(int count, Training training, Fit fit) {
    Reports reports = new Reports(training.progress(), count);
    try (Workers workers = new Workers(Math.min(count, training.threads()))) {
      return new CombinedParser(
          workers.map(
              count, i -> fit.member(i, seeded(training, i).inBackground().with(reports.of(i)))));
    }
  }

  /** A run with one member's seed. */
  public static Training seeded(Training training, int member) {
    return training.withSeed(Hashing.mix(training.seed(), member));
  }

  /** Adds the members' progress up to one task. They would all make much the same notes. */
  private static final class Reports {
    private static final int PERCENT = 100;

    private final Progress whole;
    private final long[] percents;
    private long sum;

    Reports(Progress whole, int members) {
      this.whole = whole;
      percents = new long[members];
    }

    Progress of(int member) {
      return new Progress() {
        @Override
        public void step(String task, long done, long total) {
          advance(member, task, PERCENT * done / total);
        }

        @Override
        public void note(String message) {
          if (member == 0) {
            whole.note(message);
          }
        }
      };
    }

    private synchronized void advance(int member, String task, long percent) {
      sum += percent - percents[member];
      percents[member] = percent;
      whole.step(task, sum, (long) PERCENT * percents.length);
    }
  }

  @Override
  public List<Sentence> annotate(List<Sentence> batch, Request request) {
    List<List<Sentence>> parses =
        members.stream().map(member -> member.annotate(batch, request)).toList();
    List<Sentence> combined = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      int index = i;
      List<Sentence> trees = parses.stream().map(parse -> parse.get(index)).toList();
      combined.add(
          Combination.DEFAULT.tree(trees, request.confidence()).onto(batch.get(i), request.keep()));
    }
    return combined;
  }

  @Override
  public Parser adapt(List<Sentence> data, List<Sentence> dev, Training training) {
    return fit(members.size(), training, (i, own) -> members.get(i).adapt(data, dev, own));
  }

  /** The first member's: all learn from the same data. */
  @Override
  public List<String> relations() {
    return members.get(0).relations();
  }

  /** What the members share is said once. */
  @Override
  public Map<String, String> describe() {
    List<Map<String, String>> all = members.stream().map(Parser::describe).toList();
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put("members", members.size() + ", combined by their votes");
    for (int i = 0; i < all.size(); i++) {
      for (Map.Entry<String, String> line : all.get(i).entrySet()) {
        boolean shared = all.stream().allMatch(other -> other.entrySet().contains(line));
        lines.put((shared ? "" : "member " + (i + 1) + " ") + line.getKey(), line.getValue());
      }
    }
    return lines;
  }

  @Override
  public void write(SectionWriter out) {
    out.writeString(KIND);
    out.writeInt(members.size());
    members.forEach(member -> member.write(out));
  }

  public static CombinedParser read(SectionReader in, Supplier<Parser> member) {
    List<Parser> members = new ArrayList<>();
    for (int left = in.readCount(Integer.BYTES); left > 0; left--) {
      members.add(member.get());
    }
    in.require(!members.isEmpty(), "a combination has no members");
    return new CombinedParser(members);
  }
}
