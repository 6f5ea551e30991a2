package dev.graft.inputs.table;

import static dev.graft.inputs.table.Editors.MARK;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.graft.Data;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A small model-labelled file in one format, and all the ways in which users bring it. */
public enum Sample {
  CONLLU("conllu", "in.conllu"),
  JSONL("jsonl", "in.jsonl"),
  TEXT("text", "in.txt");

  public static final String COLUMNS =
      tabs(
          """
          # sent_id = a
          # text = Ann can't pay 1.50, "true" (café).
          1 Ann Ann PROPN NNP Number=Sing 4 nsubj _ _ _ ARG0
          2-3 can't _ _ _ _ _ _ _ _ _ _
          2 ca can AUX MD _ 4 aux _ _ _ ARGM-MOD
          3 n't not PART RB _ 4 advmod _ _ _ ARGM-NEG
          4 pay pay VERB VB _ 0 root _ _ pay.01 V
          5 1.50 1.50 NUM CD _ 4 obj _ SpaceAfter=No _ ARG1
          6 , , PUNCT , _ 8 punct _ _ _ _
          7 " " PUNCT `` _ 8 punct _ SpaceAfter=No _ _
          8 true true ADJ JJ _ 4 parataxis _ SpaceAfter=No _ _
          9 " " PUNCT '' _ 8 punct _ _ _ _
          10 ( ( PUNCT -LRB- _ 11 punct _ SpaceAfter=No _ _
          11 café café NOUN NN Number=Sing 4 obl _ SpaceAfter=No _ _
          12 ) ) PUNCT -RRB- _ 11 punct _ SpaceAfter=No _ _
          13 . . PUNCT . _ 4 punct _ _ _ _

          1 Who who PRON WP PronType=Int,Rel 2 nsubj _ _ _ ARG0
          2 owes owe VERB VBZ _ 0 root _ _ owe.01 V
          3 3,000 3,000 NUM CD _ 2 obj _ _ _ ARG1

          # sent_id = c
          # text = Bob left
          1 Bob Bob PROPN NNP Number=Sing 2 nsubj _ _ _ ARG0
          2 left leave VERB VBD _ 0 root _ _ leave.01 V

          """);

  private static final String PROSE =
      "Ann can't pay 1.50, \"true\" or not. The court\nclosed the café.\n\nBob left.\n";

  private static final int WIDTH = 12;

  public final String format;
  private final String name;

  Sample(String format, String name) {
    this.format = format;
    this.name = name;
  }

  /** Columns from lines with a space for each tab, and ~ for a space. */
  public static String tabs(String text) {
    return text.lines()
        .map(line -> line.startsWith("#") ? line : line.replace(' ', '\t').replace('~', ' '))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private String text() {
    return switch (this) {
      case CONLLU -> COLUMNS;
      case JSONL -> Data.string(COLUMNS, "conllu").render("jsonl");
      case TEXT -> PROSE;
    };
  }

  public SavedFile clean() {
    return SavedFile.of("clean", name, text());
  }

  /** The files whose fate does not depend on their names. */
  public List<SavedFile> saved() {
    List<SavedFile> files = new ArrayList<>(Editors.save(name, text()));
    files.addAll(
        switch (this) {
          case CONLLU ->
              List.of(typed(), sheets(), rewritten()).stream().flatMap(List::stream).toList();
          case JSONL -> json();
          case TEXT -> List.of(file("doubled blank lines", "\n" + PROSE.replace("\n\n", "\n\n\n")));
        });
    return files;
  }

  private SavedFile file(String title, String text) {
    return SavedFile.of(title, name, text);
  }

  private SavedFile changed(String title, String from, String to) {
    return file(title, text().replace(from, to));
  }

  private List<SavedFile> typed() {
    return List.of(
        file("no final blank line", COLUMNS.stripTrailing() + "\n"),
        file("doubled blank lines", "\n" + COLUMNS.replace("\n\n", "\n\n\n")),
        changed("marks from files that were joined", "# sent_id", MARK + "# sent_id"),
        changed("spaces around a cell", "\tnsubj\t", "\t nsubj \t"),
        changed("spaces for tabs", "\t", "  ")
            .refused(3, "found 1 column, expected 10", "not spaces"),
        changed("a column too few", "\tVBZ", "").refused(19, "found 11 columns, expected 12"),
        changed("a column too many", "\tVBZ", "\tVBZ\t_")
            .refused(19, "found 13 columns, expected 12"),
        changed("an emptied cell", "\tVBZ", "\t").refused(19, "XPOS is empty", "write _"),
        changed("a missing blank line", "\n\n1\tWho", "\n1\tWho").refused(17, "blank line"),
        changed("a blank line too many", "\n2\towes", "\n\n2\towes").refused(18, "role column"),
        changed("a range of missing words", "2-3\t", "2-30\t").refused(4, "ends at word 30"),
        changed("a range that runs backwards", "2-3\t", "2-1\t").refused(4, "backwards"),
        changed("a huge range", "2-3\t", "2-99999999999\t").refused(4, "past the limit"),
        changed("a no-break space in HEAD", "\t2\tobj", "\t2\u00a0\tobj")
            .refused(20, "HEAD", "U+00A0"));
  }

  private List<SavedFile> sheets() {
    Predicate<String> excel = cell -> cell.contains(",") || cell.contains("\"");
    String tabbed = sheet(COLUMNS, "\t", excel);
    String header =
        "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PRED ARG\n".replace(' ', '\t');
    return List.of(
        file("rows padded with tabs", sheet(COLUMNS, "\t", cell -> false)),
        file("Excel's tab-delimited text", tabbed),
        SavedFile.of("Excel's Unicode text", name, (MARK + tabbed).getBytes(UTF_16LE)),
        file("quotes only around quotes", sheet(COLUMNS, "\t", cell -> cell.contains("\""))),
        file("all text cells quoted", sheet(COLUMNS, "\t", cell -> !cell.matches("\\d*"))),
        file("every cell quoted", sheet(COLUMNS, "\t", cell -> true)),
        file("CSV with commas", sheet(COLUMNS, ",", excel)).refused(2, "tabs, not ','"),
        file("CSV with semicolons", MARK + sheet(COLUMNS, ";", cell -> cell.contains("\"")))
            .refused(2, "tabs, not ';'"),
        file("a header row", header + tabbed).refused(1, "header row"));
  }

  private List<SavedFile> rewritten() {
    return List.of(
        rewritten("a range as a date", "2-3\t", "03-Feb\t").refused(4, "became a date"),
        rewritten("a range as a German date", "2-3\t", "02. Mrz\t").refused(4, "became a date"),
        rewritten("a range as an ISO date", "2-3\t", "2027-02-03\t").refused(4, "became a date"),
        rewritten("a range as a day's number", "2-3\t", "46421\t").refused(4, "became a date"),
        rewritten("true as TRUE", "\ttrue", "\tTRUE").refused(11, "'TRUE'", "as text"),
        changed("TRUE without other signs", "\ttrue", "\tTRUE").refused(11, "'TRUE'", "as text"),
        rewritten("1.50 as 1.5", "\t1.50", "\t1.5").refused(8, "'1.5'", "'1.50,'"),
        rewritten("1.50 as a date", "\t1.50", "\tJan 50").refused(8, "'Jan 50'", "as text"),
        rewritten("a date without a text", "\t3,000", "\t01-Mar").refused(20, "'01-Mar'"),
        rewritten("a tag as #NAME?", "-LRB-", "#NAME?").refused(13, "XPOS is '#NAME?'", "as text"),
        changed("a word as #NAME?", "\tWho", "\t#NAME?").refused(18, "FORM is '#NAME?'"),
        changed("heads as 2.0", "\t2\tobj", "\t2.0\tobj").refused(20, "whole number"));
  }

  private SavedFile rewritten(String title, String from, String to) {
    return file(title, sheet(COLUMNS.replace(from, to), "\t", cell -> cell.matches(".*[,\"].*")));
  }

  /** The rows as a spreadsheet writes them: all as wide as the widest, with some cells quoted. */
  private static String sheet(String columns, String separator, Predicate<String> quoted) {
    StringBuilder out = new StringBuilder();
    for (String line : columns.stripTrailing().lines().toList()) {
      out.append(
          Arrays.stream(Arrays.copyOf(line.split("\t", -1), WIDTH))
              .map(cell -> cell == null ? "" : cell)
              .map(cell -> quoted.test(cell) ? '"' + cell.replace("\"", "\"\"") + '"' : cell)
              .collect(Collectors.joining(separator, "", "\r\n")));
    }
    return out.toString();
  }

  private List<SavedFile> json() {
    return List.of(
        changed("blank lines", "\n", "\n\n"),
        changed("heads as 2.0", "\"head\":2,", "\"head\":2.0,"),
        changed("escaped accents", "é", "\\u00e9"),
        changed("null for no value", "\"form\":\"Who\"", "\"form\":\"Who\",\"misc\":null"),
        file("one array", "[" + text().strip().replace("\n", ",\n") + "]")
            .refused(1, "one whole JSON object"),
        changed("indented", "\"words\"", "\n  \"words\"").refused(1, "one whole JSON object"),
        file("cut short", text().substring(0, text().length() - 9)).refused(3, "ends too early"));
  }

  /** Files that would pass for raw text, by their names or for want of one. */
  public static List<SavedFile> misnamed() {
    Predicate<String> excel = cell -> cell.matches(".*[,\"].*");
    String bare = COLUMNS.replaceAll("#.*\n", "");
    return List.of(
        SavedFile.of("columns in a .txt", "in.txt", COLUMNS).refused(0, "--from conllu"),
        SavedFile.of("Excel's .txt", "in.txt", sheet(COLUMNS, "\t", excel))
            .refused(0, "--from conllu"),
        SavedFile.of("columns with spaces in a .txt", "in.txt", bare.replace('\t', ' '))
            .refused(0, "--from conllu"),
        SavedFile.of("JSON Lines in a .txt", "in.txt", JSONL.text()).refused(0, "--from jsonl"),
        SavedFile.of("columns in a .csv", "in.csv", sheet(bare, ",", cell -> true))
            .refused(1, "tabs, not ','"),
        SavedFile.of(
                "a separator's name in a .csv", "in.csv", "sep=;\r\n" + sheet(bare, ";", excel))
            .refused(1, "remove the line"),
        SavedFile.of("a table without texts", "in.csv", "id,body\n1,\"Ann left, too.\"\n")
            .refused(1, "a table", "--text-field", "--from text"),
        SavedFile.of("XML", "in.xml", "<?xml version=\"1.0\"?><p>Ann left.</p>")
            .refused(0, "XML", "--from text"));
  }

  /** Trees that training and gold data must not have, and that do not matter where they go. */
  public static List<SavedFile> badTrees() {
    return List.of(
        CONLLU
            .changed("a head out of range", "Sing\t2\tnsubj", "Sing\t9\tnsubj")
            .refused(24, "out of range", "sentence c"),
        CONLLU.changed("a cycle", "VBD\t_\t0", "VBD\t_\t1").refused(24, "cycle", "sentence c"));
  }
}
