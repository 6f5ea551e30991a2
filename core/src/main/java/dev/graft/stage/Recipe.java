package dev.graft.stage;

import dev.graft.error.Names;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * What a model is made of, as named sizes and rates. The standard recipes are the resources beside
 * this class. A model stores its own, and is adapted by that.
 */
public record Recipe(Profile profile, SortedMap<String, Double> values) {
  /** The networks that a recipe may call for. */
  public enum Network {
    TAGS,
    TRANSITIONS,
    ARCS,
    /** A small arc scorer that completes partial trees. */
    SKETCH,
    /** One trunk for all the stages of a new model. */
    JOINT
  }

  private static final String FOLD = "fold.";

  /** A profile's file has only what differs from the fast one's. */
  public static Recipe of(Profile profile) {
    Properties properties = new Properties();
    for (Profile each : EnumSet.of(Profile.FAST, profile)) {
      try (InputStream in = Recipe.class.getResourceAsStream(each + ".properties")) {
        properties.load(in);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    SortedMap<String, Double> values = new TreeMap<>();
    properties.forEach((name, value) -> values.put((String) name, Double.valueOf((String) value)));
    return new Recipe(profile, values);
  }

  /** Whether the stages read the vectors of a pretrained encoder. */
  public boolean readsEncoder() {
    return get("encoder") > 0;
  }

  /** The weight of an adviser's arc, against 1 for the arc scorer's. */
  public float advice() {
    return (float) get("advice");
  }

  /** The most clusters of the encoder's vectors that the role labeller reads. */
  public int clusters() {
    return (int) get("clusters");
  }

  /** The folds in which a stage annotates the training data of later ones. */
  public int folds(String stage) {
    return (int) Math.max(2, get(stage + ".folds"));
  }

  public boolean has(Network network) {
    return get(Names.of(network) + ".layers") >= 1;
  }

  /** A network, with its layers so many times as wide. */
  public NetworkRecipe of(Network network, double scale) {
    ToDoubleFunction<String> own = name -> get(Names.of(network) + "." + name);
    ToIntFunction<String> size =
        name -> (int) Math.max(1, Math.ceil(scale * own.applyAsDouble(name)));
    return new NetworkRecipe(
        readsEncoder(),
        size.applyAsInt("width"),
        size.applyAsInt("units"),
        (int) Math.max(1, own.applyAsDouble("layers")),
        size.applyAsInt("hidden"),
        size.applyAsInt("labelUnits"),
        size.applyAsInt("roleUnits"),
        (int) Math.max(get("minCount"), own.applyAsDouble("minCount")),
        own.applyAsDouble("rate"),
        own.applyAsDouble("dropout"),
        own.applyAsDouble("words"),
        (int) own.applyAsDouble("adaptationEpochs"),
        own.applyAsDouble("adaptation.words"),
        own.applyAsDouble("adaptationDropout"));
  }

  /** The rougher recipe of a stage that only annotates a fold of a later one's training data. */
  Recipe forFold() {
    SortedMap<String, Double> rough = new TreeMap<>(values);
    values
        .subMap(FOLD, FOLD + "~")
        .forEach((name, value) -> rough.put(name.substring(FOLD.length()), value));
    return new Recipe(profile, rough);
  }

  private double get(String name) {
    return values.getOrDefault(name, 0.0);
  }

  public void write(SectionWriter out) {
    out.writeString(profile.toString());
    out.writeStrings(values.keySet());
    out.writeLongs(values.values().stream().mapToLong(Double::doubleToLongBits).toArray());
  }

  /** What a stored recipe does not name is as in the standard one. */
  public static Recipe read(SectionReader in) {
    int profile =
        Stream.of(Profile.values()).map(Profile::toString).toList().indexOf(in.readString());
    List<String> names = in.readStrings();
    long[] numbers = in.readLongs();
    in.require(profile >= 0 && names.size() == numbers.length, "its recipe is malformed");
    Recipe recipe = of(Profile.values()[profile]);
    for (int i = 0; i < numbers.length; i++) {
      double value = Double.longBitsToDouble(numbers[i]);
      in.require(value >= 0 && value <= limit(names.get(i)), "its recipe is out of range");
      recipe.values.put(names.get(i), value);
    }
    return recipe;
  }

  private static double limit(String name) {
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "words" -> 1e9;
      case "layers", "folds" -> 8;
      case "rate", "dropout", "adaptationDropout" -> 0.9;
      default -> 1024;
    };
  }
}
