package dev.graft.active;

import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Second opinions on a model's predictions. Without other models, the model itself gives them from
 * fewer columns, which it can since training hides columns at random.
 */
final class Committee {
  private static final List<List<Column>> VIEWS =
      List.of(
          List.of(Column.LEMMA, Column.XPOS, Column.FEATS),
          List.of(Column.UPOS, Column.FEATS),
          List.of(Column.UPOS, Column.XPOS));

  private static final Request REQUEST = new Request(false, true, false);

  private record Member(Pipeline pipeline, List<Column> hidden) {}

  private final List<Member> members = new ArrayList<>();

  /** Gives the sentences the vectors that all members read, if they are one model. */
  private final UnaryOperator<List<Sentence>> encoder;

  Committee(Model model, List<Model> others, Set<StageKind> stages) {
    Set<StageKind> voting = EnumSet.of(StageKind.PARSE, StageKind.SRL);
    voting.retainAll(stages);
    encoder = sentences -> others.isEmpty() ? model.encode(sentences, 1) : sentences;
    for (Model other : others) {
      Set<StageKind> own = EnumSet.copyOf(voting);
      if (stages.contains(StageKind.TAG) && other.stages().contains(StageKind.TAG)) {
        own.add(StageKind.TAG);
      }
      members.add(new Member(new Pipeline(other, own, REQUEST, 1), List.of()));
    }
    if (others.isEmpty()) {
      Pipeline same = new Pipeline(model, voting, REQUEST, 1);
      VIEWS.forEach(hidden -> members.add(new Member(same, hidden)));
    }
  }

  /** For each sentence, every member's analysis. */
  List<List<Sentence>> opinions(List<Sentence> predicted) {
    List<Sentence> encoded = encoder.apply(predicted);
    List<List<Sentence>> byMember = new ArrayList<>();
    for (Member member : members) {
      List<Sentence> views = new ArrayList<>();
      for (Sentence sentence : encoded) {
        Sentence.Builder view = sentence.toBuilder();
        member.hidden.forEach(view::clear);
        views.add(view.build());
      }
      byMember.add(member.pipeline.annotateBatch(views));
    }
    return IntStream.range(0, predicted.size())
        .mapToObj(i -> byMember.stream().map(all -> all.get(i)).toList())
        .toList();
  }

  /** A question whose doubt is the share of the opinions that differ from the prediction. */
  static Question vote(Question question, Sentence predicted, List<Sentence> opinions) {
    String answer = question.answer(predicted);
    long against =
        opinions.stream().filter(other -> !question.answer(other).equals(answer)).count();
    return new Question(question.predicate(), question.word(), against / (float) opinions.size());
  }
}
