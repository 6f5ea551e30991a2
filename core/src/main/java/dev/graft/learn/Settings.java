package dev.graft.learn;

import dev.graft.error.UsageException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The settings that differ from their defaults, by name. */
public record Settings(Map<String, Double> values) {
  public static final Settings DEFAULT = new Settings(Map.of());

  public Settings {
    values = Map.copyOf(values);
  }

  public double get(Setting setting) {
    return values.getOrDefault(setting.name(), setting.standard());
  }

  public int getInt(Setting setting) {
    return (int) Math.round(get(setting));
  }

  public Settings with(Setting setting, double value) {
    Map<String, Double> changed = new TreeMap<>(values);
    changed.put(setting.name(), value);
    return new Settings(changed);
  }

  /** Refuses a name that is not known, and a value outside its setting's range. */
  public void check(List<Setting> known) {
    for (String name : values.keySet()) {
      if (known.stream().noneMatch(setting -> setting.name().equals(name))) {
        List<String> names = known.stream().map(Setting::name).toList();
        throw new UsageException(
            "unknown setting '" + name + "'; the settings are " + String.join(", ", names));
      }
    }
    for (Setting setting : known) {
      double value = get(setting);
      if (!(value >= setting.min() && value <= setting.max())) {
        throw new UsageException(
            "%s must be between %s and %s"
                .formatted(setting.name(), format(setting.min()), format(setting.max())));
      }
    }
  }

  /** A value as a user would type it. */
  public static String format(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
