package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.AnnotateOptions;
import dev.graft.AnnotatedSentence;
import dev.graft.Data;
import dev.graft.Document;
import dev.graft.ExtractOptions;
import dev.graft.Graft;
import dev.graft.error.GraftException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The files in {@code documents} are supply.md as pandoc and LibreOffice wrote it, and as plain
 * text.
 */
class DocumentsTest {
  private static final Path FILES = Path.of("src/test/resources/dev/graft/cli/documents");
  private static final Graft ENGLISH = Graft.english();

  @TempDir Path folder;

  private Path write(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), content);
  }

  private static String text(Object... arguments) {
    return Run.of(Stream.concat(Stream.of("convert", "--to=text"), Stream.of(arguments)).toArray())
        .succeeded();
  }

  /**
   * Formats differ in where a note stands and in how they mark it, and a column repeats a table's
   * head.
   */
  private static List<String> paragraphs(Path file) {
    return Stream.of(text(file).strip().split("\n\n"))
        .map(each -> each.replace("¹", "").strip().replaceFirst("^1?\\.? ?A driver", "A driver"))
        .distinct()
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pandoc.docx",
        "pandoc.html",
        "libreoffice.docx",
        "libreoffice.html",
        "libreoffice.pdf",
        "columns.pdf"
      })
  void eachFormatHasTheSameParagraphsAndOffsetsLeadIntoThem(String name) {
    Path file = FILES.resolve(name);
    assertThat(paragraphs(file))
        .isEqualTo(paragraphs(FILES.resolve("supply.md")))
        .contains("2. disclose the prices.");
    String text = text(file);
    for (AnnotatedSentence sentence :
        ENGLISH.annotate(Data.files(file), new AnnotateOptions().stages("tokenize"))) {
      assertThat(sentence.metadata()).containsEntry("path", file.toString());
      sentence
          .words()
          .forEach(
              word ->
                  assertThat(text.substring((int) word.start(), (int) word.end()))
                      .isEqualTo(word.form()));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "supply.md",
        "pandoc.docx",
        "pandoc.html",
        "libreoffice.docx",
        "libreoffice.html",
        "libreoffice.pdf",
        "columns.pdf"
      })
  void eachFormatGivesThePlainTextsFacts(String name) {
    assertThat(facts(FILES.resolve(name)))
        .hasSizeGreaterThan(30)
        .isEqualTo(facts(FILES.resolve("supply.txt")));
  }

  /** Without their places, which differ with the format. */
  private static Set<String> facts(Path file) {
    Set<String> facts = new TreeSet<>();
    ENGLISH.extract(
        Data.files(file),
        new ExtractOptions(),
        fact ->
            facts.add(
                List.of(
                        fact.roleset(),
                        fact.negated(),
                        String.valueOf(fact.modal()),
                        fact.arguments().stream()
                            .map(each -> each.role() + "=" + each.text())
                            .toList())
                    .toString()));
    return facts;
  }

  /** {@code core/fuzz} goes further. */
  @ParameterizedTest
  @ValueSource(strings = {"supply.md", "libreoffice.html", "pandoc.docx", "columns.pdf"})
  void aFileWithAFewWrongBytesIsReadOrRefusedByName(String name) throws IOException {
    Random random = new Random(1);
    for (int turn = 0; turn < 25; turn++) {
      byte[] bytes = Files.readAllBytes(FILES.resolve(name));
      for (int edit = 0; edit < 3; edit++) {
        bytes[random.nextInt(bytes.length)] = bytes[random.nextInt(bytes.length)];
      }
      Path file = Files.write(folder.resolve(name), bytes);
      try {
        assertThat(ENGLISH.annotate(Data.files(file), new AnnotateOptions().stages("tokenize")))
            .isNotEmpty();
      } catch (GraftException e) {
        assertThat(e).hasMessageStartingWith(file.toString());
      }
    }
  }

  @Test
  void aTableOfMatchesHasEachRecordsMetadata() throws IOException {
    Path records =
        write(
            "cases.jsonl",
            """
            {"id": "a", "text": "Judges rule.", "year": 1999, "sentence": "fine"}
            {"id": "b", "text": "Courts rule.", "year": 2001, "seat": "Rome"}
            """);
    Run run = Run.of("search", "pattern { V [form=rule] }", records, "--to=tsv");
    List<String> lines = run.succeeded().lines().toList();
    assertThat(lines.get(0)).endsWith("\tyear\tmeta_sentence\tseat");
    assertThat(lines.get(1)).contains("Judges rule.", "\t1999\tfine");
    assertThat(lines.get(2)).contains("Courts rule.", "\t2001\t\tRome");
  }

  @Test
  void aSentenceOfAPdfKnowsThePageOnWhichItStarts() throws IOException {
    Path file = FILES.resolve("libreoffice.pdf");
    try (PDDocument pdf = Loader.loadPDF(file.toFile())) {
      assertThat(pdf.getNumberOfPages()).isGreaterThan(2);
      for (AnnotatedSentence sentence :
          ENGLISH.annotate(Data.files(file), new AnnotateOptions().stages("tokenize"))) {
        PDFTextStripper page = new PDFTextStripper();
        page.setStartPage(sentence.page());
        page.setEndPage(sentence.page());
        String start = sentence.text().replaceAll("[\\s¹]", "");
        String text = page.getText(pdf).replaceAll("\\s|Page \\d", "");
        // One sentence has only its first word on its page.
        if (!text.endsWith(sentence.words().get(0).form())) {
          assertThat(text).contains(start.substring(0, Math.min(12, start.length())));
        }
      }
    }
  }

  @Test
  void frontMatterMayOpenAStringAtTheEndOfALine() {
    String source = "---\ntitle: \"Lease\"\nexcerpt: \"\nA short one.\"\n---\nWe pay.";
    List<String> read = new ArrayList<>();
    ENGLISH.annotateDocuments(
        Data.string(source, "markdown"),
        new AnnotateOptions(),
        (document, sentences) -> {
          read.add(document.metadata().get("title"));
          sentences.forEach(each -> read.add(each.text()));
        });
    assertThat(read).containsExactly("Lease", "We pay.");
  }

  @Test
  void offsetsInMarkdownCountInTheFile() {
    String source =
        "# 😀 Notes\r\n\r\n> **Acme**'s lab [sells](http://a.b/c) `R` &amp; \\*D.\r\n\r\n```\r\nno prose\r\n```\r\n<p>It <b>works</b></p>";
    int[] points = source.codePoints().toArray();
    List<String> slices = new ArrayList<>();
    ENGLISH.annotateDocuments(
        Data.string(source, "markdown"),
        new AnnotateOptions(),
        (document, sentences) -> {
          assertThat(document.text()).isEqualTo(source);
          sentences.forEach(
              each ->
                  each.words()
                      .forEach(
                          word ->
                              slices.add(
                                  new String(
                                      points,
                                      (int) word.start(),
                                      (int) (word.end() - word.start())))));
        });
    assertThat(slices)
        .containsExactly(
            "😀", "Notes", "Acme", "'s", "lab", "sells", "R", "&amp;", "*", "D", ".", "It",
            "works");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "r.jsonl={\"id\":\"c1\",\"text\":\"We left, \\\"fast\\\".\",\"year\":2020}\n",
        "r.json=[\n {\"year\": \"2020\",\n  \"id\": \"c1\", \"text\": \"We left, \\\"fast\\\".\"}\n]",
        "r.csv=id,text,year\nc1,\"We left, \"\"fast\"\".\",2020\n",
        "r.csv=\ufeffsep=;\r\nContracts;;\r\n\r\nID; Text ;year;\r\nc1;\"We left, \"\"fast\"\".\";2020;\r\n;;;\r\n",
        "r.tsv=id\ttext\tyear\nc1\tWe left, \"fast\".\t2020"
      })
  void recordsAsTheyAreSaved(String file) throws IOException {
    String[] parts = file.split("=", 2);
    assertThat(Run.of("annotate", write(parts[0], parts[1])).succeeded())
        .contains(
            "# newdoc id = c1\n",
            "# meta::year = 2020\n",
            "# sent_id = c1-1-1\n",
            "# text = We left, \"fast\".\n")
        .containsOnlyOnce("# text");
  }

  @Test
  void aBadRecordIsNamedWithItsLine() throws IOException {
    Run.of("annotate", write("a.csv", "id,text\n1,Fine.\n2,Yes, and no.\n"))
        .failed(1, "a.csv:3", "3 cells");
    Run.of("annotate", write("b.csv", "id,text\n1,\"Open\n2,No.\n")).failed(1, "b.csv:2", "quotes");
    Path body = write("c.jsonl", "{\"body\":\"We left.\"}\n");
    Run.of("annotate", body).failed(1, "c.jsonl:1", "--text-field");
    Run.of("annotate", body, "--text-field=body", "--id-field=key").failed(1, "--id-field");
    Run.of("annotate", write("d.txt", "id\ttext\n1\tFine.\n")).failed(1, "--from csv");
  }

  @Test
  void everyDocumentIsHandedOverEvenWithoutSentencesOrAnIdOfItsOwn() {
    List<Document> given =
        List.of(
            new Document("a", " "),
            new Document("a", "We left. So did they.", Map.of("k", "v")),
            new Document("a", "No."),
            new Document("b", ""));
    List<Document> seen = new ArrayList<>();
    List<List<String>> ids = new ArrayList<>();
    ENGLISH.annotateDocuments(
        Data.documents(given),
        new AnnotateOptions(),
        (document, sentences) -> {
          seen.add(document);
          ids.add(sentences.stream().map(AnnotatedSentence::id).toList());
        });
    assertThat(seen).isEqualTo(given);
    assertThat(ids).map(List::size).containsExactly(0, 2, 1, 0);
    assertThat(ids.stream().flatMap(List::stream)).doesNotHaveDuplicates();
  }

  @Test
  void aFoldersGoodFilesAreDoneAndItsBadOnesListed() throws IOException {
    write("in/a/contract.txt", "The buyer pays the fee.");
    write("in/b/contract.txt", "The seller ships the car.");
    write("in/~$lock.docx", "x");
    write("in/z.jsonl", "{\"id\":\"z\",\"text\":\"We sold it.\",\"year\":2020}");
    for (String name : List.of("pandoc.docx", "columns.pdf")) {
      Files.write(
          folder.resolve("in/0cut-" + name),
          Arrays.copyOf(Files.readAllBytes(FILES.resolve(name)), 4000));
    }
    try (PDDocument pdf = new PDDocument()) {
      pdf.addPage(new PDPage());
      pdf.save(folder.resolve("in/scan.pdf").toFile());
      pdf.protect(new StandardProtectionPolicy("owner", "user", new AccessPermission()));
      pdf.save(folder.resolve("in/secret.pdf").toFile());
    }
    Path facts = folder.resolve("facts.tsv");
    Run.of("extract", folder.resolve("in"), "-o", facts)
        .failed(
            1,
            "4 files",
            "columns.pdf: this PDF file is damaged",
            "pandoc.docx: this DOCX file is damaged",
            "scan.pdf: this PDF has no text",
            "secret.pdf: this PDF is encrypted");
    List<String[]> rows =
        Files.readAllLines(facts).stream().map(line -> line.split("\t", -1)).toList();
    assertThat(rows)
        .map(row -> row[0])
        .containsExactly("document", "a/contract", "b/contract", "z");
    assertThat(rows)
        .map(row -> row[rows.get(0).length - 1])
        .containsExactly("year", "", "", "2020");

    List<GraftException> failures = new ArrayList<>();
    Data data = Data.files(folder.resolve("in"));
    assertThat(ENGLISH.annotate(data.onFailure(failures::add), new AnnotateOptions())).hasSize(3);
    assertThat(failures).hasSize(4);
    assertThatThrownBy(() -> ENGLISH.annotate(data, new AnnotateOptions()))
        .hasMessageContaining("4 files");
  }

  @Test
  void aSentenceThatIsPickedOutKeepsItsDocument() throws IOException {
    Path in =
        write(
            "r.jsonl",
            "{\"id\":\"z\",\"text\":\"Hello. The tenant sold the old car to us.\",\"year\":2020}");
    Path annotated = write("r.conllu", Run.of("annotate", in).succeeded());
    assertThat(Run.of("search", "pattern { V -[obj]-> X }", annotated, "--to=conllu").succeeded())
        .contains("newdoc id = z", "meta::year = 2020")
        .doesNotContain("Hello");
    assertThat(Run.of("select", in, "--sentences=1", "--min-length=4").succeeded())
        .contains("newdoc id = z", "meta::year = 2020")
        .doesNotContain("Hello");
  }

  @Test
  void whatExpandsPastTheLimitsIsRefused() throws IOException {
    byte[] megabyte = " ".repeat(1 << 20).getBytes(StandardCharsets.US_ASCII);
    Path docx = folder.resolve("big.docx");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(docx))) {
      zip.putNextEntry(new ZipEntry("word/document.xml"));
      for (int i = 0; i < 101; i++) {
        zip.write(megabyte);
      }
    }
    Run.of("annotate", docx).failed(1, "big.docx", "100 MB");
    try (PDDocument pdf = new PDDocument()) {
      PDStream content = new PDStream(pdf);
      try (OutputStream out = content.createOutputStream(COSName.FLATE_DECODE)) {
        for (int i = 0; i < 65; i++) {
          out.write(megabyte);
        }
      }
      pdf.addPage(new PDPage());
      pdf.getPage(0).setContents(content);
      pdf.save(folder.resolve("big.pdf").toFile());
    }
    Run.of("annotate", folder.resolve("big.pdf")).failed(1, "big.pdf", "64 MB");
  }

  @Test
  void aReferenceToHalfACharacterIsReplacedAsInABrowser() throws IOException {
    assertThat(paragraphs(write("half.html", "<p>Pay &#xd800; or &#x1f600; now.</p>")))
        .containsExactly("Pay \uFFFD or 😀 now.");
  }

  @Test
  void aDocumentOpensNoOtherFile() throws IOException {
    String other = write("other.txt", "Zebras").toUri().toString();
    String entity = "<!DOCTYPE html [<!ENTITY e SYSTEM \"" + other + "\">]>";
    assertThat(
            text(write("a.html", entity + "<p>See &e;</p><iframe src=\"" + other + "\"></iframe>")))
        .contains("See")
        .doesNotContain("Zebras");
    Path docx = Files.copy(FILES.resolve("pandoc.docx"), folder.resolve("a.docx"));
    try (FileSystem zip = FileSystems.newFileSystem(docx)) {
      Path body = zip.getPath("word/document.xml");
      Files.writeString(
          body,
          Files.readString(body)
              .replaceFirst("<w:document", entity + "<w:document")
              .replace("Payment<", "&e;<"));
    }
    Run run = Run.of("convert", "--to=text", docx);
    run.failed(1, "a.docx", "damaged");
    assertThat(run.out() + run.err()).doesNotContain("Zebras");
  }

  @Test
  void aPageIsReadInTheEncodingThatItNames() throws IOException {
    byte[] bytes =
        "<meta charset=iso-8859-1><p>“Café”</p>".getBytes(Charset.forName("windows-1252"));
    assertThat(text(Files.write(folder.resolve("a.html"), bytes))).isEqualTo("“Café”\n");
    Path unnamed =
        Files.write(folder.resolve("b.html"), Arrays.copyOfRange(bytes, 25, bytes.length));
    Run.of("annotate", unnamed).failed(1, "b.html:1", "--encoding");
  }
}
