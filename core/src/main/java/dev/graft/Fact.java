package dev.graft;

import dev.graft.extract.Columns;
import dev.graft.extract.Row;
import dev.graft.text.DocumentInfo;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code graft extract}: who does what to whom. Offsets count code points.
 *
 * @param metadata the document's, and for a PDF the sentence's "page"
 * @param predicate the word as it stands, from {@code start} to {@code end}
 * @param modal such as "shall" or "may"; empty if there is none
 * @param confidence the probability that the parties and the polarity are right; NaN if the input
 *     was annotated without probabilities
 */
public record Fact(
    String document,
    Map<String, String> metadata,
    @Nullable String sentenceId,
    String sentence,
    String predicate,
    long start,
    long end,
    String roleset,
    @Nullable String meaning,
    boolean negated,
    String modal,
    double confidence,
    List<Argument> arguments) {
  public Fact {
    arguments = List.copyOf(arguments);
  }

  /**
   * An argument as a person would write it.
   *
   * @param role such as "ARG0", "ARGM-TMP" or "condition"
   * @param sentenceId that of a list's lead-in if the argument stands there, and otherwise null
   */
  public record Argument(
      String role, String text, long start, long end, @Nullable String sentenceId) {}

  /** The text of a role, or of a column such as "time"; empty if the fact has none. */
  public String get(String role) {
    return arguments.stream()
        .filter(argument -> argument.role.equals(role) || role.equals(Columns.of(argument.role)))
        .map(Argument::text)
        .collect(Collectors.joining(Columns.SEPARATOR));
  }

  static Fact of(Row row) {
    return new Fact(
        row.document().id(),
        metadata(row),
        row.sentenceId(),
        row.sentence(),
        row.predicate(),
        row.start(),
        row.end(),
        row.roleset(),
        row.meaning(),
        row.negated(),
        row.modal(),
        row.confidence(),
        row.arguments().stream()
            .map(p -> new Argument(p.role(), p.text(), p.start(), p.end(), p.sentence()))
            .toList());
  }

  private static Map<String, String> metadata(Row row) {
    if (row.page() == 0) {
      return row.document().metadata();
    }
    Map<String, String> metadata = new LinkedHashMap<>(row.document().metadata());
    metadata.put(DocumentInfo.PAGE, Integer.toString(row.page()));
    return Collections.unmodifiableMap(metadata);
  }
}
