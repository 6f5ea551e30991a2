package dev.graft.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.error.GraftException;
import dev.graft.format.Corpus;
import java.util.List;
import java.util.stream.Stream;

/** Records in CSV and JSON Lines, and those that mark their sentences. */
final class RecordsTarget implements Target {
  @Override
  public List<byte[]> seeds() {
    return Stream.of(
            "id,text,year\nc1,\"We left, \"\"fast\"\".\nSo did they.\",2020\nc2,No.,\n",
            "\ufeffsep=;\r\nContracts;;\r\n\r\nID; Text ;year;\r\nc1;Zoë left.;2020;\r\n;;;\r\n",
            "{\"id\":\"c1\",\"text\":\"We left.\\n\\nNo.\",\"tags\":[1,{\"a\":null}]}\n{\"text\":\"😀\"}\n",
            "[{\"id\":7,\"text\":\"1. We agree.\",\"sentences\":[[0,2],[3,12]]}]")
        .map(text -> text.getBytes(UTF_8))
        .toList();
  }

  @Override
  public void run(byte[] input) {
    boolean json = input.length > 0 && (input[0] == '{' || input[0] == '[');
    String name = json ? "in.jsonl" : "in.csv";
    Uses.documents(name, input);
    try {
      Uses.write(Corpus.read(Uses.input(name, input)));
    } catch (GraftException e) {
      Uses.checkRefusal(e, name);
    }
  }
}
