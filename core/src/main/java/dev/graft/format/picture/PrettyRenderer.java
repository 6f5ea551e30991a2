package dev.graft.format.picture;

import dev.graft.format.bytes.Renderer;
import dev.graft.format.bytes.Utf8Buffer;
import dev.graft.format.columns.ConfidenceMarks;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Printable;
import dev.graft.text.Proposition;
import dev.graft.text.RoleFiller;
import dev.graft.text.Sentence;
import dev.graft.text.Surface;
import dev.graft.text.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Shows a sentence on a terminal: its tree, and who did what to whom. The words come last on each
 * line, so that no script's width or direction can disturb the columns.
 */
public final class PrettyRenderer implements Renderer {
  private static final String LINE = "│  ";
  private static final String GAP = "   ";

  /** Deeper branches stop moving right, or a long chain would take quadratic space. */
  private static final int MAX_INDENT = 40 * GAP.length();

  /**
   * A word that waits to be drawn.
   *
   * @param above what precedes the lines of its left dependents
   * @param below what precedes those of its right dependents
   * @param opened whether those are already waiting
   */
  private record Branch(int id, String above, String own, String below, boolean opened) {}

  @Override
  public void render(Sentence original, Utf8Buffer buffer) {
    StringBuilder out = new StringBuilder();
    Sentence sentence = ConfidenceMarks.read(original);
    Surface surface = new Surface(sentence);
    String id = sentence.comment("sent_id");
    out.append('\n').append(id == null ? "" : "[" + Printable.of(id) + "] ");
    out.append(Printable.of(surface.text())).append("\n\n");
    table(treeRows(sentence), out);
    for (Proposition proposition : sentence.propositions()) {
      render(proposition, sentence, surface, out);
    }
    buffer.add(out.toString());
  }

  /** Each head stands between its left and right dependents: word order, unless arcs cross. */
  private static List<List<String>> treeRows(Sentence sentence) {
    List<List<Integer>> children = children(Trees.forest(sentence));
    Deque<Branch> pending = new ArrayDeque<>();
    for (int root : children.get(0)) {
      pending.addLast(new Branch(root, "", "", "", false));
    }
    List<List<String>> rows = new ArrayList<>();
    while (!pending.isEmpty()) {
      Branch branch = pending.pop();
      if (branch.opened) {
        rows.add(row(sentence, branch));
      } else {
        open(branch, children.get(branch.id), pending);
      }
    }
    return rows;
  }

  private static List<List<Integer>> children(int[] heads) {
    List<List<Integer>> children = new ArrayList<>();
    for (int id = 0; id <= heads.length; id++) {
      children.add(new ArrayList<>());
    }
    for (int id = 1; id <= heads.length; id++) {
      children.get(heads[id - 1]).add(id);
    }
    return children;
  }

  /** Pushes a word and its dependents, last first. */
  private static void open(Branch head, List<Integer> children, Deque<Branch> pending) {
    int i = children.size() - 1;
    for (; i >= 0 && children.get(i) > head.id; i--) {
      boolean last = i == children.size() - 1;
      pending.push(
          child(children.get(i), head.below, LINE, last ? "└─ " : "├─ ", last ? GAP : LINE));
    }
    pending.push(new Branch(head.id, head.above, head.own, head.below, true));
    for (; i >= 0; i--) {
      pending.push(
          child(children.get(i), head.above, i == 0 ? GAP : LINE, i == 0 ? "┌─ " : "├─ ", LINE));
    }
  }

  private static Branch child(int id, String indent, String above, String joint, String below) {
    String kept = indent.substring(0, Math.min(indent.length(), MAX_INDENT));
    return new Branch(id, kept + above, kept + joint, kept + below, false);
  }

  private static List<String> row(Sentence sentence, Branch branch) {
    int id = branch.id;
    Confidence confidence = sentence.confidence();
    int width = Integer.toString(sentence.size()).length();
    String number = Integer.toString(id);
    return List.of(
        " ".repeat(width - number.length()) + number,
        Captions.tag(sentence, id),
        Captions.of(sentence, Column.DEPREL, id),
        confidence == null ? "" : Captions.probability(confidence.arcs()[id - 1]),
        branch.own + Printable.of(sentence.form(id)));
  }

  private static void render(
      Proposition proposition, Sentence sentence, Surface surface, StringBuilder out) {
    out.append("\n  ").append(Printable.of(sentence.form(proposition.predicate())));
    out.append(": ").append(Printable.of(proposition.roleset()));
    String gloss = proposition.meaning();
    out.append(gloss == null ? "" : " (" + Printable.of(gloss) + ")").append('\n');
    List<List<String>> rows = new ArrayList<>();
    for (RoleFiller filler : RoleFiller.of(sentence, proposition)) {
      String meaning = filler.meaning();
      rows.add(
          List.of(
              "  " + Captions.of(filler.argument().role()),
              meaning == null ? "" : Captions.of(meaning),
              Captions.probability(filler.argument().confidence()),
              Printable.of(surface.text(filler.span().first(), filler.span().last()))));
    }
    table(rows, out);
  }

  /** Aligns the columns, and leaves out those that are empty. */
  private static void table(List<List<String>> rows, StringBuilder out) {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size() - 1];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        if (widths[column] > 0) {
          String cell = row.get(column);
          out.append("  ").append(cell).append(" ".repeat(widths[column] - cell.length()));
        }
      }
      out.append("  ").append(row.get(widths.length)).append('\n');
    }
  }
}
