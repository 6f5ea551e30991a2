package dev.graft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The release's launcher, in an environment as bare as cron's. */
@EnabledOnOs(OS.LINUX)
class LauncherTest {
  @TempDir Path folder;

  /** The jar is not built yet, so one that only points at the classes stands in for it. */
  @BeforeEach
  void install() throws IOException {
    FileUtils.copyDirectory(new File("src/main/dist"), folder.resolve("home").toFile());
    Manifest manifest = new Manifest();
    Attributes entries = manifest.getMainAttributes();
    entries.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    entries.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
    entries.put(
        Attributes.Name.CLASS_PATH,
        Stream.of(System.getProperty("java.class.path").split(":"))
            .map(entry -> Path.of(entry).toUri().toString())
            .collect(Collectors.joining(" ")));
    new JarOutputStream(Files.newOutputStream(folder.resolve("home/graft-app.jar")), manifest)
        .close();
  }

  private String run(String script) throws Exception {
    ProcessBuilder shell =
        new ProcessBuilder("bash", "-ec", script)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    shell.environment().keySet().removeIf(name -> !name.equals("PATH"));
    shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = shell.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  /** The shell makes and removes the names, since this JVM's own locale may lack their letters. */
  @ParameterizedTest
  @ValueSource(strings = {"", "LC_ALL=C", "LANG=xx_XX.UTF-8"})
  void readsNamesBeyondAsciiInAnyLocale(String locale) throws Exception {
    String script =
        """
        home=Jos$'\\303\\251' file=caf$'\\303\\251'.txt
        trap 'rm -r "$home"' EXIT
        mv home "$home"
        echo 'It works.' >"$home/$file"
        %s bash "$home/bin/graft" check "$home/$file"
        """;
    assertThat(run(script.formatted(locale))).contains("José/café.txt: no problems");
  }

  @ParameterizedTest
  @ValueSource(strings = {"GRAFT_OPTS=-XX:+UseG1GC", "JAVA_TOOL_OPTIONS=-XX:+UseParallelGC"})
  void startsWithAnotherCollector(String options) throws Exception {
    assertThat(run(options + " bash home/bin/graft --help")).contains("annotate");
  }

  @Test
  void keepsNoVectorsUnlessACacheIsNamed() throws Exception {
    run("echo 'It works.' | XDG_CACHE_HOME=$PWD bash home/bin/graft select -m en-large --words 9");
    assertThat(folder.resolve("graft").toFile().list()).containsExactly("native");
  }
}
