package dev.graft.parse.desr;

import dev.graft.learn.Hashing;
import dev.graft.learn.linear.FeatureBuffer;
import dev.graft.parse.transition.Configuration;
import dev.graft.parse.transition.Move;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.Arrays;

/**
 * What a {@link LinearClassifier} sees of the configurations of one parse, which it must be shown
 * in order. A feature's template is its place in the list. Part of the model format.
 */
final class LinearFeatures {
  /** The SVM pairs this many of a move's first features, and of a label's, with all the others. */
  static final int MOVE_CORE = 8;

  static final int LABEL_CORE = 4;

  private static final int FIRST_LABEL_TEMPLATE = 1000;
  private static final int PUNCTUATION = 4;
  private static final int MAX_VERBS = 3;

  private final Version version;
  private final boolean guided;

  // By a word's id plus 1, which leaves room for no word and for the root.
  private final long[] forms;
  private final long[] lemmas;
  private final long[] tags;
  private final long[] fineTags;
  private final long[] feats;
  private final int[] verbsUpTo;
  private final int[] nextVerbs;
  private final int[] kinds;
  private final int[] childKinds;
  private final int[] guideHeads;
  private final long[] guideLabels;
  private final int[] lastGuideChildren;

  private FeatureBuffer out = new FeatureBuffer();
  private int template;

  /**
   * @param guided whether the sentence's HEAD and DEPREL are another parser's hints; if not, they
   *     are never read
   */
  LinearFeatures(Sentence sentence, Version version, Tags tagSet, Terms terms, boolean guided) {
    this.version = version;
    this.guided = guided;
    int slots = sentence.size() + 2;
    forms = new long[slots];
    lemmas = new long[slots];
    tags = new long[slots];
    fineTags = new long[slots];
    feats = new long[slots];
    verbsUpTo = new int[slots];
    nextVerbs = new int[slots];
    kinds = new int[slots];
    childKinds = new int[slots];
    guideHeads = new int[slots];
    guideLabels = new long[slots];
    lastGuideChildren = new int[slots];
    forms[1] = lemmas[1] = tags[1] = fineTags[1] = 1;
    Arrays.fill(guideHeads, Configuration.NONE);
    for (int id = 1; id <= sentence.size(); id++) {
      readWord(sentence, id, tagSet.of(sentence, id));
      kinds[id + 1] =
          (version.entities() ? terms.kinds(sentence, id) : 0)
              | (version.punctuation() && isPunctuation(sentence.form(id)) ? PUNCTUATION : 0);
      if (guided) {
        guideHeads[id + 1] = sentence.head(id);
        guideLabels[id + 1] = Hashing.of(sentence.get(Column.DEPREL, id));
        lastGuideChildren[sentence.head(id) + 1] = id;
      }
    }
    for (int id = sentence.size(), verb = Configuration.NONE; id > 0; id--) {
      nextVerbs[id + 1] = verb;
      verb = verbsUpTo[id + 1] > verbsUpTo[id] ? id : verb;
    }
  }

  /** The nearest thing stands in for a missing value: the form, or the coarse tag. */
  private void readWord(Sentence sentence, int id, String tag) {
    String form = sentence.form(id);
    String lemma = sentence.has(Column.LEMMA, id) ? sentence.get(Column.LEMMA, id) : form;
    forms[id + 1] = Hashing.folded(form, 0, form.length());
    lemmas[id + 1] = Hashing.folded(lemma, 0, lemma.length());
    tags[id + 1] = Hashing.of(tag);
    fineTags[id + 1] =
        sentence.has(Column.XPOS, id) ? Hashing.of(sentence.get(Column.XPOS, id)) : tags[id + 1];
    feats[id + 1] = Hashing.of(sentence.get(Column.FEATS, id));
    // UD's tag for verbs starts with a V, and so do those of most other tag sets.
    verbsUpTo[id + 1] = verbsUpTo[id] + (tag.startsWith("V") || tag.startsWith("v") ? 1 : 0);
  }

  private static boolean isPunctuation(String form) {
    return form.codePoints().noneMatch(Character::isLetterOrDigit);
  }

  /** Replaces the content of {@code features} by those that choose a move. */
  void move(Configuration state, FeatureBuffer features) {
    noteChildren(state);
    start(features, 0);
    int s0 = state.stack(0);
    int s1 = state.stack(1);
    int s2 = state.stack(2);
    int b0 = state.buffer(0);
    int b1 = state.buffer(1);
    add(Hashing.mix(tag(s0), tag(s1)));
    add(tag(s0));
    add(tag(s1));
    add(tag(b0));
    add(lemma(s0));
    add(lemma(s1));
    add(guided ? hint(state, s0, s1) : Hashing.mix(tag(s0), tag(b0)));
    add(Hashing.mix(lemma(state.child(s1, 2)), state.label(state.child(s1, 2))));
    if (guided) {
      add(Hashing.mix(guideLabels[s0 + 1], guideLabels[s1 + 1]));
    }
    add(lemma(b0));
    add(tag(s2));
    add(tag(b1));
    add(lemma(state.child(s0, 0)));
    add(outerLabels(state, s0));
    add(outerLabels(state, s1));
    add(lemma(state.child(s1, 0)));
    add(distance(s1, s0));
    for (int word : new int[] {s0, s1, b0}) {
      add(fineTags[word + 1]);
      add(feats[word + 1]);
      add(forms[word + 1]);
    }
    for (int word : new int[] {s0, s1}) {
      add(Hashing.mix(state.label(state.child(word, 0)), state.label(state.child(word, 1))));
      add(Hashing.mix(state.label(state.child(word, 2)), state.label(state.child(word, 3))));
      add(lemma(state.child(word, 2)));
      addChildKinds(word);
    }
    add(lemma(s2));
    add(lemma(b1));
    add(outerLabels(state, s2));
    add(tag(state.stack(3)));
    add(tag(state.buffer(2)));
    add(tag(state.buffer(3)));
    add(tag(s0 - 1));
    add(tag(s1 + 1));
    add(Hashing.mix(Hashing.mix(tag(s0), tag(s1)), tag(b0)));
    int verb = nextVerbs[s0 + 1];
    add(lemma(verb));
    add(verb == Configuration.NONE ? -1 : distance(s0, verb));
    add(Hashing.mix(Hashing.mix(tag(b0), tag(b1)), tag(state.buffer(2))));
    add(Hashing.mix(lemma(b0), lemma(b1)));
    addVerbs(state);
    if (guided) {
      addGuide(state, s0);
      addGuide(state, s1);
      add(place(state, guideHeads[b0 + 1]));
      add(guideLabels[b0 + 1]);
      add(place(state, guideHeads[s2 + 1]));
    }
  }

  /** The same for an arc's label, after {@link #move} has seen the configuration. */
  void label(Configuration state, Move arc, FeatureBuffer features) {
    start(features, FIRST_LABEL_TEMPLATE);
    int head = state.head(arc);
    int word = state.dependent(arc);
    int side = arc.left ? 0 : 2;
    add(Hashing.mix(Hashing.mix(tag(word), tag(head)), side));
    add(Hashing.mix(tag(word), side));
    add(lemma(word));
    add(lemma(head));
    add(outerLabels(state, word));
    add(guided ? Hashing.mix(guideLabels[word + 1], guideHeads[word + 1] == head ? 1 : 0) : side);
    add(tag(head));
    add(outerLabels(state, head));
    for (int end : new int[] {word, head}) {
      add(fineTags[end + 1]);
      add(feats[end + 1]);
      add(forms[end + 1]);
      for (int child = 0; child < Configuration.CHILDREN; child += 2) {
        add(lemma(state.child(end, child)));
        add(state.label(state.child(end, child + 1)));
      }
      addChildKinds(end);
    }
    add(distance(head, word));
    add(tag(state.buffer(0)));
    add(tag(state.stack(arc.depth + 1)));
    addVerbs(state);
    if (guided) {
      add(guideLabels[head + 1]);
    }
  }

  /** A configuration keeps only its words' last children, so their kinds are gathered here. */
  private void noteChildren(Configuration state) {
    for (int depth = 0; depth < 3; depth++) {
      int word = state.stack(depth);
      childKinds[word + 1] |= kinds[state.child(word, 0) + 1] | kinds[state.child(word, 2) + 1];
    }
  }

  private void addVerbs(Configuration state) {
    if (version.verbs()) {
      add(Math.min(MAX_VERBS, verbsUpTo[state.stack(0)]));
    }
  }

  private void addChildKinds(int word) {
    if (version.punctuation() || version.entities()) {
      add(childKinds[word + 1]);
    }
  }

  /** What the guide has to say of a word: its relation, its head, and that head's relation. */
  private void addGuide(Configuration state, int word) {
    int head = guideHeads[word + 1];
    add(guideLabels[word + 1]);
    add(Hashing.mix(place(state, head), tag(head)));
    add(guideLabels[head + 1]);
    add(lemma(head));
    add(lemma(lastGuideChildren[word + 1]));
  }

  /** Whether the guide joins the top two words, and gives the focus children yet to come. */
  private int hint(Configuration state, int s0, int s1) {
    int arc = guideHeads[s0 + 1] == s1 ? 1 : guideHeads[s1 + 1] == s0 ? 2 : 0;
    int next = state.buffer(0);
    return 2 * arc + (next != Configuration.NONE && lastGuideChildren[s0 + 1] >= next ? 1 : 0);
  }

  /** Where a word is: near the top of the stack, next, the root, or further right or left. */
  private static int place(Configuration state, int word) {
    if (word <= 0) {
      return word;
    }
    for (int depth = 0; depth < 3; depth++) {
      if (word == state.stack(depth)) {
        return 1 + depth;
      }
    }
    int next = state.buffer(0);
    return word == next ? 4 : next != Configuration.NONE && word > next ? 5 : 6;
  }

  private static long outerLabels(Configuration state, int word) {
    return Hashing.mix(state.label(state.child(word, 0)), state.label(state.child(word, 2)));
  }

  /** 1, 2, then 3 to 4, 5 to 8 and so on. */
  private static int distance(int first, int second) {
    return Integer.numberOfLeadingZeros(Math.min(32, Math.abs(second - first)) - 1);
  }

  private long tag(int word) {
    return tags[word + 1];
  }

  private long lemma(int word) {
    return lemmas[word + 1];
  }

  private void start(FeatureBuffer features, int firstTemplate) {
    out = features;
    out.clear();
    template = firstTemplate;
  }

  private void add(long value) {
    out.add(template++, value);
  }
}
