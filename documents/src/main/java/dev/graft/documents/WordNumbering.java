package dev.graft.documents;

import static dev.graft.documents.Docx.attribute;
import static dev.graft.documents.Docx.child;
import static dev.graft.documents.Docx.value;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.poi.xwpf.usermodel.XWPFAbstractNum;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFNum;
import org.apache.poi.xwpf.usermodel.XWPFNumbering;
import org.apache.poi.xwpf.usermodel.XWPFStyle;
import org.jspecify.annotations.Nullable;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTLvl;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTNumLvl;
import org.w3c.dom.Node;

/** Counts a Word document's numbered paragraphs, whose clause numbers are not in its text. */
final class WordNumbering {
  private static final int LEVELS = 9;
  private static final int UNUSED = Integer.MIN_VALUE;
  private static final Map<String, String> STYLES =
      Map.of("lowerLetter", "a", "upperLetter", "A", "lowerRoman", "i", "upperRoman", "I");

  private final XWPFDocument document;

  /** Each level's last number. Lists of one abstract definition count on together. */
  private final Map<String, int[]> counters = new HashMap<>();

  /** The lists and levels whose own first number has been used. */
  private final Set<List<Object>> started = new HashSet<>();

  WordNumbering(XWPFDocument document) {
    this.document = document;
  }

  /** The next paragraph's marker, such as "2.1" or "(b)"; empty for a bullet or none. */
  String next(@Nullable Node own, @Nullable XWPFStyle style) {
    String id = property(own, style, "numId");
    String depth = property(own, style, "ilvl");
    XWPFNumbering all = document.getNumbering();
    XWPFNum list = all == null || !id.matches("\\d+") ? null : all.getNum(new BigInteger(id));
    if (all == null || list == null) {
      return "";
    }
    String name = value(child(list.getCTNum().getDomNode(), "abstractNumId"));
    XWPFAbstractNum definition =
        name.matches("\\d+") ? all.getAbstractNum(new BigInteger(name)) : null;
    if (definition == null) {
      return "";
    }
    int level = level(depth);
    Node[] levels = new Node[LEVELS];
    for (CTLvl each : definition.getCTAbstractNum().getLvlList()) {
      levels[level(attribute(each.getDomNode(), "ilvl"))] = each.getDomNode();
    }
    int[] numbers =
        counters.computeIfAbsent(
            name, key -> IntStream.range(0, LEVELS).map(i -> UNUSED).toArray());
    int restart = UNUSED;
    for (CTNumLvl override : list.getCTNum().getLvlOverrideList()) {
      int changed = level(attribute(override.getDomNode(), "ilvl"));
      levels[changed] = override.isSetLvl() ? override.getLvl().getDomNode() : levels[changed];
      if (changed == level && override.isSetStartOverride() && started.add(List.of(id, level))) {
        restart = number(override.getStartOverride().getDomNode());
      }
    }
    numbers[level] =
        restart != UNUSED
            ? restart
            : numbers[level] == UNUSED ? first(levels[level]) : numbers[level] + 1;
    Arrays.fill(numbers, level + 1, LEVELS, UNUSED);
    return marker(levels, numbers, level);
  }

  private static String marker(Node[] levels, int[] numbers, int level) {
    if (format(levels[level]).equals("bullet")) {
      return "";
    }
    String marker = value(child(levels[level], "lvlText"));
    boolean digits = child(levels[level], "isLgl") != null;
    for (int i = 0; i <= level; i++) {
      numbers[i] = numbers[i] == UNUSED ? first(levels[i]) : numbers[i];
      String format = format(levels[i]);
      String zero = format.equals("decimalZero") && numbers[i] < 10 ? "0" : "";
      String numeral =
          zero + Numerals.of(numbers[i], digits ? "" : STYLES.getOrDefault(format, ""));
      marker = marker.replace("%" + (i + 1), format.equals("none") ? "" : numeral);
    }
    return marker;
  }

  private static String format(@Nullable Node level) {
    return value(child(level, "numFmt"));
  }

  private static int first(@Nullable Node level) {
    return number(child(level, "start"));
  }

  private static int number(@Nullable Node property) {
    return value(property).matches("\\d{1,9}") ? Integer.parseInt(value(property)) : 0;
  }

  private static int level(String depth) {
    return depth.matches("[0-8]") ? Integer.parseInt(depth) : 0;
  }

  /** A paragraph's own setting, or that of its style or of one that this is based on. */
  private String property(@Nullable Node own, @Nullable XWPFStyle style, String name) {
    String found = value(child(own, name));
    XWPFStyle next = style;
    // Styles may be based on each other in a circle.
    for (int step = 0; found.isEmpty() && next != null && step < LEVELS; step++) {
      found = value(child(child(child(next.getCTStyle().getDomNode(), "pPr"), "numPr"), name));
      next =
          next.getBasisStyleID() == null
              ? null
              : document.getStyles().getStyle(next.getBasisStyleID());
    }
    return found;
  }
}
