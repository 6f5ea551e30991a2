package dev.graft.check;

import static dev.graft.text.Printable.quote;

import dev.graft.parse.Parser;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.srl.RoleLabeller;
import dev.graft.srl.Roleset;
import dev.graft.tag.Tagger;
import dev.graft.text.Column;
import dev.graft.text.LabelCounts.Kind;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Warns of labels that a model does not know, which are slips unless the scheme is another. */
final class NewLabels {
  private final Model model;
  private final Problems problems;

  /** The labels of each kind; of FEATS, the single features, since new sets of them are common. */
  private final Map<Kind, Set<String>> known = new EnumMap<>(Kind.class);

  NewLabels(Model model, Problems problems) {
    this.model = model;
    this.problems = problems;
    for (Kind kind : Kind.values()) {
      Set<String> labels = new HashSet<>();
      known(model, kind).forEach(label -> labels.addAll(parts(label)));
      known.put(kind, labels);
    }
  }

  /** A model's labels of a kind, with roles in their canonical spelling. */
  static List<String> known(Model model, Kind kind) {
    Set<StageKind> stages = model.stages();
    return switch (kind) {
      case UPOS, XPOS, FEATS ->
          stages.contains(StageKind.TAG)
              ? ((Tagger) model.stage(StageKind.TAG)).values(Column.valueOf(kind.name()))
              : List.of();
      case DEPREL ->
          stages.contains(StageKind.PARSE)
              ? ((Parser) model.stage(StageKind.PARSE)).relations()
              : List.of();
      case ROLE ->
          stages.contains(StageKind.SRL)
              ? labeller(model).roleNames().stream().map(Roles::canonical).toList()
              : List.of();
    };
  }

  private static RoleLabeller labeller(Model model) {
    return (RoleLabeller) model.stage(StageKind.SRL);
  }

  private static List<String> parts(String label) {
    return List.of(label.split("\\|", -1));
  }

  void check(Sentence sentence) {
    for (Kind kind : List.of(Kind.UPOS, Kind.XPOS, Kind.FEATS, Kind.DEPREL)) {
      Column column = Column.valueOf(kind.name());
      for (int id = 1; id <= sentence.size(); id++) {
        if (sentence.has(column, id)) {
          check(kind, sentence.get(column, id), sentence, id);
        }
      }
    }
    for (Proposition proposition : sentence.propositions()) {
      checkRoleset(proposition, sentence);
      for (Proposition.Argument argument : proposition.arguments()) {
        if (Roles.isScored(argument.role()) && !argument.role().equals(Proposition.UNKNOWN)) {
          check(Kind.ROLE, argument.role(), sentence, argument.word());
        }
      }
    }
  }

  private void check(Kind kind, String label, Sentence sentence, int id) {
    Set<String> labels = known.getOrDefault(kind, Set.of());
    for (String part : parts(label)) {
      if (!labels.isEmpty() && !labels.contains(kind == Kind.ROLE ? Roles.canonical(part) : part)) {
        String problem = kind + " " + quote(part) + " is new to the model";
        problems.warn(
            problem, sentence.error(id, problem + "; correct it, unless adapt is to add it"));
      }
    }
  }

  /** A new domain has new predicates, so only a new sense of a known one is doubtful. */
  private void checkRoleset(Proposition proposition, Sentence sentence) {
    String roleset = proposition.roleset();
    if (!model.stages().contains(StageKind.SRL) || roleset.equals(Proposition.UNKNOWN)) {
      return;
    }
    int id = proposition.predicate();
    Set<String> senses = new TreeSet<>();
    for (String lemma : List.of(sentence.get(Column.LEMMA, id), roleset.split("[._]", 2)[0])) {
      Sentence word = Sentence.of(sentence.form(id)).column(Column.LEMMA, lemma).heads(0).build();
      labeller(model).rolesets(word, 1).stream().map(Roleset::id).forEach(senses::add);
    }
    if (!senses.isEmpty() && !senses.contains(roleset)) {
      String problem = "the roleset " + quote(roleset) + " is new to the model";
      String examples = String.join(", ", senses.stream().limit(5).toList());
      problems.warn(
          problem,
          sentence.error(
              id,
              problem + ", which knows " + examples + "; correct it, unless adapt is to add it"));
    }
  }
}
