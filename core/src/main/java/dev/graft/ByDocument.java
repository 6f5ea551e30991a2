package dev.graft;

import dev.graft.format.DocumentIds;
import dev.graft.format.WholeText;
import dev.graft.text.DocumentInfo;
import dev.graft.text.Origin;
import dev.graft.text.Sentence;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Counts a job's sentences under their documents, which are announced some batches earlier. */
final class ByDocument {
  private final ObjIntConsumer<Document> sink;
  private final Queue<WholeText> announced = new ArrayDeque<>();
  private int sentences;
  private String file = "";
  private @Nullable WholeText open;

  ByDocument(ObjIntConsumer<Document> sink) {
    this.sink = sink;
  }

  void announce(WholeText document) {
    announced.add(document);
  }

  /** Records may share an id, so a sentence belongs to the very document that was announced. */
  @SuppressWarnings("ReferenceEquality")
  void add(Sentence sentence) {
    Origin origin = sentence.origin();
    boolean raw = open != null && open.document() == origin.document();
    if (!raw && announced.stream().anyMatch(each -> each.document() == origin.document())) {
      do {
        start(announced.remove());
      } while (Objects.requireNonNull(open).document() != origin.document());
    } else if (!raw
        && (sentences == 0 || DocumentInfo.startsAt(sentence) || !origin.file().equals(file))) {
      start(new WholeText(DocumentInfo.describedBy(sentence, DocumentIds.of(origin.file())), ""));
    }
    sentences++;
    file = origin.file();
  }

  private void start(@Nullable WholeText next) {
    if (open != null) {
      sink.accept(
          new Document(open.document().id(), open.text(), open.document().metadata()), sentences);
    }
    sentences = 0;
    open = next;
  }

  void finish() {
    do {
      start(announced.poll());
    } while (open != null);
  }
}
