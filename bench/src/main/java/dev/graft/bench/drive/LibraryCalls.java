package dev.graft.bench.drive;

import dev.graft.AnnotateOptions;
import dev.graft.Data;
import dev.graft.ExtractOptions;
import dev.graft.Graft;
import dev.graft.LearnOptions;
import dev.graft.SearchPattern;
import dev.graft.SelectOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The main class of {@link Worker#library}: it does through the public API what a command says. */
public final class LibraryCalls {
  private static final Path OUT = Path.of("out");

  private final Map<String, Graft> models = new HashMap<>();

  private LibraryCalls() {}

  public static void main(String[] args) throws Exception {
    LibraryCalls calls = new LibraryCalls();
    Worker.serve(command -> calls.run(Call.of(List.of(command))));
  }

  private void run(Call call) throws IOException {
    Data data = Data.files(call.files().toArray(Path[]::new));
    LearnOptions learning = new LearnOptions().stages(call.stages());
    switch (call.command()) {
      case "annotate" -> annotate(call, data);
      case "extract" -> {
        try (OutputStream out = Files.newOutputStream(OUT)) {
          model(call).extract(data, new ExtractOptions(), out, "csv");
        }
      }
      case "search" -> SearchPattern.of(call.get("pattern", "")).find(data, hit -> {});
      case "train" -> Graft.train(data, learning.profile(call.get("profile", "fast"))).save(OUT);
      case "adapt" -> model(call).adapt(data, learning).save(OUT);
      case "select" -> {
        SelectOptions options = SelectOptions.words(Integer.parseInt(call.get("words", "")));
        Files.writeString(
            OUT, Data.of(model(call).select(data, options).sentences()).render("conllu"));
      }
      case "eval" ->
          Graft.evaluate(Data.files(call.files().get(0)), Data.files(call.files().get(1)));
      case "convert" -> Files.writeString(OUT, data.render(call.get("to", "")));
      default -> throw new IllegalArgumentException("the library has no " + call.command());
    }
  }

  private void annotate(Call call, Data data) throws IOException {
    AnnotateOptions options =
        new AnnotateOptions()
            .stages(call.stages())
            .keep(call.has("keep"))
            .confidence(call.has("confidence"));
    try (OutputStream out = Files.newOutputStream(OUT)) {
      model(call).annotate(data, options, out, "conllu");
    }
  }

  private Graft model(Call call) {
    return models.computeIfAbsent(call.get("model", "en"), Graft::named);
  }
}
