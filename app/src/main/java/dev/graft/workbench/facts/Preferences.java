package dev.graft.workbench.facts;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Json;
import java.util.List;

/** What the user has chosen in the page. It is kept with the project. */
public final class Preferences {
  private static final String KEY = "preferences";
  private static final int LONGEST = 60;
  private static final int MOST_ROLES = 50;

  /** What the annotator corrects. */
  public enum View {
    FACTS,
    TREES
  }

  /**
   * All of the choices.
   *
   * @param annotator the name that new annotation carries, or nothing
   * @param roles the names of the user's own roles
   * @param settled whether the user has said what matters
   */
  public record Choices(
      View view, String annotator, Interests interests, List<String> roles, boolean settled) {
    public Choices {
      annotator = name(annotator);
      require(roles.size() <= MOST_ROLES, "name at most " + MOST_ROLES + " roles");
      roles =
          roles.stream()
              .map(role -> name(role).replace(' ', '_'))
              .filter(role -> !role.isEmpty())
              .distinct()
              .toList();
    }

    private static String name(String typed) {
      require(typed.length() <= LONGEST, "a name has at most " + LONGEST + " letters");
      return typed.replaceAll("[\\p{Cc}\\p{Z}]+", " ").strip();
    }

    public Choices with(View other) {
      return new Choices(other, annotator, interests, roles, settled);
    }
  }

  private final Database db;
  private volatile Choices choices;

  /** A project that has chosen nothing yet gets this view. */
  public Preferences(Database db, View usual) {
    this.db = db;
    String kept = db.setting(KEY, "");
    choices =
        kept.isEmpty()
            ? new Choices(usual, "", Interests.ALL, List.of(), false)
            : Json.read(kept, Choices.class);
    set(choices);
  }

  public Choices get() {
    return choices;
  }

  public boolean showsFacts() {
    return choices.view == View.FACTS;
  }

  public synchronized void set(Choices changed) {
    db.set(KEY, Json.write(changed));
    choices = changed;
  }
}
