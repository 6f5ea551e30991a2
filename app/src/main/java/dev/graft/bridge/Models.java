package dev.graft.bridge;

import dev.graft.Graft;
import dev.graft.pipeline.Bundled;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The models that were used last. Python keeps each one's name or bytes, so a model that was
 * dropped here, or that came from another process, is simply loaded again.
 */
final class Models {
  private static final int KEPT = 8;

  private final Map<String, Graft> loaded = new LinkedHashMap<>(2 * KEPT, 0.75f, true);

  /** The model that an argument describes. */
  Graft get(Call call, String argument) {
    String key = call.required(argument + ".key");
    Graft model = known(key);
    if (model == null) {
      model = load(call, argument);
      keep(key, model);
    }
    return model;
  }

  private static Graft load(Call call, String argument) {
    String name = call.required(argument + ".name");
    Graft model;
    if (call.isOn(argument + ".held")) {
      model = Graft.load(name, call.stream(argument));
    } else {
      // A file that Python could not read is opened for its message, and from Python's folder.
      model = Graft.named(Bundled.named(name).isPresent() ? name : call.required("model.file"));
    }
    return call.path(argument + ".encoder").map(model::withEncoder).orElse(model);
  }

  private synchronized @Nullable Graft known(String key) {
    return loaded.get(key);
  }

  private synchronized void keep(String key, Graft model) {
    loaded.put(key, model);
    if (loaded.size() > KEPT) {
      loaded.remove(loaded.keySet().iterator().next());
    }
  }
}
