// The results: the pool's facts as a table, to filter, to download and to correct.
import { byId, classes, counted, field, html, save, show } from "../common/dom.js";
import { attempt, get, request } from "./api.js";
import { actionOf, chip } from "./fact.js";

/** @typedef {import("./fact.js").Fact} Fact */
/** @typedef {{sentence: number, document: string, fact: Fact, confirmed: boolean, unsure: boolean, change: string, earlier: Fact | null}} Listed */
/** @typedef {{name: string, facts: number}} Tally */
/** @typedef {{verbs: Tally[], modals: Tally[], changed: number}} Facets */

const FILTERS = ["q", "verb", "modal", "polarity", "only"];
/** @type {Record<string, string>} */
const CHANGES = { new: "new", changed: "changed", gone: "no longer found" };

/** @type {((fact: Fact) => string[])[]} what each cell says, to tell whether a round changed it */
const CELLS = ["ARG0", "ARG1"].map(
  (wanted) => (fact) => fact.parts.filter(({ role }) => role === wanted).map(({ text }) => text),
);

/** @param {Fact} fact */
const rest = ({ parts }) => parts.filter(({ role }) => role !== "ARG0" && role !== "ARG1");

/** @type {(now: string, before: string | undefined) => import("../common/dom.js").Child[]} */
const revised = (now, before) =>
  before === undefined || before === now
    ? [now]
    : [before && html("del", {}, before), now && html("ins", {}, now)];

/** @type {(listed: Listed, open: () => unknown) => HTMLElement} */
function row({ document, fact, confirmed, unsure, change, earlier }, open) {
  const [who, what] = CELLS.map((cell) =>
    html(
      "td",
      { dir: "auto" },
      ...revised(cell(fact).join("; "), earlier ? cell(earlier).join("; ") : undefined),
    ),
  );
  /** @type {(from: Fact, other: Fact | null, tag: "ins" | "del") => HTMLElement[]} */
  const details = (from, other, tag) =>
    rest(from).flatMap((part) => {
      const same =
        !other || rest(other).some(({ role, text }) => role === part.role && text === part.text);
      return same && tag === "del"
        ? []
        : [html("p", {}, chip(part), html(same ? "bdi" : tag, {}, part.text))];
    });
  return html(
    "tr",
    {
      class: classes({ gone: change === "gone" }),
      tabindex: 0,
      click: attempt(open),
      keydown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && attempt(open)(),
    },
    who,
    html(
      "td",
      {},
      html("b", {}, ...revised(actionOf(fact), earlier ? actionOf(earlier) : undefined)),
      html("p", { class: "note" }, ...revised(fact.meaning, earlier?.meaning)),
    ),
    what,
    html(
      "td",
      {},
      ...(earlier ? details(earlier, fact, "del") : []),
      ...details(fact, earlier, "ins"),
    ),
    html(
      "td",
      {},
      html("bdi", { class: "note" }, document),
      html(
        "p",
        {},
        confirmed && html("span", { class: "label fixed" }, "confirmed"),
        unsure && html("span", { class: "label asked" }, "unsure"),
        change && html("span", { class: "label mended" }, CHANGES[change]),
      ),
    ),
  );
}

/** @type {(id: string, tallies: Tally[], fixed: number) => void} keeps the first options, and the choice */
function offer(id, tallies, fixed) {
  const select = /** @type {HTMLSelectElement} */ (byId(id));
  const { value } = select;
  // An open list must not change under the pointer.
  if (document.activeElement === select && select.length > fixed) return;
  const kept = [...select.options].filter(
    (option, i) => i < fixed || (option.selected && !tallies.some(({ name }) => name === value)),
  );
  show(
    select,
    ...kept,
    ...tallies.map(({ name, facts }) => html("option", { value: name }, `${name} (${facts})`)),
  );
  select.value = value;
}

/**
 * Returns the function that shows the view.
 * @param {(sentence: number, word: number) => Promise<void>} open
 */
export function connectResults(open) {
  let latest = 0;
  let shown = { offset: 0, key: "", json: "" };
  const filter = () =>
    Object.fromEntries(FILTERS.map((name) => [name, field(`facts-${name}`).value]));

  /** @param {number} offset */
  async function list(offset) {
    const own = ++latest;
    /** @type {{total: number, pageSize: number, facts: Listed[]}} */
    const listing = await get("facts", { ...filter(), offset: String(offset) });
    const { total, pageSize, facts } = listing;
    if (own !== latest) return;
    if (offset > 0 && !facts.length) return list(0);
    if (offset !== shown.offset) byId("views").scrollTop = 0;
    const json = JSON.stringify([offset, listing]);
    if (json === shown.json) return;
    shown = { ...shown, offset, json };
    show(byId("facts-count"), counted(total, "fact"));
    show(
      byId("facts-rows"),
      ...facts.map((listed) => row(listed, () => open(listed.sentence, listed.fact.word))),
    );
    show(
      byId("facts-pages"),
      total === 0 && html("span", { class: "note" }, "No fact matches."),
      offset > 0 && html("button", { click: attempt(() => list(offset - pageSize)) }, "Previous"),
      total > pageSize &&
        html("span", { class: "note" }, `${offset + 1} to ${offset + facts.length}`),
      offset + pageSize < total &&
        html("button", { click: attempt(() => list(offset + pageSize)) }, "Next"),
    );
  }

  async function download() {
    const format = field("facts-format").value;
    const button = /** @type {HTMLButtonElement} */ (byId("facts-download"));
    Object.assign(button, { disabled: true, textContent: "Writing…" });
    try {
      save(`facts.${format}`, await (await request("facts/file", { ...filter(), format })).blob());
    } finally {
      Object.assign(button, { disabled: false, textContent: "Download" });
    }
  }

  byId("facts-filters").addEventListener(
    "input",
    attempt(() => list(0)),
  );
  byId("facts-filters").addEventListener("submit", (event) => event.preventDefault());
  byId("facts-download").addEventListener("click", attempt(download));

  /** @type {(status: import("./status.js").Status, visit: number) => Promise<void>} */
  return async ({ round, model, finished, listing, listed, pool }, visit) => {
    // A large pool is fetched again only now and then while it is being read.
    const key = [visit, round, model, finished, listing, Math.ceil(listed / 5), pool > 0].join();
    if (key === shown.key) return;
    shown.key = key;
    await list(shown.offset);
    /** @type {Facets} */
    const { verbs, modals, changed } = await get("facts/facets");
    offer("facts-verb", verbs, 1);
    offer("facts-modal", modals, 2);
    const showChanged = attempt(() => {
      field("facts-only").value = "changed";
      return list(0);
    });
    show(
      byId("facts-news"),
      listing &&
        listed < 100 &&
        html(
          "span",
          { class: "busy" },
          `The model has read ${listed}% of your documents${round ? "; the other rows are still an earlier round's" : ""}. `,
        ),
      changed > 0 && `Round ${round} changed ${counted(changed, "fact")}. `,
      changed > 0 &&
        html("button", { id: "facts-changed", class: "link", click: showChanged }, "Show them"),
    );
  };
}
