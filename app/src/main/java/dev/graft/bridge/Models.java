package dev.graft.bridge;

import dev.graft.Graft;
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
    Graft model =
        call.isOn(argument + ".held") ? Graft.load(name, call.stream(argument)) : Graft.named(name);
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
