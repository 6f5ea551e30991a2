package dev.graft.workbench;

import static dev.graft.workbench.Operations.ACCEPT;
import static dev.graft.workbench.Operations.join;
import static dev.graft.workbench.Operations.operation;
import static dev.graft.workbench.Operations.revert;
import static dev.graft.workbench.Operations.split;
import static dev.graft.workbench.Operations.tag;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graft.error.GraftException;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import dev.graft.workbench.desk.Desk;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Json;
import dev.graft.workbench.store.Sentences;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Two tabs make random operations on a few sentences, while replies get lost and the workbench
 * stops in the middle of a write. Throughout, the pool spells its text once, and holds just the
 * work that the tabs asked for, given what each of them saw.
 *
 * <p>No letter of the text occurs twice, so a word or a sentence is known by its first letter.
 */
class TwoTabsTest {
  private static final int STEPS = 400;
  private static final String NONE = "";

  @TempDir Path folder;
  private Workbench bench;
  private Random random;
  private String letters;

  /** The lemmas that were set, and the sentences that were accepted. */
  private final Map<String, String> expected = new TreeMap<>();

  /** For each change that was made, what it replaced and what it put there. */
  private final Map<String, Effect> effects = new HashMap<>();

  private final Map<String, Integer> outcomes = new TreeMap<>();

  private record Effect(Map<String, String> before, Map<String, String> after) {}

  /** A change that has no reply yet, with what its author means by it. */
  private record Request(long id, JsonNode change, Map<String, String> intent) {}

  private static final class Tab {
    JsonNode item;
    Request request;
    final Deque<String> history = new ArrayDeque<>();
  }

  @AfterEach
  void stop() {
    bench.close();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void noTextAndNoWorkIsLost(long seed) {
    random = new Random(seed);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 48; i++) {
      text.append((char) ('\u4e00' + i)).append(i % 12 == 11 ? "\n" : i % 2 == 1 ? " " : "");
    }
    letters = text.toString().replaceAll("\\s", "");
    bench = Workbench.open(folder, Fixtures.model(), Fixtures.options(1000, 0));
    bench.addText(Fixtures.tokens(text.toString()));
    Fixtures.await(() -> !bench.pool.job.isBusy());
    List<Tab> tabs = List.of(new Tab(), new Tab());
    for (int step = 0; step < STEPS; step++) {
      act(tabs.get(random.nextInt(2)));
      assertThat(stored()).as("after step %d", step).isEqualTo(expected);
    }
    assertThat(outcomes)
        .containsKeys("tag", "split", "join", "revert", "finish", "split-word", "join-words")
        .containsKeys("conflict", "refused", "repeated", "crash");
  }

  private void act(Tab tab) {
    if (tab.request == null && (tab.item == null || random.nextInt(8) == 0)) {
      List<Sentences.Row> rows = bench.sentences.rows("true");
      tab.item = json(bench.desk.get(rows.get(random.nextInt(rows.size())).id()));
      return;
    }
    if (tab.request == null) {
      Map<String, String> intent = new HashMap<>();
      JsonNode change = Client.change(tab.item, choose(tab, intent));
      tab.request = new Request(tab.item.get("id").asLong(), change, intent);
    }
    int fate = random.nextInt(40);
    if (fate == 0) {
      restart(
          "CREATE TRIGGER crash AFTER UPDATE ON changes BEGIN SELECT RAISE(FAIL, 'crash'); END");
    }
    send(tab, fate < 8);
    if (fate < 2) {
      restart("DROP TRIGGER IF EXISTS crash");
    }
  }

  private JsonNode choose(Tab tab, Map<String, String> intent) {
    List<String> forms =
        tab.item.at("/draft/words").valueStream().map(w -> w.get("form").asText()).toList();
    int word = 1 + random.nextInt(forms.size());
    String form = forms.get(word - 1).replace(" ", "");
    String side = random.nextBoolean() ? "previous" : "next";
    int kind = random.nextInt(12);
    if (kind < 3 && !tab.history.isEmpty()) {
      return revert(random.nextBoolean() ? tab.history.getFirst() : tab.history.pop());
    }
    intent.put(accepted(forms.get(0)), kind == 3 ? "done" : NONE);
    if (kind == 3) {
      return ACCEPT;
    } else if (kind == 4) {
      return split(word);
    } else if (kind == 5 && !tab.item.get(side).isNull()) {
      intent.put(accepted(tab.item.get(side.equals("next") ? "after" : "before").asText()), NONE);
      return join(tab.item, side);
    } else if (kind == 6 && form.length() > 1) {
      intent.put(lemma(form), NONE);
      List<String> parts = List.of(form.substring(0, 1), form.substring(1));
      return operation("split-word", "word", word, "parts", parts, "multiword", false);
    } else if (kind == 7 && word < forms.size()) {
      intent.put(lemma(form), NONE);
      intent.put(lemma(forms.get(word)), NONE);
      return operation("join-words", "word", word);
    }
    intent.put(lemma(form), "edit-" + random.nextInt());
    return tag(word, "lemma", intent.get(lemma(form)));
  }

  private void send(Tab tab, boolean replyLost) {
    Request request = tab.request;
    String name = request.change.get("name").asText();
    Desk.Receipt receipt;
    try {
      receipt =
          bench.desk.change(request.id, Json.read(request.change.toString(), Desk.Change.class));
    } catch (Database.Failure e) {
      assertThat(e).hasMessageContaining("crash");
      count("crash");
      return;
    } catch (GraftException e) {
      assertThat(effects).as("a change that was made is never refused").doesNotContainKey(name);
      count(e instanceof Desk.Conflict ? "conflict" : "refused");
      tab.item = e instanceof Desk.Conflict ? null : tab.item;
      tab.request = null;
      return;
    }
    if (effects.containsKey(name)) {
      count("repeated");
    } else {
      made(name, request);
    }
    if (!replyLost) {
      tab.item = receipt.item() == null ? null : json(receipt.item());
      tab.request = null;
      tab.history.push(name);
    }
  }

  private void made(String name, Request request) {
    JsonNode operation = request.change.get("operation");
    count(operation.get("type").asText());
    Map<String, String> intent = request.intent;
    if (operation.has("change")) {
      Effect undone = effects.get(operation.get("change").asText());
      assertThat(current(undone.after))
          .as("an undo overrides no later work")
          .isEqualTo(undone.after);
      intent = undone.before;
    }
    effects.put(name, new Effect(current(intent), intent));
    expected.putAll(intent);
    expected.values().removeIf(NONE::equals);
  }

  private Map<String, String> current(Map<String, String> keys) {
    Map<String, String> values = new HashMap<>(keys);
    values.replaceAll((key, value) -> expected.getOrDefault(key, NONE));
    return values;
  }

  private Map<String, String> stored() {
    Map<String, String> work = new TreeMap<>();
    StringBuilder spelt = new StringBuilder();
    for (Sentence sentence : bench.sentences.read("true")) {
      for (int id = 1; id <= sentence.size(); id++) {
        spelt.append(sentence.form(id).replace(" ", ""));
        if (sentence.get(Column.LEMMA, id).startsWith("edit-")) {
          work.put(lemma(sentence.form(id)), sentence.get(Column.LEMMA, id));
        }
      }
    }
    assertThat(spelt).hasToString(letters);
    bench.sentences.rows("state = 'done'").forEach(row -> work.put(accepted(row.text()), "done"));
    return work;
  }

  private void restart(String sql) {
    bench.close();
    try (Database db = new Database(folder.resolve("workbench.db"))) {
      db.update(sql);
    }
    bench = Workbench.open(folder, null, Fixtures.options(1000, 0));
  }

  private void count(String outcome) {
    outcomes.merge(outcome, 1, Integer::sum);
  }

  private static String lemma(String form) {
    return "lemma of " + form.charAt(0);
  }

  private static String accepted(String text) {
    return "sentence at " + text.charAt(0);
  }

  private static JsonNode json(Desk.Item item) {
    return Client.JSON.valueToTree(item);
  }
}
