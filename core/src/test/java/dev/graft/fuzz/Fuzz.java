package dev.graft.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Jazzer's entry point, which it knows by the names of these methods. */
public final class Fuzz {
  private static Target target;

  private Fuzz() {}

  /** The arguments are a target's name, such as Columns, and the folder of its corpus. */
  public static void fuzzerInitialize(String[] arguments)
      throws ReflectiveOperationException, IOException {
    target =
        Class.forName("dev.graft.fuzz." + arguments[0] + "Target")
            .asSubclass(Target.class)
            .getDeclaredConstructor()
            .newInstance();
    List<byte[]> seeds = target.seeds();
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(Path.of(arguments[1], "seed-" + i), seeds.get(i));
    }
  }

  public static void fuzzerTestOneInput(byte[] input) {
    target.run(input);
  }
}
