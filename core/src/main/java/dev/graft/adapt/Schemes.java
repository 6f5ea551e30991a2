package dev.graft.adapt;

import dev.graft.parse.Parser;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells when a target is annotated with other labels than a model's. */
public final class Schemes {
  /** Another scheme has this many new relations, not counting subtypes, on this share of arcs. */
  private static final int RELATIONS = 2;

  private static final double SHARE = 0.1;

  private Schemes() {}

  public static boolean differ(Model model, List<Sentence> data) {
    Set<String> known = new HashSet<>();
    ((Parser) model.stage(StageKind.PARSE))
        .relations()
        .forEach(relation -> known.add(Trees.baseRelation(relation)));
    List<String> relations =
        data.stream()
            .flatMap(sentence -> Arrays.stream(sentence.column(Column.DEPREL)))
            .filter(relation -> !relation.equals(Sentence.BLANK))
            .map(Trees::baseRelation)
            .toList();
    List<String> unknown =
        relations.stream().filter(relation -> !known.contains(relation)).toList();
    return unknown.size() >= SHARE * relations.size() && Set.copyOf(unknown).size() >= RELATIONS;
  }
}
