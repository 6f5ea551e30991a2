package dev.graft.format.columns;

import dev.graft.format.bytes.Renderer;
import dev.graft.format.bytes.Utf8Buffer;
import dev.graft.text.Marks;
import dev.graft.text.Origin;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes the tab-separated formats. */
public final class ColumnRenderer implements Renderer {
  private final Dialect dialect;
  private final Layout layout;

  public ColumnRenderer(Dialect dialect) {
    this.dialect = dialect;
    layout = dialect.layout;
  }

  @Override
  public void render(Sentence original, Utf8Buffer out) {
    Sentence sentence = prepare(original);
    if (keepsComments(layout, sentence)) {
      renderComments(sentence, out);
    }
    String[][] columns = columns(sentence);
    if (!layout.isUniversal()) {
      MarkInCell.write(original, layout, columns);
    }
    renderLines(sentence, columns, out);
  }

  private static void renderComments(Sentence sentence, Utf8Buffer out) {
    for (String comment : sentence.comments()) {
      out.addLine(comment);
    }
  }

  private String[][] columns(Sentence sentence) {
    List<String[]> columns = new ArrayList<>();
    columns.add(Field.ids(sentence.size()));
    for (Field field : layout.fields()) {
      String[] kept = field.kept() ? Field.kept(sentence, layout.key(field)) : null;
      columns.add(kept != null ? kept : field.derive(sentence));
    }
    if (dialect == Dialect.CONLLUP) {
      ConlluPlus.others(sentence).forEach(name -> columns.add(ConlluPlus.cells(sentence, name)));
    } else if (layout == Layout.CONLLU ? sentence.hasRoles() : layout.hasRoles()) {
      // The other layouts' scorers need the roleset column even where it is blank.
      addRoleColumns(sentence, columns);
    }
    return columns.toArray(new String[0][]);
  }

  /** The shared tasks' scorers know no comments, so only a file's own are written back to it. */
  static boolean keepsComments(Layout layout, Sentence sentence) {
    return layout.isUniversal() || layout.isSourceOf(sentence);
  }

  /** Moves what has no column of its own into comments and MISC. */
  private Sentence prepare(Sentence original) {
    Sentence sentence = original.comment("text") == null ? guardWords(original) : original;
    if (layout != Layout.CONLLU) {
      return dialect == Dialect.UP1
          ? sayIfUnannotated(sentence)
          : sentence.toBuilder().dropComment(Marks.UNCHECKED).build();
    }
    if (dialect == Dialect.CONLLU_STRICT
        || (dialect == Dialect.CONLLU && isFromSharedTask(sentence))) {
      sentence = withIdAndText(sentence);
    }
    sentence = ConfidenceMarks.write(sentence);
    if (dialect == Dialect.CONLLUP) {
      sentence = sentence.toBuilder().dropComment(ConlluPlus.KEY).build();
      if (ConlluPlus.holdRoles(ConlluPlus.others(sentence))) {
        return sayIfUnannotated(sentence);
      }
    }
    return dialect == Dialect.CONLLU_ROLES ? sentence : RolesInMisc.write(sentence);
  }

  /** Where every sentence has role columns, blank ones would mean that there is no predicate. */
  private static Sentence sayIfUnannotated(Sentence sentence) {
    return sentence.hasRoles() || Marks.UNANNOTATED.equals(sentence.comment(Marks.PROPBANK))
        ? sentence
        : sentence.toBuilder().comment(Marks.PROPBANK, Marks.UNANNOTATED).build();
  }

  private static boolean isFromSharedTask(Sentence sentence) {
    return Layout.CONLLX.isSourceOf(sentence)
        || Layout.CONLL08.isSourceOf(sentence)
        || Layout.CONLL09.isSourceOf(sentence);
  }

  /** Without the text, the reader could take some words for a spreadsheet's work. */
  private static Sentence guardWords(Sentence sentence) {
    boolean sameFormat = Layout.CONLLU.isSourceOf(sentence);
    for (int id = 1; !sameFormat && id <= sentence.size(); id++) {
      if (Spreadsheet.isQuoted(sentence.form(id)) || Spreadsheet.isError(sentence.form(id))) {
        return sentence.toBuilder().comment("text", sentence.text()).build();
      }
    }
    return sentence;
  }

  /** UD's validator wants both comments. */
  private static Sentence withIdAndText(Sentence sentence) {
    Sentence.Builder builder = sentence.toBuilder();
    if (sentence.comment("sent_id") == null) {
      Origin origin = sentence.origin();
      String file = origin.file().replaceAll(".*[/\\\\]", "").replaceAll("\\s", "_");
      String offset = sentence.hasOffsets() ? "-" + sentence.start(1) : "";
      builder.comment("sent_id", file + "-" + origin.line() + offset);
    }
    if (sentence.comment("text") == null) {
      builder.comment("text", sentence.text());
    }
    return builder.build();
  }

  private void addRoleColumns(Sentence sentence, List<String[]> columns) {
    String[] marks = blanks(sentence);
    String[] rolesets = blanks(sentence);
    if (layout.marksPredicates()) {
      columns.add(marks);
    }
    columns.add(rolesets);
    for (Proposition proposition : sentence.propositions()) {
      marks[proposition.predicate() - 1] = "Y";
      boolean onlyMarked =
          layout.marksPredicates()
              && proposition.roleset().equals(Proposition.UNKNOWN)
              && proposition.arguments().isEmpty();
      if (!onlyMarked) {
        rolesets[proposition.predicate() - 1] = proposition.roleset();
        String[] roles = blanks(sentence);
        for (Argument argument : proposition.arguments()) {
          roles[argument.word() - 1] = cell(argument.role(), sentence);
        }
        columns.add(roles);
      }
    }
  }

  /** The shared tasks' scorers would count V as an argument, and ARG0 as another role than A0. */
  private String cell(String role, Sentence sentence) {
    if (layout.isUniversal()) {
      return role;
    }
    if (!Roles.isScored(role)) {
      return Sentence.BLANK;
    }
    return layout.isSourceOf(sentence) ? role : Roles.respell(role, Roles.Spelling.SHORT);
  }

  static String[] blanks(Sentence sentence) {
    String[] cells = new String[sentence.size()];
    Arrays.fill(cells, Sentence.BLANK);
    return cells;
  }

  private void renderLines(Sentence sentence, String[][] columns, Utf8Buffer out) {
    int written = 0;
    if (layout.isUniversal()) {
      int row = sentence.size();
      for (Interline line : Interline.of(sentence, layout)) {
        out.addRows(columns, written, line.after());
        written = line.after();
        StringBuilder text = new StringBuilder(line.text());
        for (int i = 1 + layout.fields().size(); i < columns.length; i++) {
          text.append('\t').append(row < columns[i].length ? columns[i][row] : Sentence.BLANK);
        }
        out.addLine(text.toString());
        row++;
      }
    }
    out.addRows(columns, written, sentence.size());
    out.addLine("");
  }
}
