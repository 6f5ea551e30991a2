package dev.graft.workbench;

import static dev.graft.workbench.Refusals.require;

import dev.graft.parse.Parser;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.srl.RoleLabeller;
import dev.graft.srl.Roleset;
import dev.graft.tag.Tagger;
import dev.graft.text.Column;
import dev.graft.text.Printable;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import dev.graft.workbench.Draft.Word;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A model's annotation scheme: the labels to complete, and what makes a tree valid.
 *
 * @param roles each role with the meaning that it has in every roleset, if any
 */
record Labels(
    List<String> upos,
    List<String> xpos,
    List<String> feats,
    List<String> deprel,
    Map<String, String> roles,
    boolean singleRoot) {
  private static final String ROOT = "root";

  /** A roleset, with what its numbered roles mean. */
  record Sense(String roleset, String meaning, Map<String, String> roles) {}

  static Labels of(Model model) {
    Parser parser = (Parser) model.stage(StageKind.PARSE);
    Map<String, String> roles = new LinkedHashMap<>();
    if (model.stages().contains(StageKind.SRL)) {
      for (String role : labeller(model).roleNames()) {
        roles.put(role, Objects.requireNonNullElse(Roles.modifierMeaning(role), ""));
      }
    }
    return new Labels(
        tags(model, Column.UPOS),
        tags(model, Column.XPOS),
        tags(model, Column.FEATS),
        parser.relations().stream().sorted().toList(),
        roles,
        !parser.describe().getOrDefault("roots", "").contains("more"));
  }

  private static List<String> tags(Model model, Column column) {
    return model.stages().contains(StageKind.TAG)
            && model.stage(StageKind.TAG) instanceof Tagger tagger
            && tagger.fills(column)
        ? tagger.values(column).stream().sorted().toList()
        : List.of();
  }

  private static RoleLabeller labeller(Model model) {
    return (RoleLabeller) model.stage(StageKind.SRL);
  }

  /** The rolesets that a model knows for a word. */
  static List<Sense> senses(Model model, String form, String lemma) {
    RoleLabeller labeller = labeller(model);
    Sentence word = Sentence.of(form).column(Column.LEMMA, lemma).heads(0).build();
    return labeller.rolesets(word, 1).stream()
        .sorted(Comparator.comparing(Roleset::id))
        .map(roleset -> sense(roleset, labeller.roleNames()))
        .toList();
  }

  private static Sense sense(Roleset roleset, List<String> names) {
    Map<String, String> meanings = new LinkedHashMap<>();
    for (String role : names) {
      String meaning = roleset.description(role);
      if (meaning != null) {
        meanings.put(role, meaning);
      }
    }
    return new Sense(roleset.id(), roleset.meaning(), meanings);
  }

  /** Refuses a draft that is not a whole, valid tree with a roleset on every predicate. */
  void checkFinished(Draft draft) {
    int roots = 0;
    for (int id = 1; id <= draft.words().size(); id++) {
      Word word = draft.word(id);
      require(word.head() != Sentence.NO_HEAD, name(draft, id) + " has no head");
      require(!word.deprel().equals(Sentence.BLANK), name(draft, id) + " has no relation");
      roots += word.head() == 0 ? 1 : 0;
    }
    int cyclic = Trees.wordInCycle(draft.heads());
    require(cyclic == 0, "the heads form a cycle at " + name(draft, Math.max(1, cyclic)));
    require(roots == 1 || !singleRoot, "the tree has " + roots + " roots, and needs one");
    for (int id = 1; deprel.contains(ROOT) && id <= draft.words().size(); id++) {
      Word word = draft.word(id);
      require(
          (word.head() == 0) == word.deprel().equals(ROOT),
          name(draft, id) + ": the root, and no other word, has the relation 'root'");
    }
    for (Draft.Frame frame : draft.frames()) {
      require(
          !frame.roleset().equals(Proposition.UNKNOWN),
          "the predicate at " + name(draft, frame.word()) + " has no roleset");
    }
  }

  private static String name(Draft draft, int id) {
    return "word " + id + " " + Printable.quote(draft.word(id).form());
  }
}
