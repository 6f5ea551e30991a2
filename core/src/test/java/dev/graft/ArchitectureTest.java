package dev.graft;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import dev.graft.neural.Layer;
import dev.graft.neural.Objective;
import dev.graft.neural.Trunk;
import dev.graft.neural.TrunkPass;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<List<String>> ROWS =
      List.of(
          List.of("error"),
          List.of("text", "math", "store"),
          List.of("learn"),
          List.of("format", "eval", "encode"),
          List.of("stage"),
          List.of("neural"),
          List.of("tokenize", "tag", "parse", "srl"),
          List.of("pipeline"),
          List.of("adapt", "active", "check", "extract", "search"),
          List.of("job"),
          List.of("experiment"));

  private static final String API = "dev.graft";

  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.graft");

  @Test
  void packagesImportOnlyFromRowsAboveTheirOwn() {
    for (int row = 0; row < ROWS.size(); row++) {
      for (String name : ROWS.get(row)) {
        String[] forbidden =
            ROWS.subList(row, ROWS.size()).stream()
                .flatMap(List::stream)
                .filter(other -> !other.equals(name))
                .map(other -> "dev.graft." + other + "..")
                .toArray(String[]::new);
        noClasses()
            .that()
            .resideInAPackage("dev.graft." + name + "..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(forbidden)
            .orShould()
            .dependOnClassesThat()
            .resideInAPackage(API)
            .check(CORE);
      }
    }
  }

  @Test
  void theApiShowsNoInternalType() {
    List<String> shown =
        CORE.getPackage(API).getClasses().stream()
            .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(member -> member.getAllInvolvedRawTypes().stream())
            .map(type -> type.getBaseComponentType().getPackageName())
            .distinct()
            .toList();
    assertThat(shown)
        .contains(API)
        .allMatch(
            name -> name.equals(API) || name.equals(API + ".error") || name.startsWith("java."));
  }

  @Test
  void noPackagesFormACycle() {
    SlicesRuleDefinition.slices().matching("dev.(**)").should().beFreeOfCycles().check(CORE);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            CORE.stream()
                .filter(type -> type.isTopLevelClass())
                .map(type -> type.getSimpleName())
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void headsKnowOnlyVectors() {
    noClasses()
        .that()
        .implement(Layer.class)
        .or()
        .implement(Objective.Loss.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Trunk.class, TrunkPass.class)
        .check(CORE);
  }

  @Test
  void learnersHaveNoNotionOfASentence() {
    noClasses()
        .that()
        .resideInAPackage("dev.graft.learn..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.graft.text..")
        .check(CORE);
  }

  @Test
  void theLibraryNeverPrintsErrorsOrExits() {
    noClasses()
        .should()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(CORE);
  }
}
