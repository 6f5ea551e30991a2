package dev.graft.bench.text;

import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.learn.Dictionary;
import dev.graft.parse.Constraints;
import dev.graft.parse.Parser;
import dev.graft.pipeline.EncoderHandle;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.srl.RoleLabeller;
import dev.graft.stage.Training;
import dev.graft.tag.Tagger;
import dev.graft.tag.TaggerLearner;
import dev.graft.text.Sentence;
import dev.graft.tokenize.Tokenizer;
import dev.graft.tokenize.TokenizerLearner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/**
 * The last step of building a bundled model: gives it a tokenizer and a lemmatizer that have learnt
 * from more than the treebank, takes its constraints from the treebank alone, since model-labelled
 * trees break some, and drops its smallest weights.
 *
 * <p>Its arguments are the folder of the corpora, that of the word lists, the model file, and the
 * least weights to keep for tags and for roles. It runs in the root of the checkout.
 */
public final class Refit {
  private static final String LICENCE =
      "The tokenizer also learnt from US court decisions whose sentences Savelka, Walker, Grabmair and Ashley marked (CC BY 4.0),"
          + " and from unlabelled CRAFT articles (CC BY 3.0). It and the lemmatizer hold hashes of SCOWL's words (Kevin Atkinson);"
          + " the lemmatizer also holds WordNet 3.0's lemmas and irregular forms (Princeton University).";

  private Refit() {}

  public static void main(String[] args) throws IOException {
    Path data = Path.of(args[0]);
    Path share = Path.of(args[1]);
    List<Sentence> web = Corpus.read(data.resolve("en-web/train.conllu.gz"));
    List<Sentence> decisions = Corpus.read(data.resolve("en-decisions/dev.jsonl.gz"));
    Training training = Training.DEFAULT;
    Tokenizer tokenizer =
        tokenizer(
            Lessons.paragraphs(Input.of(data.resolve("en-biomedical/raw.txt.gz"))),
            Dictionary.of(WordLists.spellings(share)),
            web,
            decisions,
            training);
    Dictionary lemmas = Dictionary.of(WordLists.lemmas(share));
    Path file = Path.of(args[2]);
    float tags = Float.parseFloat(args[3]);
    float roles = Float.parseFloat(args[4]);
    withSource(Model.load(file), web)
        .with(StageKind.TOKENIZE, tokenizer)
        .map(
            StageKind.TAG,
            old -> TaggerLearner.withLemmatizer(((Tagger) old).pruned(tags), lemmas, web, training))
        .map(StageKind.PARSE, old -> ((Parser) old).with(Constraints.of(web)))
        .map(StageKind.SRL, old -> ((RoleLabeller) old).pruned(roles))
        .after(
            Provenance.of("refit", EnumSet.of(StageKind.TOKENIZE, StageKind.TAG), training)
                .with("least weights", tags + " for tags, " + roles + " for roles")
                .withData("data", web)
                .withData("boundaries", decisions)
                .with("licence", LICENCE))
        .save(file);
  }

  /**
   * A gate admits what is likelier in the target than in the source. With legal text among the
   * source's words, it would turn away a user's contracts.
   */
  private static Model withSource(Model model, List<Sentence> treebank) {
    EncoderHandle encoder = model.encoder();
    Model bare =
        Model.empty(model.recipe(), encoder == null ? null : encoder.open())
            .withDomain(0, model, treebank);
    for (Provenance run : model.ancestry()) {
      bare = bare.after(run);
    }
    return bare;
  }

  static Tokenizer tokenizer(
      List<String> articles,
      Dictionary words,
      List<Sentence> web,
      List<Sentence> decisions,
      Training training) {
    Tokenizer prior = Tokenizer.untrained(words, WordLists.abbreviations());
    List<Sentence> all = new ArrayList<>(Lessons.runTogether(web));
    all.addAll(decisions);
    Tokenizer first = TokenizerLearner.learn(prior, all, List.of(), true, training);
    return TokenizerLearner.learn(prior, all, Lessons.runIn(first, articles), true, training);
  }
}
