package dev.graft.spark;

import dev.graft.text.Sentence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.UnaryOperator;

/** Annotates short pieces together, since the stages are fastest on full batches. */
final class Batcher<D extends Document> implements Iterator<Piece<D>> {
  /** Bounds the rows that are held, whose other columns may be large. */
  private static final int MAX_PIECES = 256;

  private final Iterator<Piece<D>> pieces;
  private final UnaryOperator<List<Sentence>> annotator;
  private final Queue<Piece<D>> done = new ArrayDeque<>();

  Batcher(Iterator<Piece<D>> pieces, UnaryOperator<List<Sentence>> annotator) {
    this.pieces = pieces;
    this.annotator = annotator;
  }

  @Override
  public boolean hasNext() {
    return !done.isEmpty() || pieces.hasNext();
  }

  @Override
  public Piece<D> next() {
    if (done.isEmpty()) {
      List<Piece<D>> batch = new ArrayList<>();
      for (long words = 0; words < Piece.WORDS && batch.size() < MAX_PIECES && pieces.hasNext(); ) {
        Piece<D> piece = pieces.next();
        batch.add(piece);
        words += piece.sentences().stream().mapToInt(Sentence::size).sum();
      }
      annotate(batch);
    }
    return done.remove();
  }

  private void annotate(List<Piece<D>> batch) {
    List<Sentence> annotated;
    try {
      annotated = annotator.apply(batch.stream().flatMap(p -> p.sentences().stream()).toList());
    } catch (RuntimeException e) {
      batch.forEach(piece -> done.add(oneByOne(piece)));
      return;
    }
    int from = 0;
    for (Piece<D> piece : batch) {
      int to = from + piece.sentences().size();
      done.add(new Piece<>(piece.document(), annotated.subList(from, to), piece.errors()));
      from = to;
    }
  }

  /** Finds the sentences that a stage refuses, and annotates the others. */
  private Piece<D> oneByOne(Piece<D> piece) {
    List<Sentence> annotated = new ArrayList<>();
    List<String> errors = new ArrayList<>(piece.errors());
    for (Sentence sentence : piece.sentences()) {
      try {
        annotated.addAll(annotator.apply(List.of(sentence)));
      } catch (RuntimeException e) {
        errors.addAll(Piece.failed(piece.document(), e).errors());
      }
    }
    return new Piece<>(piece.document(), annotated, errors);
  }
}
