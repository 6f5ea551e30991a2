package dev.graft.serve;

import dev.graft.error.UsageException;
import dev.graft.job.Annotating;
import dev.graft.job.Feed;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import io.javalin.http.Context;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** UDPipe's REST protocol: {@code /models} and {@code /process}. */
final class UdpipeApi {
  private static final List<String> PARAMETERS =
      List.of("data", "model", "tokenizer", "input", "tagger", "parser", "output");

  private static final Map<StageKind, String> COMPONENTS =
      new EnumMap<>(
          Map.of(
              StageKind.TOKENIZE, UdpipeInput.TOKENIZER,
              StageKind.TAG, "tagger",
              StageKind.PARSE, "parser"));

  private final Model model;
  private final List<String> names;
  private final List<String> licences;

  UdpipeApi(Model model, List<String> names) {
    this.model = model;
    this.names = List.copyOf(names);
    licences =
        model.ancestry().stream()
            .flatMap(run -> run.facts().stream())
            .filter(fact -> fact.name().equals("licence"))
            .map(fact -> fact.value())
            .toList();
  }

  List<String> licences() {
    return licences;
  }

  Reply models() {
    List<String> components =
        model.stages().stream().filter(COMPONENTS::containsKey).map(COMPONENTS::get).toList();
    return Reply.json(
        Map.of("models", Map.of(names.get(0), components), "default_model", names.get(0)));
  }

  Supplier<Reply> read(Context context, byte[] body) {
    Map<String, String> form = FormParameters.read(context, body);
    for (String name : form.keySet()) {
      if (!PARAMETERS.contains(name)) {
        throw UdpipeOption.unsupported("the parameter", name, PARAMETERS);
      }
    }
    checkModel(form.getOrDefault("model", ""));
    String data = form.get("data");
    if (data == null) {
      throw new UsageException("the parameter 'data' is missing");
    }
    // As in UDPipe, a tokenizer overrides the input format, which clients send regardless.
    String tokenizer = form.get(UdpipeInput.TOKENIZER);
    UdpipeOption input =
        tokenizer != null
            ? UdpipeOption.of(UdpipeInput.TOKENIZER, tokenizer, UdpipeInput.TOKENIZER_FLAGS)
            : UdpipeOption.format(
                "input", form.getOrDefault("input", "conllu"), UdpipeInput.FORMATS);
    UdpipeOption output =
        UdpipeOption.format("output", form.getOrDefault("output", "conllu"), UdpipeOutput.FORMATS);
    Set<StageKind> stages = stages(form);
    // To the job, no stages means all of them.
    Annotating job = stages.isEmpty() ? null : new Annotating(model, stages, Request.DEFAULT, 1);
    return () -> {
      Map<String, Object> answer = new LinkedHashMap<>();
      answer.put("model", names.get(0));
      answer.put("acknowledgements", licences);
      answer.put("result", process(data, input, job, output));
      return Reply.json(answer);
    };
  }

  /** As in UDPipe, a name may be cut short at a hyphen. */
  private void checkModel(String asked) {
    if (!asked.isEmpty() && names.stream().noneMatch(n -> (n + "-").startsWith(asked + "-"))) {
      throw new UsageException(
          "there is no model %s; this server's is called %s, and graft serve --name sets that"
              .formatted(Printable.quote(asked), String.join(" or ", names)));
    }
  }

  private static Set<StageKind> stages(Map<String, String> form) {
    Set<StageKind> stages = EnumSet.noneOf(StageKind.class);
    COMPONENTS.forEach(
        (kind, name) -> {
          String value = form.get(name);
          if (value != null && !value.equals("none")) {
            if (kind != StageKind.TOKENIZE && !value.isEmpty()) {
              throw UdpipeOption.unsupported("the " + name + " option", value, List.of());
            }
            stages.add(kind);
          }
        });
    return stages;
  }

  private String process(
      String data, UdpipeOption input, @Nullable Annotating job, UdpipeOption format) {
    if (input.name().equals(UdpipeInput.TOKENIZER)
        && format.name().equals(UdpipeOutput.PLAINTEXT)
        && !input.has(UdpipeInput.NORMALIZED)
        && !format.has(UdpipeInput.NORMALIZED)) {
      // Tokens with all their own spaces are the text itself.
      return data;
    }
    UdpipeOutput output = new UdpipeOutput(format);
    String indent = UdpipeInput.indent(data, input);
    Consumer<List<Sentence>> sink =
        batch -> output.add(batch.stream().map(s -> UdpipeInput.marked(s, input, indent)).toList());
    try (Feed feed = UdpipeInput.open(data, input)) {
      if (job == null) {
        feed.stream(new Pipeline(model, Set.of(), Request.DEFAULT, 1), batch -> batch, sink);
      } else {
        job.run(feed, sink);
      }
    }
    return output.result();
  }
}
