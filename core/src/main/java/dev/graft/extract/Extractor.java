package dev.graft.extract;

import dev.graft.format.DocumentIds;
import dev.graft.pipeline.Unchecked;
import dev.graft.srl.RoleLabeller;
import dev.graft.text.DocumentInfo;
import dev.graft.text.GivenSpans;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Surface;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Turns annotated sentences into facts. It takes them in order, since lists span sentences. */
public final class Extractor {
  private final Rules rules;
  private final RoleLabeller labeller;

  /** The rules know what a subject is only in PropBank's roles. */
  private final boolean ownRoles;

  private final Lists lists = new Lists();
  private DocumentInfo document = new DocumentInfo("", Map.of());
  private @Nullable Sentence last;

  /** The labeller is asked only what roles a roleset has. */
  public Extractor(RoleLabeller labeller, Rules rules) {
    this.labeller = labeller;
    this.rules = rules;
    ownRoles = Columns.areOwn(labeller.roleNames());
  }

  /** The facts of the next sentence. */
  public List<Row> facts(Sentence sentence) {
    List<Row> facts = new ArrayList<>();
    read(sentence, (fact, evidence) -> facts.add(fact));
    return facts;
  }

  void read(Sentence sentence, BiConsumer<Row, double[]> sink) {
    DocumentInfo started = started(sentence);
    last = sentence;
    if (started != null) {
      document = started;
      lists.endDocument();
    }
    Syntax syntax = new Syntax(sentence);
    Scopes scopes = new Scopes(syntax);
    lists.read(syntax, scopes);
    for (Proposition proposition : sentence.propositions()) {
      if (rules.all()
          || !Predicates.isEmpty(syntax, proposition)
          || GivenSpans.isConfirmed(sentence, proposition.predicate())) {
        read(syntax, scopes, proposition, sink);
      }
    }
  }

  private void read(
      Syntax syntax, Scopes scopes, Proposition proposition, BiConsumer<Row, double[]> sink) {
    int id = proposition.predicate();
    int clause = Predicates.clause(syntax, proposition);
    Participants participants = new Participants(syntax, scopes, proposition);
    if (!ownRoles && !Columns.hasOwnRoles(proposition) && !syntax.is(id, "aux")) {
      boolean predicted = syntax.sentence.comment(Unchecked.COMMENT) != null;
      participants.complete(
          syntax.is(id, "cop") ? id : clause, () -> hasAgent(syntax, proposition), predicted);
    }
    List<Filler> fillers = participants.fillers();
    // "In no event" is no time; the column negated says it.
    fillers.removeIf(filler -> !filler.isParty() && Negation.denies(syntax, filler.word()));
    boolean confirmed = GivenSpans.isConfirmed(syntax.sentence, id);
    if (!rules.all()
        && !confirmed
        && fillers.stream()
            .noneMatch(
                filler ->
                    syntax.isVerb(id) ? Columns.of(filler.role()) != null : filler.isParty())) {
      return;
    }
    boolean negated = Predicates.negated(syntax, scopes, proposition);
    String modal = Predicates.modal(syntax, scopes, proposition);
    Conditions.addTo(fillers, syntax, scopes, clause, negated);
    double[] evidence = Evidence.of(syntax, id, !modal.isEmpty(), fillers);
    Surface surface = syntax.surface();
    Reading whole =
        confirmed
            ? new Reading(
                Confirmed.fillers(syntax, proposition, fillers),
                List.of(),
                GivenSpans.isNegated(syntax.sentence, id))
            : new Reading(fillers, List.of(), negated);
    for (Reading reading : rules.split() ? whole.split() : List.of(whole)) {
      sink.accept(
          new Row(
              document,
              DocumentInfo.page(syntax.sentence),
              syntax.sentence.comment("sent_id"),
              surface.text(),
              surface.text(id, id),
              syntax.lemma(id),
              surface.start(id),
              surface.end(id),
              proposition.roleset(),
              proposition.meaning(),
              reading.negated(),
              modal,
              confirmed ? 1 : Evidence.probability(evidence),
              Phrases.of(syntax, id, reading.fillers(), reading.others())),
          evidence);
    }
  }

  /** The document that starts with a sentence, or null if it goes on with the last one's. */
  private @Nullable DocumentInfo started(Sentence sentence) {
    DocumentInfo known = sentence.origin().document();
    boolean starts =
        last == null
            || !last.origin().file().equals(sentence.origin().file())
            || DocumentInfo.startsAt(sentence)
            || (known != null && !known.equals(document));
    if (!starts) {
      return null;
    }
    return known != null
        ? known
        : DocumentInfo.describedBy(sentence, DocumentIds.of(sentence.origin().file()));
  }

  private boolean hasAgent(Syntax syntax, Proposition proposition) {
    return labeller.rolesets(syntax.sentence, proposition.predicate()).stream()
        .filter(roleset -> roleset.id().equals(proposition.roleset()))
        .allMatch(
            roleset ->
                roleset.descriptions().isEmpty()
                    || roleset.description(Participants.AGENT) != null);
  }
}
