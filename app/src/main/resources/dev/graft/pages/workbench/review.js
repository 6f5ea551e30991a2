// Searches the sentences that have been seen, and reopens them.
import { attempt, get, request } from "./api.js";
import { byId, counted, field, html, show } from "../common/dom.js";

/** @typedef {{id: number, state: string, heldOut: boolean, text: string, corrections: number}} Hit */

/** @type {Record<string, string>} */
const STATES = { done: "accepted", partial: "answers only", open: "open", skipped: "skipped" };

const PATTERN = /^\s*(pattern|with|without)\s*\{/;

/**
 * Returns the function that shows the view.
 * @param {(id: number) => Promise<void>} reopen
 */
export function connectReview(reopen) {
  let latest = 0;
  let shown = 0;
  /** @type {(offset?: number) => Promise<void>} without an offset, it stays on its page */
  const search = async (offset = shown) => {
    const own = ++latest;
    const query = field("query").value;
    // A pattern that is still being typed is no mistake yet.
    if (PATTERN.test(query) && !query.trimEnd().endsWith("}")) return;
    /** @type {{pattern: string}} */
    const focus = await get("focus");
    /** @type {(label: string, pattern: string) => HTMLElement} */
    const focusOn = (label, pattern) =>
      html(
        "button",
        {
          click: attempt(async () => {
            await request("focus", { pattern }, { method: "POST" });
            await search();
          }),
        },
        label,
      );
    /** @type {{total: number, pageSize: number, hits: Hit[]}} */
    const { total, pageSize, hits } = await get("sentences", {
      q: query,
      state: field("state").value,
      offset: String(offset),
    });
    if (own !== latest) return;
    if (offset > 0 && !hits.length) return search(0);
    if (offset !== shown) byId("views").scrollTop = 0;
    shown = offset;
    show(
      byId("hits"),
      focus.pattern !== "" &&
        html("p", { class: "note" }, `The next sentences are chosen to match ${focus.pattern}`),
      focus.pattern !== "" && focusOn("Choose from the whole pool", ""),
      PATTERN.test(query) &&
        query.trim() !== focus.pattern &&
        focusOn("Correct more like these", query),
      html("p", { class: "note" }, counted(total, "sentence")),
      ...hits.map(({ id, state, heldOut, text, corrections }) =>
        html(
          "button",
          { class: "hit", click: attempt(() => reopen(id)) },
          html("span", { dir: "auto" }, text),
          html(
            "span",
            { class: "note" },
            [
              STATES[state],
              ...(heldOut ? ["held out"] : []),
              counted(corrections, "correction"),
            ].join(", "),
          ),
        ),
      ),
      offset > 0 && html("button", { click: attempt(() => search(offset - pageSize)) }, "Newer"),
      offset + pageSize < total &&
        html("button", { click: attempt(() => search(offset + pageSize)) }, "Older"),
    );
  };
  byId("search").addEventListener(
    "input",
    attempt(() => search(0)),
  );
  byId("search").addEventListener("submit", (event) => event.preventDefault());
  return search;
}
