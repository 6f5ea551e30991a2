package dev.graft.extract;

import dev.graft.text.DocumentInfo;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of the table of facts, and what goes into each. */
public final class Columns {
  /** What parts two arguments in one cell. */
  public static final String SEPARATOR = "; ";

  private static final List<String> OF_PREDICATE =
      List.of(
          "document",
          "sentence_id",
          "sentence",
          "predicate",
          "start",
          "end",
          "roleset",
          "meaning",
          "negated",
          "modal",
          "confidence");
  private static final List<String> OF_ROLES =
      List.of(
          "ARG0",
          "ARG1",
          "ARG2",
          "ARG3",
          "ARG4",
          "time",
          "place",
          "manner",
          Phrase.CONDITION,
          "purpose",
          "cause");
  private static final Map<String, String> MODIFIERS =
      Map.of(
          "ARGM-TMP",
          "time",
          "ARGM-LOC",
          "place",
          "ARGM-MNR",
          "manner",
          "ARGM-PRP",
          "purpose",
          "ARGM-PNC",
          "purpose",
          "ARGM-CAU",
          "cause");

  /** The key under which JSON Lines lists the arguments with their offsets. */
  private static final String ARGUMENTS = "arguments";

  private final Set<String> names = new LinkedHashSet<>(OF_PREDICATE);

  /** The standard columns, and one for each of these roles that is not PropBank's. */
  public Columns(Collection<String> roles) {
    names.addAll(OF_ROLES);
    roles.stream()
        .filter(Columns::isOwn)
        .map(role -> ownColumn(Roles.base(role)))
        .forEach(names::add);
  }

  /** Whether a role has a name that the user made up. */
  static boolean isOwn(String role) {
    return Roles.spelling(role) == null
        && Roles.isScored(role)
        && !role.equals(Proposition.UNKNOWN);
  }

  /** Whether a model's roles are the user's own in place of PropBank's, and not beside them. */
  static boolean areOwn(Collection<String> roles) {
    return roles.stream().anyMatch(Columns::isOwn) && roles.stream().noneMatch(Roles::isCore);
  }

  static boolean hasOwnRoles(Proposition proposition) {
    return proposition.arguments().stream().anyMatch(argument -> isOwn(argument.role()));
  }

  /** A role's column, or null if only JSON Lines shows it. */
  public static @Nullable String of(String role) {
    return OF_ROLES.contains(role) ? role : isOwn(role) ? ownColumn(role) : MODIFIERS.get(role);
  }

  private static String ownColumn(String role) {
    return OF_PREDICATE.contains(role) || role.equals(ARGUMENTS) ? "role_" + role : role;
  }

  /** The columns that every row has. */
  public List<String> names() {
    return List.copyOf(names);
  }

  /** A fact's cells under their columns' names; an empty one is null. */
  public Map<String, @Nullable Object> cells(Row fact) {
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    names.forEach(name -> cells.put(name, null));
    cells.put("document", fact.document().id());
    cells.put("sentence_id", fact.sentenceId());
    cells.put("sentence", fact.sentence());
    cells.put("predicate", fact.predicate());
    cells.put("start", fact.start());
    cells.put("end", fact.end());
    cells.put("roleset", fact.roleset());
    cells.put("meaning", fact.meaning());
    cells.put("negated", fact.negated());
    cells.put("modal", fact.modal().isEmpty() ? null : fact.modal());
    if (!Double.isNaN(fact.confidence())) {
      cells.put(
          "confidence", BigDecimal.valueOf(fact.confidence()).setScale(3, RoundingMode.FLOOR));
    }
    for (Phrase phrase : fact.arguments()) {
      String column = of(phrase.role());
      if (column != null) {
        cells.merge(column, phrase.text(), (first, second) -> first + SEPARATOR + second);
      }
    }
    if (fact.page() > 0) {
      cells.put(DocumentInfo.PAGE, fact.page());
    }
    fact.document()
        .metadata()
        .forEach(
            (key, value) ->
                cells.put(
                    cells.containsKey(key) || key.equals(ARGUMENTS) ? "meta_" + key : key, value));
    return cells;
  }

  /** The cells, and every argument with its offsets. */
  public Map<String, @Nullable Object> object(Row fact) {
    Map<String, @Nullable Object> object = cells(fact);
    object.put(ARGUMENTS, fact.arguments().stream().map(Columns::object).toList());
    return object;
  }

  private static Map<String, Object> object(Phrase phrase) {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put("role", phrase.role());
    object.put("text", phrase.text());
    object.put("start", phrase.start());
    object.put("end", phrase.end());
    if (phrase.sentence() != null) {
      object.put("sentence_id", phrase.sentence());
    }
    return object;
  }
}
