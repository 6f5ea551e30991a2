package dev.graft.format.columns;

import static dev.graft.text.Printable.count;
import static dev.graft.text.Printable.quote;

import dev.graft.format.bytes.ByteSource;
import dev.graft.format.bytes.LineScanner;
import dev.graft.text.Column;
import dev.graft.text.ExtraColumn;
import dev.graft.text.Faults;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.RoleFiller;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a CoNLL-U Plus file declares. Its lines are rearranged into CoNLL-U's ten
 * columns followed by the others, which are kept. Universal Propositions 2.0 has its roles there.
 */
public final class ConlluPlus {
  static final String KEY = "global.columns";
  private static final List<String> STANDARD =
      List.of("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC");
  private static final String ROLESET = "UP:PRED";
  private static final String HEADS = "UP:ARGHEADS";
  private static final String SPANS = "UP:ARGSPANS";
  private static final List<String> ROLES = List.of(ROLESET, HEADS, SPANS);
  private static final String TITLE = "CoNLL-U Plus ";

  private final List<String> declared;
  private final List<String> others;
  private final int[] order;
  private final List<List<String>> interlines = new ArrayList<>();

  ConlluPlus(String declaration, LineScanner line) {
    declared = names(declaration);
    if (!declared.containsAll(STANDARD.subList(0, 2))) {
      throw line.error(
          "the columns must include ID and FORM; merge stand-off annotation with its treebank first");
    }
    if (declared.size() > Table.MAX_COLUMNS || Set.copyOf(declared).size() < declared.size()) {
      throw line.error("a column is named twice, or there are too many; correct the list");
    }
    others = declared.stream().filter(name -> !STANDARD.contains(name)).toList();
    order = Stream.concat(STANDARD.stream(), others.stream()).mapToInt(declared::indexOf).toArray();
  }

  static boolean isDeclaration(String comment) {
    return comment.contains(KEY) && comment.matches("(?sU)#\\s*global\\.columns\\s*=.*");
  }

  /** Whether a comment declares columns other than CoNLL-U's, which some treebanks spell out. */
  public static boolean isDeclaredBy(String comment) {
    return isDeclaration(comment) && !names(comment).equals(STANDARD);
  }

  private static List<String> names(String declaration) {
    String list = declaration.substring(declaration.indexOf('=') + 1);
    return Stream.of(list.split("\\h+", Table.MAX_COLUMNS + 3))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  List<String> others() {
    return others;
  }

  void startSentence() {
    interlines.clear();
  }

  /** Checks the table's pending row, and puts its cells in CoNLL-U's order. */
  void rearrange(Table table, LineScanner line) {
    if (table.pendingWidth() != declared.size()) {
      throw line.error(
          "found %s, expected the %d that '# %s' names; look for a stray or missing tab"
              .formatted(count(table.pendingWidth(), "column"), declared.size(), KEY));
    }
    if (table.emptyColumn() >= 0) {
      throw line.error(
          quote(declared.get(table.emptyColumn())) + " is empty; write _ for no value");
    }
    table.rearrange(order);
  }

  void keepInterline(Table table) {
    List<String> cells = new ArrayList<>();
    for (int column = STANDARD.size(); column < order.length; column++) {
      cells.add(table.pending(column));
    }
    interlines.add(cells);
  }

  List<ExtraColumn> extraColumns(Table table) {
    List<ExtraColumn> extras = new ArrayList<>();
    for (int i = 0; i < others.size(); i++) {
      List<String> cells = new ArrayList<>(List.of(table.column(STANDARD.size() + i)));
      for (List<String> interline : interlines) {
        cells.add(interline.get(i));
      }
      boolean roles = holdRoles(others) && ROLES.contains(others.get(i));
      extras.add(
          new ExtraColumn(
              TITLE + others.get(i), roles ? null : Column.FORM, cells.toArray(String[]::new)));
    }
    return extras;
  }

  static boolean holdRoles(List<String> others) {
    return others.contains(ROLESET) && others.contains(HEADS);
  }

  @Nullable List<Proposition> propositions(Table table, Faults faults) {
    if (!holdRoles(others)) {
      return null;
    }
    String[] rolesets = table.column(STANDARD.size() + others.indexOf(ROLESET));
    String[] heads = table.column(STANDARD.size() + others.indexOf(HEADS));
    List<Proposition> propositions = new ArrayList<>();
    long roles = 0;
    for (int row = 0; row < rolesets.length; row++) {
      roles += heads[row].chars().filter(c -> c == '|').count();
      if (roles > ByteSource.MAX_VALUES) {
        throw table.error(
            row, "the sentence has more than " + ByteSource.MAX_VALUES + " roles; split it");
      }
      boolean named = !rolesets[row].equals(Sentence.BLANK);
      if (named || !heads[row].equals(Sentence.BLANK)) {
        propositions.add(
            new Proposition(
                row + 1,
                named ? rolesets[row] : Proposition.UNKNOWN,
                arguments(heads[row], table, row, faults)));
      }
    }
    return propositions;
  }

  private static List<Argument> arguments(String cell, Table table, int row, Faults faults) {
    Map<Integer, StringJoiner> roles = new TreeMap<>();
    for (String entry : cell.equals(Sentence.BLANK) ? new String[0] : cell.split("\\|", -1)) {
      int colon = entry.lastIndexOf(':');
      int word = ColumnReader.number(entry, colon + 1, entry.length());
      if (colon < 1 || word < 1 || word > table.rows()) {
        faults.report(
            table.error(row, quote(entry) + " in " + HEADS + " must be a role, : and a word's id"));
      } else {
        // A word with two roles has them as in CoNLL-2009.
        roles.computeIfAbsent(word, id -> new StringJoiner("|")).add(entry.substring(0, colon));
      }
    }
    List<Argument> arguments = new ArrayList<>();
    roles.forEach((word, role) -> arguments.add(new Argument(word, role.toString())));
    return arguments;
  }

  static boolean owns(ExtraColumn extra) {
    return extra.name().startsWith(TITLE);
  }

  /** Whether a kept column has a value that the sentence does not have anyway. */
  static boolean saysMore(ExtraColumn extra) {
    return (extra.describes() != null || extra.name().equals(TITLE + SPANS))
        && Arrays.stream(extra.values()).anyMatch(cell -> !cell.equals(Sentence.BLANK));
  }

  /** The columns to write after the ten: the sentence's own, or from another format, the roles'. */
  static List<String> others(Sentence sentence) {
    List<String> own = sentence.origin().otherColumns();
    boolean plus = sentence.origin().format().equals(Dialect.CONLLUP.toString());
    return plus || !own.isEmpty() ? own : ROLES;
  }

  /** The first line of a file that holds this sentence. */
  public static String declaration(Sentence sentence) {
    StringJoiner line = new StringJoiner(" ", "# " + KEY + " = ", "");
    STANDARD.forEach(line::add);
    others(sentence).forEach(line::add);
    return line.toString();
  }

  /** The cells of one of {@link #others(Sentence)}, as an {@link ExtraColumn} holds them. */
  static String[] cells(Sentence sentence, String name) {
    String[] kept = Field.kept(sentence, TITLE + name);
    if (kept != null) {
      return kept;
    }
    String[] cells = new String[sentence.size()];
    Arrays.fill(cells, Sentence.BLANK);
    if (ROLES.contains(name)) {
      for (Proposition proposition : sentence.propositions()) {
        cells[proposition.predicate() - 1] =
            name.equals(ROLESET)
                ? proposition.roleset()
                : list(RoleFiller.of(sentence, proposition), name.equals(SPANS));
      }
    }
    return cells;
  }

  private static String list(List<RoleFiller> fillers, boolean spans) {
    StringJoiner list = new StringJoiner("|").setEmptyValue(Sentence.BLANK);
    for (RoleFiller filler : fillers) {
      String place =
          spans
              ? filler.span().first() + "-" + filler.span().last()
              : Field.number(filler.argument().word());
      for (String role : filler.argument().role().split("\\|", -1)) {
        list.add(role + ":" + place);
      }
    }
    return list.toString();
  }
}
