package dev.graft.format.columns;

import static dev.graft.text.Printable.count;
import static dev.graft.text.Printable.quote;

import dev.graft.text.Column;
import dev.graft.text.EmptyNode;
import dev.graft.text.ExtraColumn;
import dev.graft.text.Faults;
import dev.graft.text.Marks;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a sentence of a {@link Table}, as its {@link Layout} says. */
final class TableDecoder {
  private final Dialect dialect;
  private final Layout layout;
  private final Table table;
  private final Faults faults;

  TableDecoder(Dialect dialect, Table table, Faults faults) {
    this.faults = faults;
    this.dialect = dialect;
    this.table = table;
    layout = dialect.layout;
  }

  Sentence decode(
      List<String> comments,
      List<MultiwordToken> ranges,
      List<EmptyNode> emptyNodes,
      @Nullable ConlluPlus plus) {
    if (layout != Layout.UP1) {
      MarkInCell.read(table, layout, comments);
    }
    // The propositions come first, since setting them drops the marks of earlier ones.
    Sentence.Builder builder = Sentence.of();
    if (checkWidths()) {
      builder.propositions(plus == null ? propositions() : plus.propositions(table, faults));
    }
    List<ExtraColumn> extras = readFields(builder);
    if (plus != null) {
      extras.addAll(plus.extraColumns(table));
    }
    Sentence sentence =
        builder
            .extraColumns(extras)
            .comments(comments)
            .multiwordTokens(layout == Layout.CONLL08 ? splitTokens() : ranges)
            .emptyNodes(emptyNodes)
            .origin(table.origin(dialect, plus == null ? List.of() : plus.others()))
            .build();
    if (!sentence.hasRoles()) {
      return layout == Layout.CONLLU ? RolesInMisc.read(sentence, faults) : sentence;
    }
    boolean unannotated =
        sentence.propositions().isEmpty()
            && Marks.UNANNOTATED.equals(sentence.comment(Marks.PROPBANK));
    return unannotated ? builder.propositions(null).build() : sentence;
  }

  /** Sets the sentence's columns, and returns those that are only kept. */
  private List<ExtraColumn> readFields(Sentence.Builder builder) {
    List<Field> fields = layout.fields();
    List<ExtraColumn> extras = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      // Of two fields for one column, the one that is read last wins unless it is blank.
      int column = dialect == Dialect.CONLL09_PREDICTED ? i + 1 : fields.size() - i;
      Field field = fields.get(column - 1);
      if (field.kept()) {
        extras.add(field.keep(layout.key(field), table.column(column)));
      }
      if (field.isRead() && (field.column() == Column.FORM || !table.isBlank(column))) {
        if (field.kind() == Field.Kind.HEAD) {
          builder.heads(heads(column));
        } else {
          builder.column(field.column(), table.column(column));
        }
      }
    }
    return extras;
  }

  private int[] heads(int column) {
    int[] heads = new int[table.rows()];
    for (int row = 0; row < heads.length; row++) {
      String cell = table.get(row, column);
      boolean negative = cell.charAt(0) == '-';
      int number = ColumnReader.number(cell, negative ? 1 : 0, cell.length());
      if (number >= 0) {
        heads[row] = negative || number == Integer.MAX_VALUE ? Sentence.BAD_HEAD : number;
      } else if (cell.equals(Sentence.BLANK)) {
        heads[row] = Sentence.NO_HEAD;
      } else {
        heads[row] = Sentence.NO_HEAD;
        report(
            row,
            "%s must be a whole number or _, not %s; correct it, or if the file is not %s, name its format with --from"
                .formatted(layout.columnName(column), quote(cell), layout.title()));
      }
    }
    return heads;
  }

  /** CoNLL-2008 splits "self-esteem" over three lines, and leaves FORM blank after the first. */
  private List<MultiwordToken> splitTokens() {
    int form = 1;
    int splitForm = 5;
    List<MultiwordToken> tokens = new ArrayList<>();
    int row = 0;
    while (row < table.rows()) {
      int end = row + 1;
      int unspelt = table.get(row, form).length() - table.get(row, splitForm).length();
      // Once the parts spell the token, a line that is blank twice is the word "_".
      while (end < table.rows()
          && table.get(end, form).equals(Sentence.BLANK)
          && (unspelt > 0 || !table.get(end, splitForm).equals(Sentence.BLANK))) {
        unspelt -= table.get(end++, splitForm).length();
      }
      if (end > row + 1) {
        tokens.add(new MultiwordToken(row + 1, end, table.get(row, form), Sentence.BLANK));
      }
      row = end;
    }
    return tokens;
  }

  private void report(int row, String cause) {
    faults.report(table.error(row, cause));
  }

  /** Reports the lines that are not as wide as most of the others; true if all are. */
  private boolean checkWidths() {
    // Boyer and Moore's majority vote; a tie goes to the earlier lines.
    int usual = 0;
    int votes = 0;
    for (int row = 0; row < table.rows(); row++) {
      if (table.width(row) > 0) {
        usual = votes == 0 ? table.width(row) : usual;
        votes += table.width(row) == usual ? 1 : -1;
      }
    }
    boolean even = true;
    int predicates = -1;
    for (int row = 0; row < table.rows(); row++) {
      int width = table.width(row);
      even &= width == usual;
      // A row without cells stands for a line that has been reported.
      if (width != usual && width > 0) {
        predicates = predicates < 0 ? predicates(false).size() : predicates;
        String cause = "found " + count(width, "column") + ", expected " + usual;
        report(
            row,
            usual > layout.rolesetColumn() + 1
                ? cause + ": " + mismatch(row, predicates)
                : cause + " as on the sentence's other lines; look for a stray or missing tab");
      }
    }
    return even;
  }

  private int roleColumns(int row) {
    return Math.max(0, table.width(row) - layout.rolesetColumn() - 1);
  }

  private String mismatch(int row, int predicates) {
    return "the line has "
        + count(roleColumns(row), "role column")
        + ", but the sentence has "
        + count(predicates, "predicate")
        + "; give each predicate a roleset and one column";
  }

  /** The rows that have a roleset, and perhaps those that are only marked with Y. */
  private List<Integer> predicates(boolean alsoMarked) {
    int rolesets = layout.rolesetColumn();
    List<Integer> rows = new ArrayList<>();
    for (int row = 0; row < table.rows(); row++) {
      if (!isBlank(table.get(row, rolesets)) || (alsoMarked && isMarked(row))) {
        rows.add(row);
      }
    }
    return rows;
  }

  private boolean isMarked(int row) {
    String mark = table.get(row, layout.rolesetColumn() - 1);
    if (!mark.equals("Y") && !isBlank(mark)) {
      report(row, "column " + layout.rolesetColumn() + " must be Y or _, not " + quote(mark));
    }
    return mark.equals("Y");
  }

  /** CoNLL-2009's Chinese data has dashes for blanks. */
  private boolean isBlank(String cell) {
    return cell.equals(Sentence.BLANK) || (layout == Layout.CONLL09 && cell.equals("-"));
  }

  private @Nullable List<Proposition> propositions() {
    if (table.width(0) <= layout.fields().size() + 1) {
      return null;
    }
    List<Integer> predicates = predicates(layout.marksPredicates());
    // A predicate that is only marked, as in a test file, need not have a column.
    boolean allHaveColumns = roleColumns(0) == predicates.size();
    if (!allHaveColumns && roleColumns(0) != predicates(false).size()) {
      report(0, mismatch(0, predicates.size()));
      return null;
    }
    List<Proposition> propositions = new ArrayList<>(predicates.size());
    int column = layout.rolesetColumn();
    for (int row : predicates) {
      String roleset = table.get(row, layout.rolesetColumn());
      boolean named = !isBlank(roleset);
      List<Argument> arguments = named || allHaveColumns ? arguments(++column) : List.of();
      propositions.add(new Proposition(row + 1, named ? roleset : Proposition.UNKNOWN, arguments));
    }
    return propositions;
  }

  private List<Argument> arguments(int column) {
    List<Argument> arguments = new ArrayList<>();
    for (int row = 0; row < table.rows(); row++) {
      String role = table.get(row, column);
      if (!isBlank(role)) {
        arguments.add(new Argument(row + 1, role));
      }
    }
    return arguments;
  }
}
