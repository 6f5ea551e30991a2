package dev.graft.check;

import static dev.graft.check.Facts.number;

import dev.graft.pipeline.Grounding;
import dev.graft.pipeline.Model;
import dev.graft.text.Standoff;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the spans that a model's tokens and trees cannot carry, and sums the others up. */
final class SpanCheck {
  private final List<Standoff> texts;
  private final Grounding grounding;
  private final int sentences;

  SpanCheck(List<Standoff> texts, Model model, Problems problems) {
    this.texts = texts;
    grounding = new Grounding(model, 1);
    sentences = grounding.ground(texts).size();
    grounding.unused().forEach((cause, faults) -> faults.forEach(own -> problems.warn(cause, own)));
  }

  void write(Facts facts) {
    List<Standoff.Event> events = texts.stream().flatMap(text -> text.events().stream()).toList();
    Map<String, Long> roles = new TreeMap<>();
    events.forEach(
        event -> event.arguments().forEach(own -> roles.merge(own.label(), 1L, Long::sum)));
    List<Map.Entry<String, Long>> commonest =
        roles.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .toList();
    facts.row("texts", number(texts.size()));
    facts.row("predicates", number(events.size()));
    facts.row("role labels", number(roles.size()) + ": " + Facts.list(commonest));
    facts.row("spans of no use", grounding.summary());
    facts.row("sentences to learn", "srl " + number(sentences));
  }
}
