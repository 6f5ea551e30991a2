package dev.graft.workbench.draft;

import static dev.graft.workbench.draft.Refusals.require;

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
import dev.graft.workbench.draft.Draft.Word;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A model's annotation scheme: the labels to complete, and what makes a tree valid.
 *
 * @param roles each role with the meaning that it has in every roleset, if any
 */
public record LabelScheme(
    List<String> upos,
    List<String> xpos,
    List<String> feats,
    List<String> deprel,
    Map<String, String> roles,
    boolean singleRoot) {
  private static final String ROOT = "root";

  /** A roleset, with what its numbered roles mean. */
  public record Sense(String roleset, String meaning, Map<String, String> roles) {}

  public static LabelScheme of(Model model) {
    Parser parser = (Parser) model.stage(StageKind.PARSE);
    Map<String, String> roles = new LinkedHashMap<>();
    if (model.stages().contains(StageKind.SRL)) {
      for (String role : labeller(model).roleNames()) {
        roles.put(role, Objects.requireNonNullElse(Roles.modifierMeaning(role), ""));
      }
    }
    return new LabelScheme(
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
  public static List<Sense> senses(Model model, String form, String lemma) {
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
  public void checkFinished(Draft draft) {
    int roots = 0;
    for (int id = 1; id <= draft.words().size(); id++) {
      Word word = draft.word(id);
      require(word.head() != Sentence.NO_HEAD, draft.name(id) + " has no head");
      require(!word.deprel().equals(Sentence.BLANK), draft.name(id) + " has no relation");
      roots += word.head() == 0 ? 1 : 0;
    }
    int cyclic = Trees.wordInCycle(draft.heads());
    require(cyclic == 0, "the heads form a cycle at " + draft.name(Math.max(1, cyclic)));
    require(roots == 1 || !singleRoot, "the tree has " + roots + " roots, and needs one");
    for (int id = 1; id <= draft.words().size(); id++) {
      Word word = draft.word(id);
      require(
          fits(word.head(), word.deprel()),
          draft.name(id) + ": the root, and no other word, has the relation 'root'");
    }
    for (Draft.Frame frame : draft.frames()) {
      require(
          !frame.roleset().equals(Proposition.UNKNOWN),
          "the predicate at " + draft.name(frame.word()) + " has no roleset");
    }
  }

  /** A role as the model spells it. */
  String spelt(String role) {
    boolean isShort =
        roles.keySet().stream().anyMatch(own -> Roles.spelling(own) == Roles.Spelling.SHORT);
    return Roles.respell(role, isShort ? Roles.Spelling.SHORT : Roles.Spelling.LONG);
  }

  /** Whether a relation can stand under a head: the root's is for the root alone. */
  boolean fits(int head, String relation) {
    return !deprel.contains(ROOT) || (head == 0) == relation.equals(ROOT);
  }

  /** Features as CoNLL-U writes them, from ones that were typed in any order, or with spaces. */
  String features(String typed) {
    List<String> items = List.of(typed.strip().replaceAll("\\s*=\\s*", "=").split("[|\\s]+", -1));
    if (items.equals(List.of(Sentence.BLANK)) || feats.stream().noneMatch(f -> f.contains("="))) {
      return String.join("|", items);
    }
    for (String item : items) {
      require(
          item.matches("[^=]+=[^=]+"),
          Printable.quote(item) + " is no feature; write them as in Number=Plur");
    }
    return items.stream().sorted(String.CASE_INSENSITIVE_ORDER).collect(Collectors.joining("|"));
  }

  /** Refuses what no file format could hold. */
  static void checkText(String text) {
    require(
        !text.isBlank() && text.chars().noneMatch(c -> c == '\t' || c == '\n' || c == '\r'),
        Printable.quote(text) + " is empty, or has a tab or a line break");
  }

  static void checkLabel(String label) {
    checkText(label);
    require(label.indexOf(' ') < 0, Printable.quote(label) + " has a space");
  }
}
