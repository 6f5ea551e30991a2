package dev.graft.format;

import dev.graft.text.Spacing;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Names the documents of one job, so that neither they nor their sentences share an id. */
public final class DocumentIds {
  /** Hashes, since there may be millions of records. */
  private final LongSet prefixes = new LongOpenHashSet();

  /** A file's name without its folder, {@code .txt} and {@code .gz}. */
  public static String of(String file) {
    return tail(file, 1);
  }

  /**
   * An id for each file: its path below the folder that was named, or else its name. Files that
   * would share one get as many of their folders as it takes.
   *
   * @param depths how many names of each path lie below a named folder; 1 for a named file
   */
  public static List<String> of(List<String> files, List<Integer> depths) {
    String[] ids = new String[files.size()];
    Arrays.setAll(ids, i -> tail(files.get(i), depths.get(i)));
    boolean grown = true;
    for (int more = 1; grown; more++) {
      Map<String, Set<String>> owners = new HashMap<>();
      for (int i = 0; i < ids.length; i++) {
        owners
            .computeIfAbsent(ids[i], id -> new HashSet<>())
            .add(tail(files.get(i), Integer.MAX_VALUE));
      }
      grown = false;
      for (int i = 0; i < ids.length; i++) {
        if (owners.getOrDefault(ids[i], Set.of()).size() > 1) {
          String longer = tail(files.get(i), depths.get(i) + more);
          grown |= !longer.equals(ids[i]);
          ids[i] = longer;
        }
      }
    }
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < ids.length; i++) {
      ids[i] = unique(ids[i], taken.size(), taken::add);
    }
    return List.of(ids);
  }

  /** The inputs with their ids, and with their paths as metadata if they {@link #needPaths}. */
  public static List<Input> assign(List<Input> inputs) {
    List<String> files = inputs.stream().map(Input::name).toList();
    List<String> ids = of(files, inputs.stream().map(Input::depth).toList());
    boolean paths = needPaths(files, ids) || inputs.stream().anyMatch(Input::isInFolder);
    List<Input> named = new ArrayList<>();
    for (Input input : inputs) {
      named.add(
          input.hasId()
              ? input
              : input.withId(ids.get(named.size()), paths && input.path() != null));
    }
    return named;
  }

  /** Whether any of some files is more than a plain text under its own name. */
  public static boolean needPaths(List<String> files, List<String> ids) {
    return ids.stream().anyMatch(id -> id.contains("/"))
        || files.stream()
            .anyMatch(file -> DocumentFormat.ofFile(file) != null || Format.JSONL.suits(file));
  }

  private static String tail(String file, int depth) {
    String path = file.replace('\\', '/');
    for (String extension : new String[] {".gz", ".txt"}) {
      if (path.toLowerCase(Locale.ROOT).endsWith(extension)) {
        path = path.substring(0, path.length() - extension.length());
      }
    }
    List<String> names = new ArrayList<>(List.of(path.split("/", -1)));
    names.subList(0, names.size() - 1).removeIf(name -> name.isEmpty() || name.equals("."));
    String id =
        unspaced(String.join("/", names.subList(Math.max(0, names.size() - depth), names.size())));
    return id.isEmpty() ? "text" : id;
  }

  private static String unspaced(String name) {
    StringBuilder id = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      id.append(Spacing.isSpace(name.charAt(i)) ? '_' : name.charAt(i));
    }
    return id.toString();
  }

  /** What the ids of the next document's sentences start with. UD keeps the slash for itself. */
  String prefix(String document) {
    return unique(
        unspaced(document).replace('/', ':'),
        prefixes.size(),
        id ->
            prefixes.add(
                id.chars().asLongStream().reduce(0, (hash, c) -> HashCommon.mix(hash + c))));
  }

  private static String unique(String name, int taken, Predicate<String> take) {
    String id = name;
    for (int copy = taken + 1; !take.test(id); copy++) {
      id = name + "." + copy;
    }
    return id;
  }
}
