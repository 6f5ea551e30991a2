package dev.graft.workbench;

import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** For tests that each start a workbench on the small model, and call it over HTTP. */
abstract class RunningWorkbench {
  @TempDir Path folder;
  Workbench bench;
  Client client;

  void start(int batch, int heldOut, Input pool) {
    bench = Workbench.open(folder, Fixtures.model(), Fixtures.options(batch, heldOut));
    bench.addText(pool);
    client = new Client(bench.serve(0));
    client.settle();
  }

  @AfterEach
  void stop() {
    bench.close();
  }

  String export(String query) {
    return client.get("export?" + query).get("content").asText();
  }

  List<Sentence> exported(boolean test) {
    return Corpus.read(Input.of("a.conllu", export("format=conllu&test=" + test)));
  }
}
