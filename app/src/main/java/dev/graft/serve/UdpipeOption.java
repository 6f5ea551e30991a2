package dev.graft.serve;

import dev.graft.error.UsageException;
import dev.graft.text.Printable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A value of UDPipe's form {@code name=flag;flag}, with nothing in it that Graft would ignore. */
record UdpipeOption(String name, Set<String> flags) {
  /** Reads a format; {@code known} has each supported one's flags. */
  static UdpipeOption format(String parameter, String value, Map<String, List<String>> known) {
    String[] parts = value.split("=", 2);
    List<String> supported = known.get(parts[0]);
    if (supported == null) {
      throw unsupported("the " + parameter + " format", parts[0], new TreeSet<>(known.keySet()));
    }
    return of(parts[0], parts.length > 1 ? parts[1] : "", supported);
  }

  /** As in UDPipe, a flag is on whatever its value. */
  static UdpipeOption of(String name, String value, List<String> supported) {
    Set<String> flags = new HashSet<>();
    for (String item : value.split(";", -1)) {
      String flag = item.split("=", 2)[0];
      if (!item.isEmpty() && !supported.contains(flag)) {
        throw unsupported("the " + name + " option", flag, supported);
      }
      flags.add(flag);
    }
    return new UdpipeOption(name, flags);
  }

  static UsageException unsupported(String what, String name, Iterable<String> supported) {
    String list = String.join(", ", supported);
    return new UsageException(
        "%s %s is not supported; Graft has %s"
            .formatted(what, Printable.quote(name), list.isEmpty() ? "none" : list));
  }

  boolean has(String flag) {
    return flags.contains(flag);
  }
}
