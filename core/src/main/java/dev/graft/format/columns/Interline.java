package dev.graft.format.columns;

import dev.graft.text.EmptyNode;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;

/**
 * A line between the words' lines: a multiword token's or an empty node's.
 *
 * @param after the number of words before it
 * @param text its ID and fields, without role columns
 */
record Interline(int after, String text) {
  /** A sentence's lines of this kind, in order. */
  static List<Interline> of(Sentence sentence, Layout layout) {
    List<Interline> lines = new ArrayList<>();
    List<MultiwordToken> ranges = sentence.multiwordTokens();
    List<EmptyNode> nodes = sentence.emptyNodes();
    int range = 0;
    int node = 0;
    int index = 0;
    while (range < ranges.size() || node < nodes.size()) {
      if (node == nodes.size()
          || (range < ranges.size() && ranges.get(range).first() <= nodes.get(node).after())) {
        lines.add(of(ranges.get(range++), layout));
      } else {
        index = node > 0 && nodes.get(node - 1).after() == nodes.get(node).after() ? index + 1 : 1;
        lines.add(of(nodes.get(node++), index, layout));
      }
    }
    return lines;
  }

  private static Interline of(MultiwordToken token, Layout layout) {
    String id = Field.number(token.first()).concat("-").concat(Field.number(token.last()));
    String last = layout == Layout.CONLLU ? "_\t_\t_\t".concat(token.misc()) : "_\t_";
    return new Interline(
        token.first() - 1, String.join("\t", id, token.form(), "_\t_\t_", token.feats(), last));
  }

  private static Interline of(EmptyNode node, int index, Layout layout) {
    StringBuilder line = new StringBuilder(node.after() + "." + index);
    for (Field field : layout.fields()) {
      boolean head = field.kind() == Field.Kind.HEAD;
      line.append('\t').append(head ? Sentence.BLANK : node.get(field.column()));
    }
    return new Interline(node.after(), line.toString());
  }
}
