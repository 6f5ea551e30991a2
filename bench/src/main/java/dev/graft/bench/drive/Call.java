package dev.graft.bench.drive;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A command line taken apart for another interface. Its options are written as --name=value. */
record Call(String command, List<Path> files, Map<String, String> options) {
  static Call of(List<String> words) {
    List<Path> files = new ArrayList<>();
    Map<String, String> options = new HashMap<>();
    for (String word : words.subList(1, words.size())) {
      if (word.startsWith("pattern{")) {
        options.put("pattern", word);
      } else if (word.startsWith("--")) {
        String[] parts = word.substring(2).split("=", 2);
        options.put(parts[0], parts.length > 1 ? parts[1] : "");
      } else {
        files.add(Path.of(word));
      }
    }
    return new Call(words.get(0), files, options);
  }

  boolean has(String option) {
    return options.containsKey(option);
  }

  String get(String option, String otherwise) {
    return options.getOrDefault(option, otherwise);
  }

  String[] stages() {
    return has("stages") ? get("stages", "").split(",", -1) : new String[0];
  }
}
