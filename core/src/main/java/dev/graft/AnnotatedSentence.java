package dev.graft;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.DocumentInfo;
import dev.graft.text.NormalForm;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import dev.graft.text.Surface;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable sentence with whatever is known of its tags, tree and roles. */
public final class AnnotatedSentence {
  final Sentence sentence;

  /** Made on demand. Threads may race to do so, since the list and its words are immutable. */
  private @Nullable List<Word> words;

  private AnnotatedSentence(Sentence sentence) {
    this.sentence = sentence;
  }

  static List<AnnotatedSentence> of(List<Sentence> sentences) {
    return sentences.stream().map(AnnotatedSentence::new).toList();
  }

  /** Its {@code sent_id}, if it has one. */
  public @Nullable String id() {
    return comment("sent_id");
  }

  /** The id of its document, if that is known. */
  public @Nullable String document() {
    var document = sentence.origin().document();
    return document == null ? null : document.id();
  }

  /** Its document's metadata. */
  public Map<String, String> metadata() {
    var document = sentence.origin().document();
    return document == null ? Map.of() : document.metadata();
  }

  /** The page of a PDF on which it starts, or else 0. */
  public int page() {
    return DocumentInfo.page(sentence);
  }

  /** The value of the comment {@code # key = value}; "selected" says why it was selected. */
  public @Nullable String comment(String key) {
    return sentence.comment(key);
  }

  /** The sentence on one line. */
  public String text() {
    return sentence.text();
  }

  /** The words in their order; the one with id 1 comes first. */
  public List<Word> words() {
    List<Word> known = words;
    if (known == null) {
      Surface surface = new Surface(sentence);
      Confidence confidence = sentence.confidence();
      Word[] made = new Word[sentence.size()];
      for (int id = 1; id <= made.length; id++) {
        made[id - 1] =
            new Word(
                id,
                NormalForm.written(sentence.form(id), sentence.get(Column.MISC, id)),
                sentence.get(Column.LEMMA, id),
                sentence.get(Column.UPOS, id),
                sentence.get(Column.XPOS, id),
                sentence.get(Column.FEATS, id),
                Math.max(sentence.head(id), Sentence.NO_HEAD),
                sentence.get(Column.DEPREL, id),
                surface.start(id),
                surface.end(id),
                confidence == null ? Double.NaN : confidence.arcs()[id - 1]);
      }
      known = List.of(made);
      words = known;
    }
    return known;
  }

  /** Who did what to whom: one frame for each predicate, in their order. */
  public List<Frame> frames() {
    if (sentence.propositions().isEmpty()) {
      return List.of();
    }
    Surface surface = new Surface(sentence);
    return sentence.propositions().stream().map(p -> frame(p, surface)).toList();
  }

  private Frame frame(Proposition proposition, Surface surface) {
    List<Word> all = words();
    List<Span> spans = Span.of(sentence, proposition);
    List<Frame.Argument> arguments = new ArrayList<>();
    for (int i = 0; i < spans.size(); i++) {
      Proposition.Argument argument = proposition.arguments().get(i);
      Span span = spans.get(i);
      if (Roles.isScored(argument.role())) {
        arguments.add(
            new Frame.Argument(
                argument.role(),
                argument.meaning() != null
                    ? argument.meaning()
                    : Roles.modifierMeaning(argument.role()),
                all.get(argument.word() - 1),
                all.get(span.first() - 1),
                all.get(span.last() - 1),
                surface.text(span.first(), span.last()),
                argument.confidence()));
      }
    }
    Word predicate = all.get(proposition.predicate() - 1);
    return new Frame(predicate, proposition.roleset(), proposition.meaning(), arguments);
  }

  /** The sentence as CoNLL-U. */
  @Override
  public String toString() {
    return Corpus.toString(List.of(sentence), Format.CONLLU);
  }
}
