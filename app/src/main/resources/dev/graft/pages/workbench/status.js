// What the page says of the server's state: the header, and the notes that depend on it.
import { byId, counted } from "../common/dom.js";
import { calm, warn } from "./banner.js";

/**
 * @typedef {Record<"round" | "pool" | "finished" | "open" | "last" | "unlearnt" | "pending" | "batch" | "percent", number>
 *   & Record<"roles" | "reading" | "adapting" | "ranking", boolean>
 *   & {model: string, offer: string, failures: string[]}} Status
 */

/** @type {Record<string, [string, string]>} */
const OFFERS = {
  "en-large": ["Use the large model", "en-large makes fewer mistakes, and ranks a new pool slower"],
  en: ["Use the fast model", "en ranks a new pool faster, and makes more mistakes"],
};

/** @param {Status} status */
function workOf({ adapting, reading, ranking, percent }) {
  if (adapting) return "adapting…";
  if (reading) return "reading the pool…";
  return ranking ? `ranking ${percent}%` : "";
}

/** @param {Status} status */
function drawDownloads({ round, open, unlearnt, adapting }) {
  byId("model").textContent = round ? `Model of round ${round}` : "Starting model";
  const remedy = adapting ? "The round that is running will." : "Adapt now makes one that has.";
  byId("unfinished").textContent = [
    open && `Not in the download until finished: ${counted(open, "sentence")} with edits.`,
    unlearnt &&
      `This model has not learnt from ${counted(unlearnt, "finished sentence")}. ${remedy}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Status} status */
export function drawStatus(status) {
  const { model, round, pending, batch, pool, failures } = status;
  const name = round ? `${model}, round ${round}` : `${model}, not adapted yet`;
  document.title = `${name} · Graft workbench`;
  byId("in-use").textContent = name;
  byId("activity").textContent = workOf(status);
  const more = counted(Math.max(1, batch - pending), "more sentence");
  byId("status").textContent = `Adapts after ${more} · ${counted(pool, "sentence")} in the pool`;
  byId("empty").textContent = workOf(status)
    ? "Choosing the next sentence…"
    : `${pool ? "Nothing in the pool is left to annotate" : "The pool is empty"}. Add text under Files.`;
  drawDownloads(status);
  if (!byId("offer").hasAttribute("disabled")) {
    const [label, reason] = OFFERS[status.offer] ?? ["", ""];
    const title = `${reason}. You can switch until the model first adapts.`;
    Object.assign(byId("offer"), { hidden: !label, textContent: label, title });
  }
  if (failures.length) warn("job", failures.join("; "));
  else calm("job");
}
