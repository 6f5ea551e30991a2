package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The manual against the product, and against itself. */
class ManualTest {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final String OPTION = "(?<![\\w-])(--?[a-zA-Z][a-z-]*)";
  private static final Map<Path, String> PAGES = new TreeMap<>();

  @BeforeAll
  static void read() throws IOException {
    for (String folder : List.of("", "docs", "examples", "models")) {
      try (Stream<Path> files = Files.walk(ROOT.resolve(folder), folder.isEmpty() ? 1 : 2)) {
        for (Path page : files.filter(file -> file.toString().endsWith(".md")).toList()) {
          PAGES.put(page, Files.readString(page));
        }
      }
    }
  }

  @Test
  void theReferenceHasEveryCommandAndOptionAndNoOther() {
    Map<String, String> sections = new HashMap<>();
    for (String section : PAGES.get(ROOT.resolve("docs/commands.md")).split("(?m)^#+ ", -1)) {
      sections.put(section.lines().findFirst().orElse(""), section);
    }
    Set<String> shared = new HashSet<>(find(OPTION, sections.get("Shared options")));
    Set<String> real = check(Main.withAllCommands(), shared, sections);
    sections.remove("The release archive");
    assertThat(find(OPTION, String.join("", sections.values()).replace("-Xmx", "")))
        .isSubsetOf(real);
  }

  /** Returns the options of a command and of those under it. */
  private static Set<String> check(
      CommandLine command, Set<String> inherited, Map<String, String> sections) {
    Set<String> documented = new HashSet<>(inherited);
    String name = command.getCommandSpec().qualifiedName().replaceFirst("graft ?", "");
    if (!name.isEmpty()) {
      assertThat(sections).containsKey(name);
      documented.addAll(find(OPTION, sections.get(name)));
    }
    Set<String> options = new HashSet<>(command.getCommandSpec().optionsMap().keySet());
    assertThat(options).as("the options of graft " + name).isSubsetOf(documented);
    command.getSubcommands().values().forEach(c -> options.addAll(check(c, documented, sections)));
    return options;
  }

  @Test
  void everyExampleIsAValidCall() {
    List<String> wrong = new ArrayList<>();
    List<String> calls = new ArrayList<>();
    String call = "(?m)(?:^ *(?:\\$ )?|\\| |&& )(?:\\./)?graft ([^|&>#`\n]*)";
    PAGES.values().forEach(page -> calls.addAll(find(call, page.replace("\\\n", " "))));
    // Brackets and dots mark a synopsis.
    calls.removeIf(line -> line.contains("[") || line.contains("..."));
    CommandLine graft = Main.withAllCommands();
    for (String line : calls) {
      try {
        graft.parseArgs(line.strip().replaceAll("\"[^\"]*\"", "quoted").split(" +", -1));
      } catch (ParameterException e) {
        wrong.add(line + ": " + e.getMessage());
      }
    }
    assertThat(calls).hasSizeGreaterThan(50);
    assertThat(wrong).isEmpty();
  }

  @Test
  void linksResolveAndTheReadmeListsEveryPage() {
    List<String> broken = new ArrayList<>();
    Set<Path> listed = new HashSet<>();
    PAGES.forEach(
        (page, text) -> {
          for (String link : find("]\\((?!https?:)([^) ]+)\\)", text)) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]).normalize();
            if (!Files.exists(target)
                || (parts.length > 1 && !anchors(target).contains(parts[1]))) {
              broken.add(ROOT.relativize(page) + " -> " + link);
            }
            if (page.equals(ROOT.resolve("README.md"))) {
              listed.add(target);
            }
          }
        });
    assertThat(broken).isEmpty();
    assertThat(PAGES.keySet())
        .filteredOn(page -> page.startsWith(ROOT.resolve("docs")))
        .isSubsetOf(listed);
  }

  /** The headings' anchors, as GitHub makes them. */
  private static List<String> anchors(Path page) {
    return find("(?m)^#+ (.*)", PAGES.getOrDefault(page, "")).stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static List<String> find(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
