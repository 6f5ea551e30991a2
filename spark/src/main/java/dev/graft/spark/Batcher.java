package dev.graft.spark;

import dev.graft.job.Annotating;
import dev.graft.text.Sentence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;

/** Annotates short pieces together, since the stages are fastest on full batches. */
final class Batcher<D extends Document> implements Iterator<Piece<D>> {
  /** Bounds the rows that are held, whose other columns may be large. */
  private static final int MAX_PIECES = 256;

  private final Iterator<Piece<D>> pieces;
  private final Annotating job;
  private final Queue<Piece<D>> done = new ArrayDeque<>();

  Batcher(Iterator<Piece<D>> pieces, Annotating job) {
    this.pieces = pieces;
    this.job = job;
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
      annotated = job.annotate(batch.stream().flatMap(p -> p.sentences().stream()).toList(), null);
    } catch (RuntimeException e) {
      if (batch.size() > 1) {
        batch.forEach(piece -> annotate(List.of(piece)));
      } else {
        done.add(Piece.failed(batch.get(0).document(), e, extent(batch.get(0))));
      }
      return;
    }
    int from = 0;
    for (Piece<D> piece : batch) {
      int to = from + piece.sentences().size();
      done.add(new Piece<>(piece.document(), annotated.subList(from, to), piece.error()));
      from = to;
    }
  }

  /** A file's other pieces are annotated all the same, so the report says what is missing. */
  private static String extent(Piece<?> piece) {
    List<Sentence> lost = piece.sentences();
    return piece.document() instanceof Document.Cell || lost.isEmpty()
        ? ""
        : "; left out: %d sentences from line %d"
            .formatted(lost.size(), lost.get(0).origin().line());
  }
}
