package dev.graft.learn;

import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Immutable numbered labels. They only ever grow, so a label keeps its number in adaptation. */
public final class Labels {
  public static final Labels EMPTY = new Labels(List.of());

  private final List<String> names;
  private final Object2IntOpenHashMap<String> ids = new Object2IntOpenHashMap<>();

  private Labels(Collection<String> names) {
    this.names = List.copyOf(names);
    ids.defaultReturnValue(-1);
    for (int id = 0; id < this.names.size(); id++) {
      ids.put(this.names.get(id), id);
    }
  }

  /** These labels, then the new ones among {@code more} in order of first appearance. */
  public Labels plus(Collection<String> more) {
    Set<String> all = new LinkedHashSet<>(names);
    all.addAll(more);
    return new Labels(all);
  }

  public int size() {
    return names.size();
  }

  /** A label's number, or -1. */
  public int id(String name) {
    return ids.getInt(name);
  }

  public String name(int id) {
    return names.get(id);
  }

  public List<String> names() {
    return names;
  }

  public void write(SectionWriter out) {
    out.writeStrings(names);
  }

  /** Reads labels that are each the value of a column. */
  public static Labels read(SectionReader in) {
    return read(in, fields -> fields.length == 1 && !fields[0].isEmpty());
  }

  /** Reads labels that are made of fields between tabs, and must be sound by the given test. */
  public static Labels read(SectionReader in, Predicate<String[]> isSound) {
    Labels labels = new Labels(in.readStrings());
    in.require(labels.ids.size() == labels.size(), "a label is listed twice");
    for (String name : labels.names) {
      in.require(
          name.indexOf('\n') < 0 && isSound.test(name.split("\t", -1)), "a label is malformed");
    }
    return labels;
  }
}
