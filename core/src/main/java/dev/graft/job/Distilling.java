package dev.graft.job;

import dev.graft.adapt.Variants;
import dev.graft.encode.Encoders;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Memory;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.PipelineTrainer;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Training;
import dev.graft.text.GivenSpans;
import dev.graft.text.Sentence;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Trains a fast model on a teacher's annotation of text, as {@code graft distill} does. */
public final class Distilling {
  /** The student is small, and gains little from more text than this. */
  public static final int DEFAULT_WORDS = 1_000_000;

  public static final int MOST_VARIANTS = 100;

  private final Model teacher;
  private final Set<StageKind> stages;
  private final Training training;

  /** One run on these stages, or on all the teacher's if none is named. */
  public Distilling(Model teacher, Set<StageKind> named, Training training) {
    this(teacher, named, Profile.FAST, training);
  }

  /** The same for a student of any profile. In the encoder profile it reads the default encoder. */
  public Distilling(Model teacher, Set<StageKind> named, Profile profile, Training training) {
    teacher.only(named);
    training.settings().check(StageKind.settings());
    this.teacher = teacher;
    this.training = training.with(Recipe.of(profile));
    stages = EnumSet.copyOf(named.isEmpty() ? teacher.stages() : named);
  }

  /**
   * The student. A fast one of a bundled model, adapted or not, starts from {@code en}, and so
   * needs little text.
   *
   * @param mostWords how much of the text to read
   * @param variants how many {@link Variants} of each sentence to add
   * @param gold annotation to learn from as well, and to prefer to the teacher's of the same text
   * @param fresh whether the student starts from nothing whatever the teacher
   */
  public Model run(Feed text, long mostWords, int variants, Dataset gold, boolean fresh) {
    if (variants < 0 || variants > MOST_VARIANTS) {
      throw new UsageException("the number of variants must be from 0 to " + MOST_VARIANTS);
    }
    Teacher teaching = new Teacher(teacher, stages, training);
    Teacher.Lessons lessons = teaching.teach(text::sentences, mostWords, words -> variants, gold);
    if (lessons.all().size() == gold.train().size()) {
      throw new GraftException("the text has no new sentences for the teacher to annotate");
    }
    Set<StageKind> taught = PipelineTrainer.choose(stages, stages, lessons.all());
    boolean english =
        !fresh
            && training.recipe().profile() == Profile.FAST
            && Bundled.EN.isPresent()
            && Stream.of(Bundled.values()).anyMatch(each -> each.isAncestorOf(teacher));
    boolean encodes = training.recipe().readsEncoder();
    Model start = Model.empty(training.recipe(), encodes ? Encoders.open(null) : null);
    if (english) {
      training.progress().note("the student starts from en; --fresh starts it from nothing");
      start = Bundled.EN.load().only(taught);
    }
    // Every profile has the same tokenizer, so a student could only copy it badly.
    if (taught.remove(StageKind.TOKENIZE)) {
      start = start.with(StageKind.TOKENIZE, teacher.stage(StageKind.TOKENIZE));
    }
    Method method = english ? Method.PRIOR : Method.TARGET_ONLY;
    Model student =
        PipelineTrainer.fit(
            start,
            method,
            new Dataset(encodes ? withSpans(lessons) : lessons.all(), List.of(), gold.dev()),
            taught,
            english
                ? lessons.paced(training, !gold.train().isEmpty() || teacher.ancestry().size() > 1)
                : training);
    student = teaching.constrained(student, gold.train());
    // A treebank for a new model is no set of corrections.
    Memory memory =
        english
            ? teacher.memory().plus(student, student.stages(), gold.train(), training.progress())
            : teacher.memory();
    return start
        .withDomain(
            0, student, Stream.concat(gold.train().stream(), lessons.text().stream()).toList())
        .with(memory)
        .plus(teacher.rules())
        .after(
            Provenance.of("distill", stages, training)
                .with("teacher", teacher.hash())
                .with("variants", Integer.toString(variants))
                .withData("text", lessons.text())
                .withData("gold", gold.train())
                .withData("dev", gold.dev()));
  }

  /** A teacher that has learnt the edges of spans teaches them, those that its trees imply too. */
  private static List<Sentence> withSpans(Teacher.Lessons lessons) {
    if (lessons.text().stream().noneMatch(GivenSpans::hasPredicted)) {
      return lessons.all();
    }
    Set<Sentence> taught = Set.copyOf(lessons.text());
    return lessons.all().stream()
        .map(each -> taught.contains(each) ? GivenSpans.accepted(each) : each)
        .toList();
  }
}
