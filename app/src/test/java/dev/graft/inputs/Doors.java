package dev.graft.inputs;

import static dev.graft.inputs.Door.Takes.ANYTHING;
import static dev.graft.inputs.Door.Takes.GOLD;
import static dev.graft.inputs.Door.Takes.SENTENCES;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.AnnotateOptions;
import dev.graft.Data;
import dev.graft.Graft;
import dev.graft.LearnOptions;
import dev.graft.SelectOptions;
import dev.graft.cli.Run;
import dev.graft.error.GraftException;
import dev.graft.inputs.Door.Naming;
import dev.graft.inputs.Door.Outcome;
import dev.graft.inputs.Door.Takes;
import dev.graft.inputs.table.Sample;
import dev.graft.inputs.table.SavedFile;
import dev.graft.pipeline.Model;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every door, in front of one tiny model. */
final class Doors implements AutoCloseable {
  private static final String QUICK = " --threads 1 --set parse.epochs=1 --set tag.epochs=1";

  private final Path folder;
  private final Path clean;
  private final Path pool;
  private final Path modelFile;
  private final Graft graft;
  private final Model model;
  private final Web web;

  Doors(Path folder) {
    this.folder = folder;
    clean = Sample.CONLLU.clean().saveIn(folder);
    String more = Sample.tabs("1 Go go VERB VB _ 0 root _ _");
    pool = SavedFile.of("pool", "pool.conllu", Sample.COLUMNS + more).saveIn(folder);
    modelFile = folder.resolve("tiny.graft");
    graft = Graft.train(Data.files(clean), quick());
    graft.save(modelFile);
    model = Model.load(modelFile);
    web = new Web(model, folder);
  }

  private static LearnOptions quick() {
    return new LearnOptions().set("parse.epochs", 1).set("tag.epochs", 1);
  }

  List<Door> all() {
    return Stream.of(commands(), library(), requests()).flatMap(List::stream).toList();
  }

  private List<Door> commands() {
    return List.of(
        command(ANYTHING, "annotate FILE -m MODEL --threads 1 -o OUT"),
        command(ANYTHING, "select FILE -m MODEL --threads 1 --sentences 2 --no-filter -o OUT"),
        command(
            SENTENCES, "select POOL -m MODEL --threads 1 --sentences 4 --no-filter --exclude FILE"),
        command(ANYTHING, "distill FILE -m MODEL --stages srl -o OUT" + QUICK),
        command(SENTENCES, "convert FILE --to conllu -o OUT"),
        command(SENTENCES, "combine FILE CLEAN CLEAN -o OUT"),
        command(SENTENCES, "eval CLEAN FILE"),
        command(GOLD, "eval FILE CLEAN"),
        command(GOLD, "check FILE"),
        command(GOLD, "train FILE --stages srl -o OUT" + QUICK),
        command(GOLD, "train CLEAN --dev FILE --stages srl -o OUT" + QUICK),
        command(GOLD, "adapt FILE -m MODEL --stages srl --no-score -o OUT" + QUICK),
        command(GOLD, "adapt CLEAN --source FILE -m MODEL --stages srl --no-score -o OUT" + QUICK),
        command(ANYTHING, "adapt CLEAN --raw FILE -m MODEL --stages tag --no-score -o OUT" + QUICK),
        command(
            GOLD,
            "experiment adaptation FILE -m MODEL --methods prior --sizes 1 --folds 2 -o OUT"
                + QUICK),
        command(
            GOLD,
            "experiment active FILE --test CLEAN -m MODEL --stage srl --strategies random --sentences 1 --seeds 1 -o OUT"
                + QUICK),
        new Door(
            "annotate from a pipe",
            ANYTHING,
            Naming.STREAM,
            (file, format) -> {
              Run run =
                  Run.withInput(
                      new ByteArrayInputStream(file.bytes()),
                      "annotate",
                      "-m",
                      modelFile,
                      "--from",
                      format,
                      "--threads",
                      1);
              return new Outcome(run.exit() == 1, run.exit() == 0 ? run.out() : run.err());
            }));
  }

  private Door command(Takes takes, String line) {
    return new Door(
        line.replace(QUICK, ""),
        takes,
        Naming.FILE,
        (saved, format) -> {
          Path file = saved.saveIn(folder);
          Path output = file.resolveSibling("out");
          Map<String, Object> values =
              Map.of("FILE", file, "POOL", pool, "CLEAN", clean, "MODEL", modelFile, "OUT", output);
          Run run =
              Run.of(
                  Arrays.stream(line.split(" "))
                      .map(word -> values.getOrDefault(word, word))
                      .toArray());
          if (run.exit() == 0) {
            String result =
                run.out()
                    + (Files.isRegularFile(output) ? Files.readString(output, ISO_8859_1) : "");
            return new Outcome(false, result.replace(file.getParent().toString(), ""));
          }
          assertThat(run.exit()).as(run.err()).isOne();
          assertThat(output).doesNotExist();
          return new Outcome(true, run.out().replace(" error: ", " ") + run.err());
        });
  }

  private List<Door> library() {
    return List.of(
        method("Graft.annotate", ANYTHING, data -> annotate(data)),
        method(
            "Graft.select",
            ANYTHING,
            data ->
                Data.of(graft.select(data, SelectOptions.sentences(2).filter(false)).sentences())
                    .render("conllu")),
        method("Data.render", SENTENCES, data -> data.render("conllu")),
        method("Graft.evaluate", GOLD, data -> Graft.evaluate(data, Data.files(clean)).toString()),
        method("Graft.train", GOLD, data -> bytes(Graft.train(data, quick().stages("srl")))),
        method("Graft.adapt", GOLD, data -> bytes(graft.adapt(data, quick().stages("srl")))),
        new Door(
            "Data.string",
            ANYTHING,
            Naming.STRING,
            (file, format) ->
                call(this::annotate, Data.string(new String(file.bytes(), UTF_8), format))));
  }

  private String annotate(Data data) {
    return Data.of(graft.annotate(data, new AnnotateOptions())).render("conllu");
  }

  private String bytes(Graft trained) {
    Path file = folder.resolve("trained.graft");
    trained.save(file);
    return Model.load(file).hash();
  }

  private Door method(String title, Takes takes, Function<Data, String> method) {
    return new Door(
        title, takes, Naming.FILE, (file, format) -> call(method, Data.files(file.saveIn(folder))));
  }

  private static Outcome call(Function<Data, String> method, Data data) {
    try {
      return new Outcome(false, method.apply(data));
    } catch (GraftException e) {
      return new Outcome(true, e.getMessage());
    }
  }

  private List<Door> requests() {
    return List.of(
        new Door(
            "POST /v1/annotate",
            ANYTHING,
            Naming.STRING,
            (file, format) ->
                web.annotate(
                    Map.of(
                        "text", new String(file.bytes(), UTF_8), "from", format, "to", "conllu"))),
        new Door(
            "POST /process",
            ANYTHING,
            Naming.STRING,
            (file, format) -> web.process(new String(file.bytes(), UTF_8), format)),
        new Door(
            "the workbench's import", GOLD, Naming.FILE, (file, format) -> web.importFile(file)),
        new Door("the workbench's pool", ANYTHING, Naming.FILE, (file, format) -> web.pool(file)));
  }

  @Override
  public void close() {
    web.close();
  }
}
