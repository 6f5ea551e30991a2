package dev.graft.format.columns;

import dev.graft.format.Format;
import dev.graft.format.Renderer;
import dev.graft.format.bytes.Utf8Buffer;
import dev.graft.text.Marks;
import dev.graft.text.Origin;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes the tab-separated formats. */
public final class ColumnRenderer implements Renderer {
  private final Format format;
  private final Layout layout;

  public ColumnRenderer(Format format) {
    this.format = format;
    layout = Layout.of(format);
  }

  @Override
  public void render(Sentence original, Utf8Buffer out) {
    Sentence sentence = prepare(original);
    if (keepsComments(layout, sentence)) {
      renderComments(sentence, out);
    }
    renderLines(sentence, columns(sentence), out);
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
    // The other layouts' scorers need the roleset column even where it is blank.
    if (layout == Layout.CONLLU ? sentence.hasRoles() : layout.hasRoles()) {
      addRoleColumns(sentence, columns);
    }
    return columns.toArray(new String[0][]);
  }

  /** The shared tasks' scorers know no comments, so only a file's own are written back to it. */
  static boolean keepsComments(Layout layout, Sentence sentence) {
    String from = sentence.origin().format();
    return layout.isUniversal()
        || from.regionMatches(true, 0, layout.name(), 0, layout.name().length());
  }

  /** Moves what has no column of its own into comments and MISC. */
  private Sentence prepare(Sentence original) {
    Sentence sentence = original.comment("text") == null ? guardWords(original) : original;
    if (format == Format.CONLLU) {
      return ConfidenceMarks.write(sentence);
    }
    if (format == Format.CONLLU_STRICT) {
      return RolesInMisc.write(ConfidenceMarks.write(withIdAndText(sentence)));
    }
    if (format == Format.UP1
        && !sentence.hasRoles()
        && !Marks.UNANNOTATED.equals(sentence.comment(Marks.PROPBANK))) {
      return sentence.toBuilder().comment(Marks.PROPBANK, Marks.UNANNOTATED).build();
    }
    return sentence;
  }

  /** Without the text, the reader could take some words for a spreadsheet's work. */
  private static Sentence guardWords(Sentence sentence) {
    boolean sameFormat = sentence.origin().format().equals(Format.CONLLU.toString());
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
          roles[argument.word() - 1] = argument.role();
        }
        columns.add(roles);
      }
    }
  }

  private static String[] blanks(Sentence sentence) {
    String[] cells = new String[sentence.size()];
    Arrays.fill(cells, Sentence.BLANK);
    return cells;
  }

  private void renderLines(Sentence sentence, String[][] columns, Utf8Buffer out) {
    int written = 0;
    if (layout.isUniversal()) {
      for (Interline line : Interline.of(sentence, layout)) {
        out.addRows(columns, written, line.after());
        written = line.after();
        out.addLine(line.text().concat("\t_".repeat(columns.length - 1 - layout.fields().size())));
      }
    }
    out.addRows(columns, written, sentence.size());
    out.addLine("");
  }
}
