// Another annotator's work beside this project's: the agreement, and the disagreements to settle.
import { byId, counted, html, show } from "../common/dom.js";
import { attempt, get, post, request } from "./api.js";
import { summary } from "./fact.js";
import { passage } from "./passage.js";

/** @typedef {import("./fact.js").Fact} Fact */
/** @typedef {{text: string, fact: Fact | null}} Side */
/** @typedef {{opinion: number, annotator: string, sentence: number, revision: number, words: string[], kind: string, word: number, mine: Side, theirs: Side}} Disagreement */
/** @typedef {{name: string, sentences: number, otherWords: number, agreement: Record<string, {same: number, shared: number}>}} Annotator */
/** @typedef {{annotators: Annotator[], left: number, disagreements: Disagreement[]}} Overview */

/** @type {Record<string, string>} */
const UNITS = {
  proposition: "fact",
  arc: "arc",
  lemma: "lemma",
  upos: "UPOS tag",
  xpos: "XPOS tag",
  feats: "feature set",
};

/**
 * Returns the function that shows them.
 * @param {() => Promise<unknown>} changed
 */
export function connectOpinions(changed) {
  /** @type {(action: () => Promise<unknown>) => (event: MouseEvent) => unknown} */
  const settling = (action) => (event) =>
    event.detail > 1 ||
    attempt(async () => {
      try {
        await action();
      } finally {
        await Promise.all([list(), changed()]);
      }
    })();

  /** @param {Annotator} annotator */
  function agreement({ name, sentences, otherWords, agreement }) {
    const shares = Object.entries(agreement).map(
      ([kind, { same, shared }]) =>
        `${same} of ${counted(shared, UNITS[kind.toLowerCase()])} (${Math.round((100 * same) / shared)}%)`,
    );
    return html(
      "p",
      { class: "agreement" },
      "You and ",
      html("b", {}, name),
      ` both worked on ${counted(sentences, "sentence")}`,
      shares.length ? `, and agreed on ${shares.join(", ")}. ` : ". ",
      otherWords > 0 &&
        `${counted(otherWords, "sentence")} cannot be compared, since you split the words differently. `,
      html(
        "button",
        {
          class: "link",
          click: settling(() =>
            request("opinions/dismiss", { annotator: name }, { method: "POST" }),
          ),
        },
        "Close this comparison",
      ),
    );
  }

  /** @param {Disagreement} disagreement */
  function pair({ opinion, annotator, sentence, revision, words, kind, word, mine, theirs }) {
    const operation = { type: "adopt", opinion, kind, word };
    const form = `“${words[word - 1].trim()}”`;
    /** @type {(own: Side, other: Side) => HTMLElement} */
    const reading = ({ text, fact }, other) => {
      if (fact) return summary(fact, other.fact);
      const said =
        kind === "proposition"
          ? `${form} states no fact.`
          : `${form} has the ${UNITS[kind]} ${text}`;
      return html("p", { class: "summary" }, text ? said : "You have not looked at this fact.");
    };
    /** @type {(title: string, own: Side, other: Side, label: string, action: () => Promise<unknown>) => HTMLElement} */
    const side = (title, own, other, label, action) =>
      html(
        "div",
        { class: "side" },
        html("h3", {}, title),
        reading(own, other),
        html("button", { click: settling(action) }, label),
      );
    const adopt = () =>
      post(`sentences/${sentence}`, { name: crypto.randomUUID(), revision, millis: 0, operation });
    return html(
      "div",
      { class: "panel disagreement" },
      html(
        "p",
        { class: "quoted", dir: "auto" },
        ...passage(words, /** @type {Fact} */ ({ word })),
      ),
      html(
        "div",
        { class: "sides" },
        side("You", mine, theirs, "Keep mine", () => post("opinions/uphold", operation)),
        side(annotator, theirs, mine, "Take theirs", adopt),
      ),
    );
  }

  async function list() {
    /** @type {Overview} */
    const { annotators, left, disagreements } = await get("opinions");
    show(
      byId("opinions"),
      annotators.length > 0 &&
        html(
          "h2",
          {},
          left ? `${counted(left, "disagreement")} to settle` : "No disagreement is left",
        ),
      ...annotators.map(agreement),
      ...disagreements.map(pair),
      annotators.length > 0 && html("h2", {}, "Your sentences"),
    );
  }
  return list;
}
