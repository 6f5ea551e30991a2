package dev.graft.check;

import static dev.graft.check.Facts.number;

import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.WordCounts;
import dev.graft.tag.Tagger;
import dev.graft.text.Column;
import dev.graft.text.LabelCounts;
import dev.graft.text.LabelCounts.Kind;
import dev.graft.text.Roles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** How far a file is from what a model has learnt. */
final class Distance {
  /** The frequent words come early, so later ones need not be remembered. */
  private static final int MAX_LISTED = 200_000;

  private static final List<Column> TAGS =
      List.of(Column.LEMMA, Column.UPOS, Column.XPOS, Column.FEATS);

  private final Model model;
  private final Map<String, Long> unknownWords = new HashMap<>();
  private long words;
  private long unknown;

  Distance(Model model) {
    this.model = model;
  }

  /** Counts the runs of letters, which are the same in raw and in tokenized text. */
  void add(String text) {
    WordCounts.forEachRunOfLetters(
        text,
        word -> {
          words++;
          if (!model.hasSeen(word)) {
            unknown++;
            String lower = word.toLowerCase(Locale.ROOT);
            if (unknownWords.size() < MAX_LISTED || unknownWords.containsKey(lower)) {
              unknownWords.merge(lower, 1L, Long::sum);
            }
          }
        });
  }

  void writeForText(Facts facts) {
    writeWords(facts);
    if (!has(StageKind.TOKENIZE)) {
      facts.row("missing", "the model has no tokenize stage; give it tokens, with --from tokens");
    }
  }

  void write(Summary data, Facts facts) {
    writeWords(facts);
    for (Kind kind : Kind.values()) {
      writeLabels(kind, data.labels.of(kind), facts);
    }
    List<String> lacking = new ArrayList<>();
    List<String> unlearnt = new ArrayList<>();
    for (Column column : TAGS) {
      boolean filled = has(StageKind.TAG) && tagger().fills(column);
      compare(column.name(), data.has(column), filled, lacking, unlearnt);
    }
    compare("HEAD", data.hasHeads(), has(StageKind.PARSE), lacking, unlearnt);
    compare("DEPREL", data.has(Column.DEPREL), has(StageKind.PARSE), lacking, unlearnt);
    compare("roles", data.hasRoles(), has(StageKind.SRL), lacking, unlearnt);
    facts.row("missing in the data", columns(lacking, "annotate adds them"));
    facts.row("missing in the model", columns(unlearnt, "annotate passes them through"));
    if (!has(StageKind.TAG) && !data.has(Column.UPOS) && !data.has(Column.XPOS)) {
      facts.row("missing in both", "tags; a parser that learnt from tags does badly without them");
    }
    if (has(StageKind.SRL) && !has(StageKind.PARSE) && !data.hasHeads()) {
      facts.row("missing in both", "heads, which srl needs; parse the data first");
    }
  }

  private static void compare(
      String column, boolean inData, boolean inModel, List<String> lacking, List<String> unlearnt) {
    if (inData != inModel) {
      (inModel ? lacking : unlearnt).add(column);
    }
  }

  private static String columns(List<String> names, String effect) {
    return names.isEmpty() ? "no column" : String.join(", ", names) + "; " + effect;
  }

  private void writeWords(Facts facts) {
    facts.row("unknown words", Facts.share(unknown, words, "runs of letters"));
    if (unknown > 0) {
      facts.row("the most frequent", Facts.list(LabelCounts.mostFirst(unknownWords)));
    }
  }

  private void writeLabels(Kind kind, List<Map.Entry<String, Long>> labels, Facts facts) {
    Set<String> known = new HashSet<>(NewLabels.known(model, kind));
    if (known.isEmpty() || labels.isEmpty()) {
      return;
    }
    List<Map.Entry<String, Long>> added =
        labels.stream()
            .filter(
                label ->
                    !known.contains(
                        kind == Kind.ROLE ? Roles.canonical(label.getKey()) : label.getKey()))
            .toList();
    facts.row(
        "new " + kind + " labels",
        added.isEmpty()
            ? "none"
            : "%s, in %s of uses: %s"
                .formatted(
                    number(added.size()),
                    Facts.percent(uses(added), uses(labels)),
                    Facts.list(added)));
  }

  private static long uses(List<Map.Entry<String, Long>> labels) {
    return labels.stream().mapToLong(Map.Entry::getValue).sum();
  }

  private boolean has(StageKind stage) {
    return model.stages().contains(stage);
  }

  private Tagger tagger() {
    return (Tagger) model.stage(StageKind.TAG);
  }
}
