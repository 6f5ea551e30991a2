package dev.graft.format.columns;

import static dev.graft.text.Printable.quote;

import dev.graft.format.bytes.LineScanner;
import dev.graft.text.Faults;
import dev.graft.text.Misspelling;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a spreadsheet does to a file of columns. Its quotes around cells are taken off. The words
 * that it rewrote as dates, numbers or formulas are lost, and so are refused.
 */
public final class Spreadsheet {
  static final String AS_TEXT = "in a spreadsheet, import every column as text";

  /** A sheet fills a comment's row, or a blank one, up to ten columns. */
  private static final int PADDING = 9;

  /** Quoted cells that are no words: a comma, a semicolon, a quotation mark and a blank. */
  private static final List<String> TELLTALES = List.of("\",\"", "\";\"", "\"\"\"\"", "\"_\"");

  private enum Quotes {
    UNKNOWN,
    AROUND_CELLS,
    IN_WORDS
  }

  private final LineScanner lines;
  private final Faults faults;
  private Quotes quotes = Quotes.UNKNOWN;

  /** Whether this sentence has shown what its quotes are. Until then, the last one's hold. */
  private boolean settled;

  private boolean padded;

  Spreadsheet(LineScanner lines, Faults faults) {
    this.lines = lines;
    this.faults = faults;
  }

  void startSentence() {
    settled = false;
  }

  /** Takes a spreadsheet's quotes off the cells of the current line. */
  void unquote() {
    padded |= lines.trailingTabs() >= PADDING;
    if (!lines.mayHaveQuote()) {
      return;
    }
    String[] cells = lines.text().split("\t", Table.MAX_COLUMNS);
    if (isQuoted(cells[0])) {
      settle(Quotes.AROUND_CELLS);
    } else if (!settled) {
      judge(cells);
    }
    if (quotes == Quotes.AROUND_CELLS) {
      for (int i = 0; i < cells.length; i++) {
        cells[i] = isQuoted(cells[i]) ? inside(cells[i]).replace("\"\"", "\"") : cells[i];
      }
      lines.shorten(String.join("\t", cells));
    }
  }

  private void judge(String[] cells) {
    boolean sure = false;
    String doubtful = null;
    for (String cell : cells) {
      if (cell.indexOf('"') >= 0 && !isQuoted(cell)) {
        // A spreadsheet leaves no quotation mark bare.
        settle(Quotes.IN_WORDS);
        return;
      }
      sure |= TELLTALES.contains(cell);
      doubtful = needsQuotes(cell) ? cell : doubtful;
    }
    if (sure || (doubtful != null && padded && quotes == Quotes.UNKNOWN)) {
      settle(Quotes.AROUND_CELLS);
    } else if (doubtful != null && quotes == Quotes.UNKNOWN) {
      faults.report(
          lines.error(
              "the quotes of "
                  + quote(doubtful)
                  + " may be a spreadsheet's or the word's own; remove them, or keep them by"
                  + " giving the sentence a '# text =' comment that has them"));
    }
  }

  private void settle(Quotes found) {
    quotes = found;
    settled = true;
  }

  /** Whether a cell is in quotes, with any inside it doubled. */
  static boolean isQuoted(String cell) {
    return cell.length() >= 2
        && cell.startsWith("\"")
        && cell.endsWith("\"")
        && inside(cell).replace("\"\"", "").indexOf('"') < 0;
  }

  private static boolean needsQuotes(String cell) {
    return isQuoted(cell) && (cell.contains(",") || inside(cell).contains("\""));
  }

  private static String inside(String cell) {
    return cell.substring(1, cell.length() - 1);
  }

  /** Whether a cell is the error of a formula, such as Excel makes of the tag -LRB-. */
  public static boolean isError(String cell) {
    return cell.startsWith("#") && cell.length() > 1 && Patterns.ERROR.matcher(cell).matches();
  }

  /** Refuses a word that a spreadsheet has rewritten, where that can be told. */
  void checkWords(Sentence sentence) {
    boolean saved = padded || quotes == Quotes.AROUND_CELLS;
    if (!saved && !hasTruthValue(sentence)) {
      return;
    }
    Misspelling wrong = Misspelling.of(sentence);
    if (wrong != null && isRewritten(wrong, saved)) {
      faults.report(sentence.error(wrong.id(), wrong + "; restore it, and " + AS_TEXT));
    }
    for (int id = 1; saved && sentence.comment("text") == null && id <= sentence.size(); id++) {
      if (Patterns.REWRITTEN.matcher(sentence.form(id)).matches()) {
        faults.report(
            sentence.error(
                id,
                "a spreadsheet may have written FORM "
                    + quote(sentence.form(id))
                    + "; restore it, or keep it by giving the sentence a '# text =' comment"));
      }
    }
  }

  private static boolean hasTruthValue(Sentence sentence) {
    for (int id = 1; id <= sentence.size(); id++) {
      if (isTruthValue(sentence.form(id))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isTruthValue(String form) {
    return form.equals("TRUE") || form.equals("FALSE");
  }

  /** Other differences are the corpus's own, such as a corrected typo, or -LRB- for a bracket. */
  private static boolean isRewritten(Misspelling wrong, boolean saved) {
    String form = wrong.form();
    if (wrong.written().startsWith(form) && !Character.isDigit(form.charAt(form.length() - 1))) {
      return false;
    }
    return isTruthValue(form)
        || (saved
            && (Patterns.VALUE.matcher(form).matches() || wrong.written().startsWith("'" + form)));
  }

  /** Compiled only for a file that needs them. */
  private static final class Patterns {
    /** In English, and for names, values and references in some other languages. */
    static final Pattern ERROR =
        Pattern.compile(
            "#(N/A|DIV/0!|¿?(NAME|NAAM|NAMN|NOM|NOME|NOMBRE|ИМЯ)\\?|¡?(VALUE|VALOR|VALORE|VALEUR|WERT|REF|RIF|BEZUG|NUM|NULL|SPILL)!)");

    /** A number or a date, or a truth value in any language. */
    static final Pattern VALUE = Pattern.compile("\\D*+\\d.*|\\p{Lu}{4,}", Pattern.DOTALL);

    /** What is seldom anything but a spreadsheet's work: TRUE, 02-Jan, 1.23E+15. */
    static final Pattern REWRITTEN =
        Pattern.compile(
            "TRUE|FALSE|\\d\\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
                + "|\\d[.,]\\d+E\\+\\d\\d");
  }
}
