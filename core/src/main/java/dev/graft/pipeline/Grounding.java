package dev.graft.pipeline;

import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import dev.graft.format.Annotation;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.learn.Progress;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Marks;
import dev.graft.text.Printable;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import dev.graft.text.Standoff;
import dev.graft.text.Standoff.Event;
import dev.graft.text.Standoff.Stretch;
import dev.graft.text.Surface;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes sentences of texts with spans. A model supplies the tokens, tags and trees, which are
 * marked as unchecked, and each span goes to the word that heads it.
 */
public final class Grounding {
  private static final List<StageKind> SUPPLIED =
      List.of(StageKind.TOKENIZE, StageKind.TAG, StageKind.PARSE);

  /**
   * Data that has a modifier less often than this, against the model, does not mean to label it.
   */
  private static final double LABELLED = 0.5;

  /** A text's sentence, and the events whose predicates start in it. */
  private record Part(Standoff text, Sentence sentence, List<Event> events) {}

  private final Model model;
  private final int threads;
  private final Map<String, List<DataException>> unused = new LinkedHashMap<>();
  private long spans;

  public Grounding(Model model, int threads) {
    if (!model.stages().containsAll(List.of(StageKind.TOKENIZE, StageKind.PARSE))) {
      throw new GraftException(
          "spans need a model with tokenize and parse stages, to supply their tokens and trees");
    }
    this.model = model;
    this.threads = threads;
  }

  /** All the annotation as sentences, with a note on its spans. Only those need the model. */
  public static List<Sentence> sentences(
      Annotation given, Supplier<Model> model, int threads, Progress progress) {
    Annotation annotation = TreebankSpans.merged(given, progress);
    if (annotation.texts().isEmpty()) {
      return annotation.sentences();
    }
    Grounding grounding = new Grounding(model.get(), threads);
    List<Sentence> grounded = grounding.ground(annotation.texts());
    progress.note(
        grounding.unused.isEmpty()
            ? "spans: could use all " + grounding.spans
            : "spans: could not use " + grounding.summary());
    grounding.unused.forEach(
        (cause, faults) ->
            progress.note("  %d, such as %s".formatted(faults.size(), faults.get(0).getMessage())));
    if (grounded.isEmpty() && annotation.sentences().isEmpty()) {
      throw new GraftException(
          annotation.texts().get(0).origin().file() + ": no predicate is marked in the text");
    }
    return Stream.concat(annotation.sentences().stream(), grounded.stream()).toList();
  }

  /** Such as "3 of 120". */
  public String summary() {
    return unused.values().stream().mapToInt(List::size).sum() + " of " + spans;
  }

  /** The spans that could not be used, by cause. */
  public Map<String, List<DataException>> unused() {
    return unused;
  }

  /** The sentences that have a predicate. */
  public List<Sentence> ground(List<Standoff> texts) {
    Pipeline tokenizer = new Pipeline(model, Set.of(StageKind.TOKENIZE), Request.DEFAULT, 1);
    List<Part> parts = new ArrayList<>();
    texts.forEach(text -> parts.addAll(parts(text, tokenize(text, tokenizer))));
    Set<StageKind> stages = EnumSet.of(StageKind.TAG, StageKind.PARSE);
    stages.retainAll(model.stages());
    List<Sentence> words = model.encode(parts.stream().map(Part::sentence).toList(), threads);
    List<Sentence> parsed = new Pipeline(model, stages, Request.DEFAULT, threads).annotate(words);
    List<Sentence> labelled = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Sentence own = label(parts.get(i), parsed.get(i));
      if (!own.propositions().isEmpty()) {
        labelled.add(own);
      }
    }
    return withOpenModifiers(labelled).stream()
        .map(each -> each.toBuilder().dropComment(Marks.REMEMBERED).vectors(null).build())
        .map(each -> Unchecked.mark(each, SUPPLIED))
        .toList();
  }

  private static List<Sentence> tokenize(Standoff text, Pipeline tokenizer) {
    if (text.oneSentence()) {
      return tokenizer.tokenize(text.paragraph());
    }
    List<Sentence> sentences = new ArrayList<>();
    Input input = Input.of(text.id() + ".txt", text.text()).withFormat(Format.TEXT);
    try (Batches batches = new Batches(List.of(input), Progress.NONE)) {
      tokenizer.sentences(batches).forEachRemaining(sentences::add);
    }
    return sentences;
  }

  private List<Part> parts(Standoff text, List<Sentence> sentences) {
    spans += text.unattached().size();
    text.unattached().forEach(span -> drop(text, span, "is no predicate, and no argument of one"));
    TreeMap<Long, Part> byEnd = new TreeMap<>();
    sentences.forEach(
        each -> byEnd.put(each.end(each.size()), new Part(text, each, new ArrayList<>())));
    for (Event event : text.events()) {
      spans += 1 + event.arguments().size();
      Map.Entry<Long, Part> home = byEnd.higherEntry((long) event.predicate().start());
      if (home == null) {
        drop(text, event, "has no word");
      } else {
        home.getValue().events.add(event);
      }
    }
    return byEnd.values().stream().filter(part -> !part.events.isEmpty()).toList();
  }

  private Sentence label(Part part, Sentence parsed) {
    Surface surface = new Surface(parsed);
    String[] misc = parsed.column(Column.MISC);
    SortedMap<Integer, Proposition> propositions = new TreeMap<>();
    for (Event event : part.events) {
      Span trigger = words(surface, parsed.size(), event.predicate());
      int predicate = trigger == null ? 0 : SpanTrees.head(parsed, trigger);
      if (predicate == 0 || propositions.containsKey(predicate)) {
        drop(part.text, event, predicate == 0 ? "has no word" : "is in another predicate's token");
        continue;
      }
      SortedMap<Integer, Argument> arguments = new TreeMap<>();
      for (Stretch argument : event.arguments()) {
        Span span = words(surface, parsed.size(), argument);
        int head = span == null ? 0 : SpanTrees.head(parsed, span);
        if (span == null) {
          drop(part.text, argument, "has no word in its predicate's sentence");
        } else if (head == predicate && !overlap(argument, event.predicate())) {
          drop(part.text, argument, "is in its predicate's token");
        } else if (arguments.putIfAbsent(head, new Argument(head, argument.label())) != null) {
          drop(part.text, argument, "has the same head word as another argument");
        } else {
          misc[head - 1] = GivenSpans.with(misc[head - 1], predicate, span);
        }
      }
      // An empty list would ask for all its roles.
      arguments.putIfAbsent(predicate, new Argument(predicate, Roles.PREDICATE));
      propositions.put(
          predicate,
          new Proposition(predicate, event.predicate().label(), List.copyOf(arguments.values())));
    }
    return parsed.toBuilder()
        .column(Column.MISC, misc)
        .comment(Marks.PARTIAL, Marks.SOME_PREDICATES)
        .propositions(List.copyOf(propositions.values()))
        .build();
  }

  private static boolean overlap(Stretch first, Stretch second) {
    return first.start() < second.end() && second.start() < first.end();
  }

  /** The words that a stretch touches, or null. */
  static @Nullable Span words(Surface surface, int size, Stretch stretch) {
    int[] ids =
        IntStream.rangeClosed(1, size)
            .filter(id -> surface.start(id) < stretch.end() && surface.end(id) > stretch.start())
            .toArray();
    return ids.length == 0 ? null : new Span(ids[0], ids[ids.length - 1]);
  }

  /**
   * Many corpora label only the numbered roles. Where the model sees a kind of modifier that the
   * data hardly has, that word's role is unknown, and not none.
   */
  private List<Sentence> withOpenModifiers(List<Sentence> labelled) {
    if (!model.stages().contains(StageKind.SRL) || Roles.spelling(labelled) == null) {
      return labelled;
    }
    List<Sentence> guessed =
        new Pipeline(model, Set.of(StageKind.SRL), new Request(false, true, false), threads)
            .annotate(labelled);
    Map<String, Double> surplus = new HashMap<>();
    roles(labelled).forEach(role -> surplus.merge(role, 1.0, Double::sum));
    roles(guessed).forEach(role -> surplus.merge(role, -LABELLED, Double::sum));
    List<Sentence> opened = new ArrayList<>();
    for (int s = 0; s < labelled.size(); s++) {
      Sentence sentence = labelled.get(s);
      List<Proposition> propositions = new ArrayList<>();
      for (Proposition own : sentence.propositions()) {
        SortedMap<Integer, Argument> arguments = new TreeMap<>();
        own.arguments().forEach(argument -> arguments.put(argument.word(), argument));
        List<Span> marked = Span.of(sentence, own);
        for (Argument guess : guessed.get(s).propositions().get(propositions.size()).arguments()) {
          if (!Roles.isCore(guess.role())
              && surplus.getOrDefault(Roles.canonical(guess.role()), 0.0) < 0
              && marked.stream().noneMatch(span -> span.contains(guess.word()))) {
            arguments.put(guess.word(), new Argument(guess.word(), Proposition.UNKNOWN));
          }
        }
        propositions.add(
            new Proposition(own.predicate(), own.roleset(), List.copyOf(arguments.values())));
      }
      opened.add(sentence.toBuilder().propositions(propositions).build());
    }
    return opened;
  }

  private static Stream<String> roles(List<Sentence> sentences) {
    return sentences.stream()
        .flatMap(sentence -> sentence.propositions().stream())
        .flatMap(proposition -> proposition.arguments().stream())
        .map(argument -> Roles.canonical(argument.role()));
  }

  private void drop(Standoff text, Event event, String cause) {
    drop(text, event.predicate(), cause);
    String predicate = Printable.quote(text.text(event.predicate()));
    for (Stretch argument : event.arguments()) {
      unused
          .computeIfAbsent("predicate", first -> new ArrayList<>())
          .add(text.error(argument, "is lost with its predicate " + predicate));
    }
  }

  private void drop(Standoff text, Stretch span, String cause) {
    unused.computeIfAbsent(cause, first -> new ArrayList<>()).add(text.error(span, cause));
  }
}
