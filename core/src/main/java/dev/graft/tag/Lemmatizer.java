package dev.graft.tag;

import dev.graft.learn.Dictionary;
import dev.graft.learn.Hashing;
import dev.graft.learn.Jackknife;
import dev.graft.learn.Labels;
import dev.graft.learn.Lexicon;
import dev.graft.learn.Lexicon.Entry;
import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.ChainLabeller;
import dev.graft.learn.linear.FeatureBuffer;
import dev.graft.learn.linear.LinearModel;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Misc;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds a lemma as an edit script and a casing. For a form that was seen with its tag, both are
 * remembered; for any other, a classifier chooses each.
 */
final class Lemmatizer {
  static final Lemmatizer EMPTY =
      new Lemmatizer(
          Labels.EMPTY.plus(List.of(EditScript.IDENTITY.name())),
          Lexicon.EMPTY,
          LinearModel.EMPTY,
          LinearModel.EMPTY,
          Dictionary.EMPTY);

  // The casings. A rule is a script's number times CASINGS, plus a casing.
  private static final int KEEP = 0;
  private static final int LOWER = 1;
  private static final int CAPITAL = 2;
  private static final int CASINGS = 3;

  // The lexicon's templates: rules by form and tag, by folded form, and by last letter and tag;
  // and casings by lemma and coarse tag.
  private static final int FORM = 0;
  private static final int FOLDED = 1;
  private static final int ENDING = 2;
  private static final int LEMMA = 3;

  private static final Set<String> OPEN_CLASSES =
      Set.of("NOUN", "PROPN", "VERB", "ADJ", "ADV", Sentence.BLANK);

  private static final Pattern THOUSANDS = Pattern.compile("\\d{1,3}(,\\d{3})+(\\.\\d+)?");
  private static final int MOST_CANDIDATES = 16;
  private static final double INERTIA = 0.5;

  private final Labels names;
  private final EditScript[] scripts;
  private final Lexicon lexicon;
  private final LinearModel scriptModel;
  private final LinearModel caseModel;
  private final Dictionary dictionary;
  private final Memo<String> lemmas = new Memo<>();

  private Lemmatizer(
      Labels names,
      Lexicon lexicon,
      LinearModel scriptModel,
      LinearModel caseModel,
      Dictionary dictionary) {
    this.dictionary = dictionary;
    this.names = names;
    this.lexicon = lexicon;
    this.scriptModel = scriptModel;
    this.caseModel = caseModel;
    scripts = new EditScript[names.size()];
    for (int id = 0; id < scripts.length; id++) {
      scripts[id] = EditScript.parse(names.name(id));
    }
  }

  /** The prior of a lemmatizer that is trained from nothing but a word list. */
  static Lemmatizer untrained(Dictionary dictionary) {
    return new Lemmatizer(
        EMPTY.names, Lexicon.EMPTY, LinearModel.EMPTY, LinearModel.EMPTY, dictionary);
  }

  int scripts() {
    return scripts.length;
  }

  /** The scratch space of one thread. */
  final class Decoder {
    private final Chain chain = new Chain();
    private final ChainLabeller labeller = ChainLabeller.independent();

    String[] decode(Classified tags) {
      String[] values = new String[tags.size];
      for (int i = 0; i < values.length; i++) {
        values[i] = lemma(tags, i);
      }
      return values;
    }

    private String lemma(Classified tags, int i) {
      Form word = tags.word(i);
      // The key does not tell the two apostrophes apart, but the lemma may.
      long key = Hashing.mix(word.exact + word.form.hashCode(), tags.id(i));
      String lemma = lemmas.get(key);
      if (lemma == null) {
        lemma = find(tags, i);
        lemmas.put(key, word.form, lemma);
      }
      return lemma;
    }

    private String find(Classified tags, int i) {
      String form = tags.word(i).form;
      String lower = lower(tags.word(i).plain);
      if (!dictionary.isEmpty() && isLiteral(form)) {
        return THOUSANDS.matcher(form).matches() ? form.replace(",", "") : form;
      }
      int rule = lexicon.get(FORM, key(tags, i)).top();
      // Two forms may share a hash, so even a remembered script has to fit.
      if (rule >= 0 && scripts[rule / CASINGS].fits(lower)) {
        return apply(scripts[rule / CASINGS], rule % CASINGS, form);
      }
      describeScript(tags, i, lexicon, chain, Chain.UNKNOWN);
      EditScript script = scripts[labeller.decode(chain, scriptModel)[0]];
      script = dictionary.isEmpty() ? script : checked(script, lower, tags, i);
      if (!dictionary.isEmpty() && isAcronym(script.apply(form), tags.upos(i))) {
        return script.apply(form);
      }
      describeCasing(tags, i, script, lexicon, chain, Chain.UNKNOWN);
      return apply(script, labeller.decode(chain, caseModel)[0], form);
    }
  }

  /**
   * An address keeps its spelling. Numbers share their hashes, so no rule may be recalled for one.
   */
  private static boolean isLiteral(String form) {
    return form.contains("://") || (form.indexOf(',') > 0 && THOUSANDS.matcher(form).matches());
  }

  /** A noun such as "GPS" or "mRNA", whose capitals are its own. */
  private boolean isAcronym(String lemma, String upos) {
    return (upos.equals("NOUN") || upos.equals("PROPN"))
        && lemma.chars().skip(1).anyMatch(Character::isUpperCase)
        && lemma.indexOf('.') < 0
        && (lemma.length() <= 4
            ? !dictionary.isWord(Hashing.folded(lemma, 0, lemma.length()))
            : dictionary.kind(Hashing.folded(lemma, 0, lemma.length())) == 0);
  }

  /** The classifier's script, unless the word list knows better, as where the tag is wrong. */
  private EditScript checked(EditScript script, String lower, Classified tags, int i) {
    String upos = tags.upos(i);
    boolean base = dictionary.isLemma(lower, upos);
    String irregular = dictionary.lemma(lower, tags.tag(i));
    irregular = irregular == null && !base ? dictionary.lemma(lower, upos) : irregular;
    if (irregular != null) {
      return EditScript.between(lower, irregular);
    }
    String lemma = script.apply(lower);
    long hash = Hashing.folded(lemma, 0, lemma.length());
    int listed = dictionary.kind(tags.word(i).folded);
    if (dictionary.isLemma(lemma, upos) || listed == 0) {
      return script;
    }
    boolean verb = upos.equals("VERB");
    if (verb || upos.equals("NOUN")) {
      for (int label :
          lexicon.get(ENDING, Hashing.mix(tags.word(i).suffix(1), ~Hashing.of(upos))).likely) {
        EditScript other = scripts[label / CASINGS];
        if (other.fits(lower)
            && dictionary.isLemma(other.apply(lower), upos)
            && (script.equals(EditScript.IDENTITY) || dictionary.kind(hash) == 0)) {
          return other;
        }
      }
    }
    return (upos.equals("PROPN") ? dictionary.kind(hash) != 0 : dictionary.isWord(hash))
        ? script
        : EditScript.IDENTITY;
  }

  Decoder decoder() {
    return new Decoder();
  }

  private static long key(Classified tags, int i) {
    return Hashing.mix(tags.word(i).exact, tags.fine(i));
  }

  private static long ending(Classified tags, int i) {
    return Hashing.mix(tags.word(i).suffix(1), tags.fine(i));
  }

  private static long lemmaKey(String lemma, int coarse) {
    return Hashing.mix(Hashing.folded(lemma, 0, lemma.length()), coarse);
  }

  /** Lower case character for character, so that places in the form stay the same. */
  private static String lower(String form) {
    for (int i = 0; i < form.length(); i++) {
      if (Character.toLowerCase(form.charAt(i)) != form.charAt(i)) {
        char[] chars = form.toCharArray();
        for (; i < chars.length; i++) {
          chars[i] = Character.toLowerCase(chars[i]);
        }
        return new String(chars);
      }
    }
    return form;
  }

  private static String apply(EditScript script, int casing, String form) {
    String lemma = script.apply(casing == KEEP ? form : lower(form));
    return casing == CAPITAL && !lemma.isEmpty()
        ? Character.toTitleCase(lemma.charAt(0)) + lemma.substring(1)
        : lemma;
  }

  /** Makes the chain one position: the choice among the scripts that fit. */
  private void describeScript(Classified tags, int i, Lexicon known, Chain chain, int gold) {
    String lower = lower(tags.word(i).plain);
    long tag = tags.fine(i);
    chain.clear();
    FeatureBuffer features = chain.features();
    IntArrayList allowed = IntArrayList.of(0);
    Entry sameWord = known.get(FOLDED, tags.word(i).folded);
    for (Entry entry : List.of(sameWord, known.get(ENDING, ending(tags, i)))) {
      for (int k = 0; k < entry.labels.length && allowed.size() < MOST_CANDIDATES; k++) {
        int id = entry.labels[k] / CASINGS;
        if (!allowed.contains(id) && scripts[id].fits(lower)) {
          allowed.add(id);
        }
      }
    }
    for (int k = 0; allowed.size() > 1 && k < allowed.size(); k++) {
      int id = allowed.getInt(k);
      if (known.get(LEMMA, lemmaKey(scripts[id].apply(lower), tags.coarse(i))).total > 0) {
        features.add(0, id);
        features.add(1, id, tag);
      }
      if (!dictionary.isEmpty()) {
        String lemma = scripts[id].apply(lower);
        int listed =
            dictionary.isLemma(lemma, tags.upos(i))
                ? 4
                : dictionary.kind(Hashing.folded(lemma, 0, lemma.length()));
        features.add(9, id, listed);
        features.add(10, id, listed, tag);
      }
    }
    features.add(2, tag);
    features.add(3, tags.id(i), tags.word(i).shape);
    features.add(4, sameWord.total == 0 ? -1 : sameWord.top() / CASINGS);
    features.add(5, sameWord.total == 0 ? -1 : sameWord.top() / CASINGS, tag);
    features.add(6, tags.word(i).prefix(2), tag);
    for (int length = 1; length <= 6; length++) {
      features.add(7, tags.word(i).suffix(length), tag);
      features.add(8, tags.word(i).suffix(length + 1), tags.coarse(i));
    }
    chain.endPosition(Svm.including(allowed.toIntArray(), gold), gold);
  }

  private void describeCasing(
      Classified tags, int i, EditScript script, Lexicon known, Chain chain, int gold) {
    long shape = tags.word(i).shape;
    int capitals = tags.word(i).capitals;
    Entry lemma = known.get(LEMMA, lemmaKey(script.apply(tags.word(i).plain), tags.coarse(i)));
    chain.clear();
    FeatureBuffer features = chain.features();
    features.add(0, capitals, tags.coarse(i));
    features.add(1, shape, tags.id(i));
    features.add(2, capitals, lemma.top());
    features.add(3, capitals, lemma.top(), tags.id(i));
    features.add(4, capitals, tags.coarse(i), Math.min(tags.word(i).plain.length(), 6));

    features.add(5, capitals, tags.coarse(i), tags.word(i).prefix(3));
    features.add(6, capitals, tags.coarse(i), tags.word(i).suffix(3));
    if (!dictionary.isEmpty()) {
      String plain = script.apply(tags.word(i).plain);
      features.add(
          7, capitals, tags.coarse(i), dictionary.kind(Hashing.folded(plain, 0, plain.length())));
    }
    chain.endPosition(null, gold);
  }

  /** Learns the lemmas that the sentences have, with this as the prior. */
  Lemmatizer learn(List<Classified> data, Svm svm) {
    List<String> seen = new ArrayList<>();
    List<int[]> casings = new ArrayList<>();
    for (Classified tags : data) {
      casings.add(analyse(tags, seen));
    }
    Lemmatizer grown =
        new Lemmatizer(names.plus(seen), lexicon, scriptModel, caseModel, dictionary);
    int next = 0;
    for (int[] rules : casings) {
      for (int i = 0; i < rules.length; i++) {
        rules[i] += rules[i] < 0 ? 0 : CASINGS * grown.names.id(seen.get(next++));
      }
    }
    return grown.fit(data, casings, svm);
  }

  /** The way from a form to its lemma, which holds only the parts in which they differ. */
  record Rule(int casing, EditScript script) {
    static Rule between(Form word, String lemma) {
      String lower = lower(word.plain);
      EditScript script = EditScript.between(lower, lower(lemma));
      for (int casing : new int[] {LOWER, KEEP, CAPITAL}) {
        if (apply(script, casing, word.form).equals(lemma)) {
          return new Rule(casing, script);
        }
      }
      return new Rule(
          KEEP,
          lemma.equals(word.form) ? EditScript.IDENTITY : new EditScript("", "", lower, lemma));
    }

    String name() {
      return casing + "\t" + script.name();
    }

    /** The lemma by the rule of this name; blank if it is none, or does not fit. */
    static String lemma(String name, Form word) {
      if (name.split("\t", -1).length != 5 || name.charAt(1) != '\t') {
        return Sentence.BLANK;
      }
      EditScript script = EditScript.parse(name.substring(2));
      return script.fits(lower(word.plain))
          ? apply(script, name.charAt(0) - '0', word.form)
          : Sentence.BLANK;
    }
  }

  /** Returns each word's casing, or -1 if it has no lemma, and adds the scripts to a list. */
  private static int[] analyse(Classified tags, List<String> scripts) {
    int[] casings = new int[tags.size];
    for (int i = 0; i < tags.size; i++) {
      casings[i] = -1;
      if (tags.sentence.has(Column.LEMMA, i + 1)) {
        Rule rule = Rule.between(tags.word(i), tags.sentence.get(Column.LEMMA, i + 1));
        casings[i] = rule.casing;
        scripts.add(rule.script.name());
      }
    }
    return casings;
  }

  private Lemmatizer fit(List<Classified> data, List<int[]> rules, Svm svm) {
    List<Chain> scriptExamples = new ArrayList<>();
    List<Chain> caseExamples = new ArrayList<>();
    Chain chain = new Chain();
    Lexicon all =
        Jackknife.run(
            lexicon,
            INERTIA,
            data.size(),
            (tally, s) -> observe(data.get(s), rules.get(s), tally),
            (others, s) -> {
              Classified tags = data.get(s);
              for (int i = 0; i < tags.size; i++) {
                int rule = rules.get(s)[i];
                if (rule >= 0
                    && !isCorrected(tags, i)
                    && others.get(FORM, key(tags, i)).total == 0) {
                  describeScript(tags, i, others, chain, rule / CASINGS);
                  scriptExamples.add(chain.copy());
                  describeCasing(tags, i, scripts[rule / CASINGS], others, chain, rule % CASINGS);
                  caseExamples.add(chain.copy());
                }
              }
            });
    ChainLabeller loss = ChainLabeller.independent();
    return new Lemmatizer(
        names,
        all,
        svm.fit(scriptModel, scripts.length, scriptExamples, loss, "lemmas"),
        svm.fit(caseModel, CASINGS, caseExamples, loss, "lemma case"),
        dictionary);
  }

  /** Whether a treebank gives a word the lemma of the one that its writer meant. */
  private static boolean isCorrected(Classified tags, int i) {
    String features = tags.sentence.get(Column.FEATS, i + 1);
    return features.contains("Typo=Yes")
        || Misc.get(tags.sentence.get(Column.MISC, i + 1), "CorrectForm") != null;
  }

  private void observe(Classified tags, int[] rules, Lexicon.Tally tally) {
    for (int i = 0; i < rules.length; i++) {
      if (rules[i] >= 0 && isCorrected(tags, i)) {
        // It teaches no rule, and is remembered only if the same spelling cannot be meant as it is.
        boolean open = OPEN_CLASSES.contains(tags.upos(i));
        if (!open || (!dictionary.isEmpty() && dictionary.kind(tags.word(i).folded) == 0)) {
          tally.add(FORM, key(tags, i), rules[i]);
        }
      } else if (rules[i] >= 0) {
        String lemma = tags.sentence.get(Column.LEMMA, i + 1);
        tally.add(FORM, key(tags, i), rules[i]);
        tally.add(FOLDED, tags.word(i).folded, rules[i]);
        tally.add(ENDING, ending(tags, i), rules[i] - rules[i] % CASINGS);
        if (!dictionary.isEmpty()) {
          tally.add(
              ENDING,
              Hashing.mix(tags.word(i).suffix(1), ~Hashing.of(tags.upos(i))),
              rules[i] - rules[i] % CASINGS);
        }
        int casing =
            lower(lemma).equals(lemma)
                ? LOWER
                : apply(EditScript.IDENTITY, CAPITAL, lemma).equals(lemma) ? CAPITAL : KEEP;
        tally.add(LEMMA, lemmaKey(lemma, tags.coarse(i)), casing);
      }
    }
  }

  void write(SectionWriter out) {
    names.write(out);
    lexicon.write(out);
    scriptModel.write(out);
    caseModel.write(out);
    dictionary.write(out);
  }

  static Lemmatizer read(SectionReader in) {
    Labels names = Labels.read(in, ends -> ends.length == 4);
    Lexicon lexicon = Lexicon.read(in, CASINGS * names.size());
    Lemmatizer lemmatizer =
        new Lemmatizer(
            names,
            lexicon,
            LinearModel.read(in),
            LinearModel.read(in),
            in.version() > 3 ? Dictionary.read(in) : Dictionary.EMPTY);
    in.require(
        names.id(EditScript.IDENTITY.name()) == 0
            && lemmatizer.scriptModel.labels() == names.size()
            && lemmatizer.caseModel.labels() == CASINGS,
        "the lemmatizer's weights do not match its rules");
    return lemmatizer;
  }
}
