package dev.graft.format;

import dev.graft.text.Column;
import dev.graft.text.EmptyNode;
import dev.graft.text.Marks;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Origin;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes the tab-separated formats. */
final class ColumnRenderer implements Renderer {
  private final Format format;
  private final Layout layout;

  ColumnRenderer(Format format) {
    this.format = format;
    layout = Layout.of(format);
  }

  @Override
  public void render(Sentence original, StringBuilder out) {
    Sentence sentence = prepare(original);
    if (keepsComments(layout, sentence)) {
      for (String comment : sentence.comments()) {
        out.append(comment).append('\n');
      }
    }
    List<String[]> columns = new ArrayList<>();
    for (Field field : layout.fields()) {
      String[] kept = field.kept() ? Field.kept(sentence, layout.key(field)) : null;
      columns.add(kept != null ? kept : field.derive(sentence));
    }
    // The other layouts' scorers need the roleset column even where it is blank.
    if (layout == Layout.CONLLU ? sentence.hasRoles() : layout.hasRoles()) {
      addRoleColumns(sentence, columns);
    }
    renderLines(sentence, columns.toArray(new String[0][]), out);
  }

  /** The shared tasks' scorers know no comments, so only a file's own are written back to it. */
  static boolean keepsComments(Layout layout, Sentence sentence) {
    String from = sentence.origin().format();
    return layout.isUniversal()
        || from.regionMatches(true, 0, layout.name(), 0, layout.name().length());
  }

  /** Moves what has no column of its own into comments and MISC. */
  private Sentence prepare(Sentence sentence) {
    if (format == Format.CONLLU) {
      return ConfidenceMarks.write(sentence);
    }
    if (format == Format.CONLLU_STRICT) {
      return RolesInMisc.write(ConfidenceMarks.write(withIdAndText(sentence)));
    }
    if (format == Format.UP1 && !sentence.hasRoles() && sentence.comment(Marks.PROPBANK) == null) {
      return sentence.toBuilder().comment(Marks.PROPBANK, Marks.UNANNOTATED).build();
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

  private void renderLines(Sentence sentence, String[][] columns, StringBuilder out) {
    List<MultiwordToken> ranges = layout.isUniversal() ? sentence.multiwordTokens() : List.of();
    List<EmptyNode> nodes = layout.isUniversal() ? sentence.emptyNodes() : List.of();
    int range = 0;
    int node = 0;
    for (int id = 0; id <= sentence.size(); id++) {
      if (range < ranges.size() && ranges.get(range).first() == id) {
        renderRange(ranges.get(range++), columns.length, out);
      }
      if (id > 0) {
        renderWord(id, columns, out);
      }
      for (int index = 1; node < nodes.size() && nodes.get(node).after() == id; index++) {
        renderEmptyNode(nodes.get(node++), index, columns.length, out);
      }
    }
    out.append('\n');
  }

  private static void renderWord(int id, String[][] columns, StringBuilder out) {
    out.append(id);
    for (String[] column : columns) {
      out.append('\t').append(column[id - 1]);
    }
    out.append('\n');
  }

  private void renderRange(MultiwordToken token, int width, StringBuilder out) {
    out.append(token.first()).append('-').append(token.last());
    for (Field field : layout.fields()) {
      String cell = Sentence.BLANK;
      if (field.column() == Column.FORM) {
        cell = token.form();
      } else if (field.column() == Column.FEATS) {
        cell = token.feats();
      } else if (field.column() == Column.MISC) {
        cell = token.misc();
      }
      out.append('\t').append(cell);
    }
    endLine(width, out);
  }

  private void renderEmptyNode(EmptyNode node, int index, int width, StringBuilder out) {
    out.append(node.after()).append('.').append(index);
    for (Field field : layout.fields()) {
      boolean head = field.kind() == Field.Kind.HEAD;
      out.append('\t').append(head ? Sentence.BLANK : node.get(field.column()));
    }
    endLine(width, out);
  }

  /** Fills the role columns of a line that is not a word's. */
  private void endLine(int width, StringBuilder out) {
    out.append("\t_".repeat(width - layout.fields().size())).append('\n');
  }
}
