package dev.graft.extract;

import dev.graft.srl.RoleLabeller;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the verbs that a tagger took for nouns, so that the sentence can be parsed again. */
final class HiddenVerbs {
  private static final Set<String> START_OF_OBJECT =
      Set.of("NOUN", "PROPN", "DET", "ADJ", "PRON", "NUM", "CCONJ");

  /** The tags that a bare verb gets, rightly or wrongly. */
  private static final Set<String> BARE = Set.of("VB", "VBP", "NN", "JJ");

  /** A word that must be a verb; its head may be {@link Sentence#NO_HEAD}. */
  private record Verb(int id, String lemma, String tag, int head) {}

  private final Syntax syntax;
  private final RoleLabeller labeller;
  private final List<Verb> verbs = new ArrayList<>();

  private HiddenVerbs(Sentence sentence, RoleLabeller labeller) {
    syntax = new Syntax(sentence);
    this.labeller = labeller;
  }

  /** The sentence's words, with nothing known but those verbs; null if it has none. */
  static @Nullable Sentence marked(Sentence sentence, RoleLabeller labeller) {
    HiddenVerbs hidden = new HiddenVerbs(sentence, labeller);
    hidden.findSeries();
    if (hidden.verbs.isEmpty()) {
      hidden.findFinite();
    }
    return hidden.verbs.isEmpty() ? null : hidden.blank();
  }

  /** "Shall not license, market or lease" has verbs only, though each could be a noun. */
  private void findSeries() {
    boolean governed = false;
    for (int id = 1; id < syntax.size; id++) {
      boolean modal = syntax.upos(id).equals("AUX") && English.MODALS.contains(syntax.word(id));
      governed |= modal;
      boolean item = governed && syntax.asides().contains(id) && syntax.word(id).endsWith(")");
      if (!modal
          && !item
          && !(syntax.word(id).equals(English.TO) && syntax.upos(id).equals("PART"))) {
        continue;
      }
      IntList series = series(id + 1);
      long known =
          series
              .intStream()
              .filter(word -> syntax.isVerb(word) || isVerb(syntax.word(word)))
              .count();
      if (2 * known > series.size() && !series.intStream().allMatch(syntax::isVerb)) {
        int first = series.getInt(0);
        series.forEach(
            (int verb) ->
                verbs.add(
                    new Verb(
                        verb, syntax.word(verb), "VB", verb == first ? Sentence.NO_HEAD : first)));
        id = series.getInt(series.size() - 1);
      }
    }
  }

  /** The words from here on that could be bare verbs, and are parted by commas or conjunctions. */
  private IntList series(int start) {
    IntList series = new IntArrayList();
    boolean parted = true;
    boolean closed = false;
    for (int id = start; id <= syntax.size; id++) {
      boolean conjunction = syntax.upos(id).equals("CCONJ");
      if (conjunction || syntax.word(id).equals(",") || syntax.word(id).equals("/")) {
        parted = true;
        closed |= conjunction;
      } else if (parted
          && BARE.contains(syntax.xpos(id))
          && !(closed && syntax.xpos(id + 1).equals("VB"))) {
        series.add(id);
        parted = false;
        if (closed) {
          return series;
        }
      } else if (!(parted && closed && syntax.xpos(id + 1).equals("VB"))
          && !syntax.upos(id).equals("ADV")
          && !Negation.isNegator(syntax, id)) {
        break;
      }
    }
    return IntList.of();
  }

  /** "MEK1 phosphorylates ERK2" is a clause, though it could be three nouns. */
  private void findFinite() {
    int root = syntax.root();
    boolean verbless =
        syntax.isNominal(root)
            && syntax.word(syntax.size).equals(".")
            && syntax.child(root, "cop") == 0;
    for (int id = 2; id < syntax.size - 1 && verbs.isEmpty(); id++) {
      verbless &=
          !syntax.upos(id).equals("AUX")
              && (!syntax.has(id, "VerbForm", "Fin") || syntax.is(id, "acl"));
      // Inside a clause, only a plural noun in front of another is suspect.
      boolean suspect =
          verbless
              || (syntax.xpos(id).equals("NNS")
                  && (syntax.upos(id + 1).equals("NOUN") || syntax.upos(id + 1).equals("PROPN"))
                  && English.COINED_VERB.matcher(syntax.lemma(id)).matches());
      if (suspect && isBetweenPhrases(id)) {
        String tag = English.finiteTag(syntax.word(id));
        for (String lemma : English.stems(syntax.word(id))) {
          if (verbs.isEmpty() && agrees(id, tag) && isVerb(lemma)) {
            verbs.add(new Verb(id, lemma, tag, verbless ? 0 : Sentence.NO_HEAD));
          }
        }
      }
    }
  }

  private boolean isBetweenPhrases(int id) {
    return (syntax.isNominal(id - 1)
            || syntax.upos(id - 1).equals("ADV")
            || syntax.xpos(id - 1).equals("VBG"))
        && START_OF_OBJECT.contains(syntax.upos(id + 1))
        && (!syntax.upos(id + 1).equals("CCONJ")
            || English.finiteTag(syntax.word(id + 2)).equals(English.finiteTag(syntax.word(id))))
        && syntax.sentence.form(id).equals(syntax.word(id))
        && !syntax.touchesNext(id - 1)
        && !syntax.touchesNext(id);
  }

  /** The bare form needs a plural subject, which keeps most compounds such as "cell cycle" out. */
  private boolean agrees(int id, String tag) {
    boolean plural =
        syntax.has(id - 1, "Number", "Plur")
            || English.finiteTag(syntax.word(id - 1)).equals("VBZ");
    for (int before = 1; before < id; before++) {
      plural |= syntax.upos(before).equals("CCONJ");
    }
    return plural || !tag.equals("VBP");
  }

  private boolean isVerb(String lemma) {
    Sentence word = Sentence.of(lemma).column(Column.LEMMA, lemma).heads(0).build();
    return English.COINED_VERB.matcher(lemma).matches()
        || labeller.rolesets(word, 1).stream()
            .anyMatch(
                roleset ->
                    roleset.id().startsWith(lemma + ".")
                        && roleset.description(Participants.AGENT) != null);
  }

  private Sentence blank() {
    int[] heads = new int[syntax.size];
    Arrays.fill(heads, Sentence.NO_HEAD);
    verbs.forEach(verb -> heads[verb.id - 1] = verb.head);
    return syntax.sentence.toBuilder()
        .column(Column.LEMMA, column(Verb::lemma))
        .column(Column.UPOS, column(verb -> "VERB"))
        .column(Column.XPOS, column(Verb::tag))
        .clear(Column.FEATS)
        .tree(
            heads,
            column(
                verb ->
                    verb.head == Sentence.NO_HEAD
                        ? Sentence.BLANK
                        : verb.head == 0 ? "root" : "conj"))
        .propositions(null)
        .build();
  }

  private String[] column(Function<Verb, String> value) {
    String[] column = new String[syntax.size];
    Arrays.fill(column, Sentence.BLANK);
    verbs.forEach(verb -> column[verb.id - 1] = value.apply(verb));
    return column;
  }
}
