package dev.graft.pipeline;

import dev.graft.format.Annotation;
import dev.graft.learn.Progress;
import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import dev.graft.text.Standoff;
import dev.graft.text.Surface;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the arguments of a treebank's sentences their spans, where a span file has the same. */
final class TreebankSpans {
  private TreebankSpans() {}

  /** The annotation without the texts that have the id and the text of a sentence with roles. */
  static Annotation merged(Annotation given, Progress progress) {
    if (given.texts().isEmpty()) {
      return given;
    }
    List<Sentence> sentences = new ArrayList<>(given.sentences());
    Map<List<String>, Integer> places = new HashMap<>();
    for (int i = 0; i < sentences.size(); i++) {
      String id = sentences.get(i).comment("sent_id");
      if (id != null && !StageKind.SRL.labelled(sentences.subList(i, i + 1)).isEmpty()) {
        places.put(List.of(id, sentences.get(i).text()), i);
      }
    }
    List<Standoff> others = new ArrayList<>();
    for (Standoff text : given.texts()) {
      Integer place = places.remove(List.of(text.id(), text.text()));
      if (place == null) {
        others.add(text);
      } else {
        sentences.set(place, marked(sentences.get(place), text));
      }
    }
    if (others.size() < given.texts().size()) {
      int count = given.texts().size() - others.size();
      progress.note("spans: " + count + " texts give only the spans of a treebank's arguments");
    }
    return new Annotation(sentences, others);
  }

  private static Sentence marked(Sentence sentence, Standoff text) {
    // The offsets count from the sentence's own start.
    Surface surface =
        new Surface(
            Sentence.of(sentence.column(Column.FORM))
                .multiwordTokens(sentence.multiwordTokens())
                .comment("text", text.text())
                .build());
    String[] misc = sentence.column(Column.MISC);
    for (Standoff.Event event : text.events()) {
      Span trigger = Grounding.words(surface, sentence.size(), event.predicate());
      for (Proposition proposition : sentence.propositions()) {
        if (trigger != null && trigger.contains(proposition.predicate())) {
          for (Standoff.Stretch stretch : event.arguments()) {
            Span span = Grounding.words(surface, sentence.size(), stretch);
            if (span != null) {
              mark(proposition, Roles.canonical(stretch.label()), span, misc);
            }
          }
        }
      }
    }
    return sentence.toBuilder().column(Column.MISC, misc).build();
  }

  private static void mark(Proposition proposition, String role, Span span, String[] misc) {
    for (Proposition.Argument argument : proposition.arguments()) {
      int head = argument.word();
      if (span.contains(head) && Roles.canonical(argument.role()).equals(role)) {
        misc[head - 1] = GivenSpans.with(misc[head - 1], proposition.predicate(), span);
      }
    }
  }
}
