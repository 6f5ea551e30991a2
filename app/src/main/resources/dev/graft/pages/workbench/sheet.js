// Draws the facts view: the sentence in its paragraph, the fact in hand, and the sentence's others.
import { byId, classes, counted, html, sentence, show } from "../common/dom.js";
import { actionOf, colourOf, summary } from "./fact.js";
import { fitNames, passage } from "./passage.js";

/** @typedef {import("./highlighter.js").Highlighter} Highlighter */
/** @typedef {import("./fact.js").Fact} Fact */

/** The most characters shown of the paragraph on either side. */
const CONTEXT = 260;

/** @param {string} text */
const ending = (text) =>
  text.length > CONTEXT ? `…${text.slice(-CONTEXT).replace(/^\S*/, "")}` : text;

/** @param {string} text */
const opening = (text) =>
  text.length > CONTEXT ? `${text.slice(0, CONTEXT).replace(/\S*$/, "")}…` : text;

/** @type {(view: Highlighter, fact: Fact) => import("../common/dom.js").Child[]} */
function card({ shown, active }, fact) {
  const rows = fact.parts.map(({ role, name, first, text }, i) =>
    html(
      "li",
      { class: classes({ active: i === active }), "data-part": i },
      html(
        "button",
        {
          class: `chip ${colourOf(role)}`,
          "data-do": "role",
          disabled: !first,
          title: "Change the role",
        },
        name,
      ),
      html(
        "bdi",
        {},
        text,
        !first && html("span", { class: "note" }, " (from the start of the list)"),
      ),
      first > 0 &&
        html(
          "button",
          { class: "remove", "data-do": "remove", "aria-label": `Remove ${name}` },
          "×",
        ),
    ),
  );
  return [
    html(
      "h2",
      {},
      html("bdi", {}, actionOf(fact)),
      html(
        "button",
        {
          id: "meaning",
          "data-do": "meaning",
          title: "Change the meaning",
          hidden: !fact.meaning && (shown?.meanings.length ?? 0) < 2,
        },
        fact.meaning || "choose a meaning",
      ),
      html(
        "button",
        {
          id: "negated",
          "data-do": "negate",
          "aria-pressed": String(fact.negated),
          title: "Whether the sentence denies or forbids it",
        },
        "not",
      ),
      shown?.confirmed && html("span", { class: "label fixed" }, "confirmed"),
    ),
    html("ul", {}, ...rows),
    html("p", { class: "note" }, "Is a part missing? Select its words in the sentence."),
  ];
}

/** @param {Highlighter} view */
export function drawSheet(view) {
  const { sheet, fact, cursor, selection, part } = view;
  const { words, around, copies, facts, deleted } = sheet;
  const others = facts.filter((other) => other.fact.word !== view.word);
  const editing = {
    cursor,
    selection,
    active: part,
    others: others.map((other) => other.fact.word),
  };
  show(
    byId("source"),
    html("bdi", {}, around.document),
    copies > 0 &&
      html(
        "span",
        { class: "label copies" },
        `Your answer also counts for ${counted(copies, "identical sentence")}`,
      ),
  );
  show(
    byId("before"),
    around.before
      ? ending(around.before)
      : around.above && html("span", { class: "above" }, ending(around.above)),
  );
  show(byId("passage"), ...passage(words, fact, editing));
  show(byId("after"), opening(around.after));
  fitNames(byId("passage"));
  byId("passage").dataset.sentence = String(view.session.item?.id);
  const absent = deleted.includes(view.word)
    ? `You said that “${words[view.word - 1].trim()}” states no fact.`
    : view.session.unsaved
      ? "Reading the sentence again…"
      : "To add a fact, click the word that names its action, such as a verb.";
  show(byId("card"), ...(fact ? card(view, fact) : [html("p", { class: "note" }, absent)]));
  const reason = view.session.item?.reason;
  show(byId("asked-why"), reason && `${sentence(reason)}.`);
  show(
    byId("others"),
    html(
      "h2",
      {},
      others.length ? "Other facts in this sentence" : "No other fact in this sentence",
    ),
    others.length > 0 &&
      html(
        "p",
        { class: "note" },
        "You need not check these. Graft learns only from what you confirm.",
      ),
    ...others.map(({ fact, confirmed, edited }) =>
      html(
        "button",
        { class: "other-fact", "data-fact": fact.word },
        confirmed && html("span", { class: "label fixed" }, "confirmed"),
        edited && html("span", { class: "label asked" }, "to confirm"),
        summary({ ...fact, meaning: "" }),
      ),
    ),
  );
}
