// What the user chooses for the project: what matters, the view, a name, and roles of their own.
import { byId, field, html, show } from "../common/dom.js";
import { attempt, get } from "./api.js";

/** @typedef {{view: "facts" | "trees", annotator: string, interests: {verbs: string[], pattern: string}, roles: string[], settled: boolean}} Choices */

/** How many of the pool's verbs are suggested. */
const SUGGESTED = 40;

/** @param {string} typed */
const listed = (typed) =>
  typed
    .split(/[,;\n]/)
    .map((item) => item.trim())
    .filter(Boolean);

/**
 * Returns the function that shows the view.
 * @param {(changes: Partial<Choices>) => Promise<void>} choose
 */
export function connectProject(choose) {
  /** @type {import("./results.js").Tally[]} */
  let verbs = [];
  let shown = { visit: 0, key: "" };
  const typed = () => listed(field("verbs").value.toLowerCase());

  function draw() {
    /** @param {string} name */
    const toggle = (name) => {
      const others = typed().filter((verb) => verb !== name);
      field("verbs").value = (typed().includes(name) ? others : [...others, name]).join(", ");
      mark();
    };
    show(
      byId("suggested"),
      ...verbs.map(({ name, facts }) =>
        html(
          "button",
          { type: "button", "data-verb": name, click: () => toggle(name) },
          name,
          html("span", { class: "note" }, String(facts)),
        ),
      ),
      !verbs.length &&
        html("span", { class: "note" }, "The commonest verbs of your documents will appear here."),
    );
    mark();
  }

  function mark() {
    for (const button of byId("suggested").querySelectorAll("button"))
      button.setAttribute("aria-pressed", String(typed().includes(button.dataset.verb ?? "")));
    const some = typed().length > 0 || field("pattern").value.trim() !== "";
    byId("start").textContent =
      field("view").value === "trees"
        ? "Save"
        : some
          ? "Ask me about these"
          : "Ask me about everything";
    byId("matters").hidden = field("view").value === "trees";
  }

  byId("choices").addEventListener("input", mark);
  byId("choices").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(async () => {
      await choose({
        view: field("view").value === "trees" ? "trees" : "facts",
        annotator: field("annotator").value,
        interests: { verbs: typed(), pattern: field("pattern").value },
        roles: listed(field("own-roles").value),
        settled: true,
      });
      location.hash = "edit";
    })();
  });

  /** @type {(status: import("./status.js").Status, visit: number) => Promise<void>} */
  return async ({ choices, roles, listing, listed, pool }, visit) => {
    if (visit !== shown.visit) {
      field("verbs").value = choices.interests.verbs.join(", ");
      field("pattern").value = choices.interests.pattern;
      field("annotator").value = choices.annotator;
      field("own-roles").value = choices.roles.join(", ").replaceAll("_", " ");
      field("view").value = choices.view;
      field("view").disabled = !roles;
      mark();
    }
    // Suggestions that move while the user picks among them would be hit by mistake.
    const key = [visit, listing, pool > 0, Math.ceil(listed / 25)].join();
    const fresh =
      key !== shown.key && (visit !== shown.visit || !byId("suggested").matches(":hover"));
    shown = { visit, key: fresh ? key : shown.key };
    if (fresh && roles && choices.view === "facts") {
      verbs = (await get("facts/facets")).verbs.slice(0, SUGGESTED);
      draw();
    }
  };
}
