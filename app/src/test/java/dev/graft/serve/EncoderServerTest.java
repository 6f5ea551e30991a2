package dev.graft.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Data;
import dev.graft.Graft;
import dev.graft.OwnEncoder;
import dev.graft.pipeline.Model;
import java.util.List;
import org.junit.jupiter.api.Test;

class EncoderServerTest {
  @Test
  void servesTheLibrarysTrees() throws Exception {
    String text = "Spin the tubes for 5 min. Discard the supernatant.";
    Graft library = Graft.load(OwnEncoder.MODEL).withEncoder(OwnEncoder.FOLDER);
    Model model = Model.load(OwnEncoder.MODEL).withEncoder(OwnEncoder.FOLDER);
    try (Client client = new Client(model, null, 1)) {
      var response = client.process("data", text, "tokenizer", "", "tagger", "", "parser", "");
      assertThat(trees(Client.json(response).get("result").asText()))
          .isNotEmpty()
          .isEqualTo(trees(Data.of(library.annotate(text)).render("conllu")));
    }
  }

  private static List<List<String>> trees(String conllu) {
    return conllu
        .lines()
        .filter(line -> line.contains("\t"))
        .map(line -> List.of(line.split("\t", -1)).subList(0, 8))
        .toList();
  }
}
