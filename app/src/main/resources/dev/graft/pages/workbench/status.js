// What the page says of the server's state: the header, and the notes that depend on it.
import { byId, counted, field } from "../common/dom.js";
import { calm, warn } from "./banner.js";

/**
 * @typedef {Record<"round" | "pool" | "finished" | "open" | "last" | "unlearnt" | "pending" | "batch" | "percent" | "listed", number>
 *   & Record<"roles" | "reading" | "adapting" | "ranking" | "listing" | "teaching", boolean>
 *   & {model: string, offer: string, failures: string[], choices: import("./project.js").Choices}} Status
 */

/** @type {Record<string, [string, string]>} */
const OFFERS = {
  "en-large": ["Use the large model", "en-large makes fewer mistakes, and ranks a new pool slower"],
  en: ["Use the fast model", "en ranks a new pool faster, and makes more mistakes"],
};

/** @param {Status} status */
function workOf({ adapting, reading, ranking, percent, choices, teaching }) {
  const facts = choices.view === "facts";
  if (adapting) return facts ? "learning…" : "adapting…";
  if (reading) return facts ? "reading the documents…" : "reading the pool…";
  if (ranking && !(facts && percent === 100))
    return `${facts ? "finding facts" : "ranking"} ${percent}%`;
  return teaching ? "learning from the text…" : "";
}

/** @param {Status} status */
function drawDownloads({ round, open, unlearnt, adapting }) {
  byId("model").textContent = round ? `Model of round ${round}` : "Starting model";
  const remedy = adapting
    ? "The round that is running will."
    : `${byId("adapt").textContent} makes one that has.`;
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
  const facts = status.choices.view === "facts";
  byId("adapt").textContent = facts ? "Learn now" : "Adapt now";
  byId("status").textContent = facts
    ? `${status.finished} done · Graft learns after ${more}`
    : `Adapts after ${more} · ${counted(pool, "sentence")} in the pool`;
  const spent = facts
    ? "No fact that matters is left to ask about. Choose more verbs under Project, or add documents under Files."
    : "Nothing in the pool is left to annotate. Add text under Files.";
  byId("empty").textContent =
    status.adapting || status.reading || status.ranking ? "Choosing the next sentence…" : spent;
  field("query").placeholder = facts
    ? "Search your sentences"
    : "Words, label:nsubj, lemma:wash or pattern { V -[obj]-> X }";
  drawDownloads(status);
  if (!byId("offer").hasAttribute("disabled")) {
    const [label, reason] = OFFERS[status.offer] ?? ["", ""];
    const title = `${reason}. You can switch until the model first adapts.`;
    Object.assign(byId("offer"), { hidden: !label, textContent: label, title });
  }
  if (failures.length) warn("job", failures.join("; "));
  else calm("job");
}
