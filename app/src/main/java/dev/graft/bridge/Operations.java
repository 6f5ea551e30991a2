package dev.graft.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.AnnotatedSentence;
import dev.graft.Batch;
import dev.graft.Data;
import dev.graft.Document;
import dev.graft.Graft;
import dev.graft.SearchOptions;
import dev.graft.SearchPattern;
import dev.graft.SelectOptions;
import dev.graft.cli.job.Converting;
import dev.graft.cli.job.EvalJob;
import dev.graft.cli.options.Content;
import dev.graft.cli.options.Destination;
import dev.graft.cli.options.OutputOptions;
import dev.graft.cli.options.ScorerOptions;
import dev.graft.cli.report.EvalJson;
import dev.graft.error.UsageException;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.format.SentenceReader;
import dev.graft.format.SentenceWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** What Python can ask for. Sentences travel as JSON Lines, and models as their files. */
final class Operations {
  private static final String SENTENCES = "jsonl";

  private final Models models = new Models();

  /** Sends a call's result in parts, and returns what remains to be said at its end. */
  List<String> run(Call call) {
    String operation = call.required("operation");
    switch (operation) {
      case "load" -> {
        return model(call).stages();
      }
      case "select" -> {
        return select(call);
      }
      case "annotate" ->
          model(call).annotate(data(call), Arguments.annotate(call), call.output(), SENTENCES);
      case "pipe" -> pipe(call);
      case "extract" ->
          model(call).extract(data(call), Arguments.extract(call), call.output(), "jsonl");
      case "search" -> search(call);
      case "train" -> call.send(Graft.train(data(call), Arguments.learn(call)).toBytes());
      case "adapt" -> call.send(model(call).adapt(data(call), Arguments.learn(call)).toBytes());
      case "distill" -> call.send(model(call).distill(data(call), Arguments.learn(call)).toBytes());
      case "evaluate" -> evaluate(call);
      case "convert" -> convert(call);
      case "save" -> save(call);
      default -> throw new IllegalArgumentException(operation);
    }
    return List.of();
  }

  private Graft model(Call call) {
    return models.get(call, "model");
  }

  private static Data data(Call call) {
    return call.data("data").orElseThrow(() -> new UsageException("there is nothing to read"));
  }

  private static byte[] json(List<AnnotatedSentence> sentences) {
    return Data.of(sentences).render(SENTENCES).getBytes(UTF_8);
  }

  /**
   * A part of one field is a run of the sentences' bytes. Any other is a document: the number of
   * its sentences, its id and text, then the names and values of its metadata.
   */
  private void pipe(Call call) {
    ObjIntConsumer<Document> ended =
        (document, count) -> {
          List<String> fields =
              new ArrayList<>(List.of(Integer.toString(count), document.id(), document.text()));
          document.metadata().forEach((name, value) -> fields.addAll(List.of(name, value)));
          call.send(fields.stream().map(field -> field.getBytes(UTF_8)).toArray(byte[][]::new));
        };
    model(call)
        .annotateDocuments(data(call), Arguments.annotate(call), call.output(), SENTENCES, ended);
  }

  /** Returns the pool's size, then each cause for dropping sentences with its count. */
  private List<String> select(Call call) {
    SelectOptions options = Arguments.select(call);
    options.committee(
        call.all("committee").stream().map(name -> models.get(call, name)).toArray(Graft[]::new));
    Graft model = model(call);
    Batch batch =
        call.path("cache").map(model::withCache).orElse(model).select(data(call), options);
    call.send(json(batch.sentences()));
    List<String> counts = new ArrayList<>(List.of(Long.toString(batch.pool())));
    batch.dropped().forEach((cause, count) -> counts.addAll(List.of(cause, count.toString())));
    return counts;
  }

  /** Each part is a sentence, or nothing if it is the last one again, then names and word ids. */
  private void search(Call call) {
    SearchPattern pattern = SearchPattern.of(call.required("pattern"));
    SearchOptions options = Arguments.shared(call, new SearchOptions());
    AnnotatedSentence[] last = new AnnotatedSentence[1];
    Consumer<SearchPattern.Hit> sink =
        hit -> {
          List<byte[]> fields = new ArrayList<>();
          fields.add(hit.sentence().equals(last[0]) ? new byte[0] : json(List.of(hit.sentence())));
          last[0] = hit.sentence();
          hit.words().forEach((name, word) -> fields.add((word.id() + " " + name).getBytes(UTF_8)));
          call.send(fields.toArray(byte[][]::new));
        };
    if (call.string("model.key").isPresent()) {
      model(call).search(pattern, data(call), options, sink);
    } else {
      pattern.find(data(call), options, sink);
    }
  }

  private static void evaluate(Call call) {
    EvalJob job =
        new EvalJob(
            new ScorerOptions(call.string("scorer").orElse(null)),
            call.isOn("checked"),
            call.isOn("remembered"),
            call.count("samples").orElseThrow(),
            call.number("seed").orElseThrow());
    List<Input> systems = new ArrayList<>(List.of(one(call, "system")));
    if (!call.inputs("against").isEmpty()) {
      systems.add(one(call, "against"));
    }
    call.send(EvalJson.of(job.run(one(call, "gold"), systems, call)).getBytes(UTF_8));
  }

  private static Input one(Call call, String name) {
    List<Input> inputs = call.inputs(name);
    if (inputs.size() != 1) {
      throw new UsageException(name + " must be one file, or sentences");
    }
    return inputs.get(0);
  }

  private static void convert(Call call) {
    List<Input> inputs = call.inputs("data");
    try (SentenceWriter writer = writer(call)) {
      Converting job = new Converting(writer, call.isOn("checked"));
      for (Input input : inputs) {
        try (SentenceReader reader = input.open()) {
          job.copy(reader);
        }
      }
      job.commit().filter(lost -> call.string("output").isPresent()).ifPresent(call::note);
    }
  }

  private static SentenceWriter writer(Call call) {
    if (call.string("output").isEmpty()) {
      return new SentenceWriter(
          Format.named(call.required("to")), Output.to("output", call.output()));
    }
    OutputOptions options = new OutputOptions(destination(call), call.string("to").orElse(null));
    Content content = call.isOn("batch") ? Content.BATCH : Content.PREDICTIONS;
    return options.writer(options.format(Format.CONLLU), content, List.of(), call.origins());
  }

  private void save(Call call) {
    try (Output out = destination(call).open(Content.MODEL, List.of(), call.origins())) {
      out.write(model(call).toBytes());
      out.commit();
    }
  }

  private static Destination destination(Call call) {
    return new Destination(Path.of(call.required("output")), call.isOn("force"));
  }
}
