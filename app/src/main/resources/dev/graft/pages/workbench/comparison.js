// The gain, by a blind choice wherever the starting model and the adapted one disagree.
import { byId, counted, html, show } from "../common/dom.js";
import { attempt, get, post } from "./api.js";
import { summary } from "./fact.js";
import { passage } from "./passage.js";

/** @typedef {import("./fact.js").Fact} Fact */
/** @typedef {{id: number, pair: {words: string[], first: Fact | null, second: Fact | null}}} Choice */
/** @typedef {Record<"round" | "compared" | "differing" | "judged" | "better" | "worse" | "last", number> & {gain: import("./progress.js").Estimate | null, next: Choice | null, sampling: boolean}} Standing */

/** So many choices give a first estimate. */
const ENOUGH = 10;
/** A key this soon after the last choice was meant for that one. */
const GLANCE = 300;
const KEYS = { ArrowLeft: "first", ArrowRight: "second", ArrowDown: "neither" };

/** @type {Standing | undefined} */
let standing;
let unit = "fact";
let ready = 0;

/** @param {number} value */
const rounded = (value) => Math.abs(value).toFixed(Math.abs(value) < 10 ? 1 : 0);

/** @param {number} value */
const moreOrFewer = (value) => `${rounded(value)} ${value < 0 ? "fewer" : "more"}`;

/** @param {Standing} now */
function verdict({ round, compared, differing, judged, better, worse, gain, next, sampling }) {
  if (!round)
    return [
      html(
        "p",
        {},
        "Once Graft has learnt from your answers, you can test here whether it has got better.",
      ),
    ];
  const tally = `You found the adapted model right ${counted(better, "time")}, the starting model ${counted(worse, "time")}, and neither better ${counted(judged - better - worse, "time")}.`;
  const share = `They disagree on ${differing} of the ${counted(compared, unit)} drawn at random from text that you have not corrected.`;
  if (gain) {
    const clear =
      gain.low > 0
        ? "Graft has got better."
        : gain.high < 0
          ? "Graft has got worse. Look for mistakes in your answers."
          : "It is too close to tell yet.";
    return [
      html("p", { class: "verdict" }, clear),
      html(
        "p",
        {},
        `Of every 100 ${unit}s, it now gets about `,
        html("b", {}, moreOrFewer(gain.value)),
        ` right than at the start (probably between ${moreOrFewer(gain.low)} and ${moreOrFewer(gain.high)}).`,
      ),
      html(
        "p",
        { class: "note" },
        `${tally} ${share}${next ? " More choices narrow the range." : ""}`,
      ),
    ];
  }
  if (next)
    return [
      html(
        "p",
        {},
        `Here the starting model and the adapted one disagree. You are not told which is which. Make ${counted(ENOUGH - judged, "more choice")} to see the gain.`,
      ),
    ];
  if (sampling)
    return [html("p", { class: "busy" }, "Looking for places where the two models disagree…")];
  return [
    html(
      "p",
      {},
      differing
        ? `${share} ${tally} That is too few to estimate a gain.`
        : `The two models agree on all ${counted(compared, unit)} that you have not corrected.`,
    ),
  ];
}

/** @type {(id: number, verdict: string | null) => Promise<void>} */
async function judge(id, verdict) {
  if (Date.now() < ready) return;
  ready = Infinity;
  try {
    draw(await post("comparison", { id, verdict }));
  } finally {
    ready = Date.now() + GLANCE;
  }
}

/** @type {(choice: Choice, last: number) => HTMLElement[]} */
function question({ id, pair: { words, first, second } }, last) {
  const word = (first ?? second)?.word ?? 0;
  /** @type {(name: string, key: string, fact: Fact | null, other: Fact | null) => HTMLElement} */
  const side = (name, key, fact, other) =>
    html(
      "div",
      { class: "side" },
      fact
        ? summary(fact, other)
        : html("p", { class: "summary" }, `“${words[word - 1].trim()}” states no fact here.`),
      html(
        "button",
        { id: `choose-${name}`, class: "primary", click: attempt(() => judge(id, name)) },
        "This is better",
        html("kbd", {}, key),
      ),
    );
  return [
    html(
      "p",
      { class: "quoted", dir: "auto", "data-choice": id },
      ...passage(words, { .../** @type {Fact} */ (first ?? second), parts: [] }),
    ),
    html(
      "div",
      { class: "sides" },
      side("first", "←", first, second),
      side("second", "→", second, first),
    ),
    html(
      "p",
      { class: "row centred" },
      html(
        "button",
        { id: "choose-neither", click: attempt(() => judge(id, "neither")) },
        "Neither is better",
        html("kbd", {}, "↓"),
      ),
      last > 0 &&
        html(
          "button",
          { class: "link", click: attempt(() => judge(last, null)) },
          "Take back my last choice",
        ),
    ),
  ];
}

/** @param {Standing} now */
function draw(now) {
  if (JSON.stringify(now) === JSON.stringify(standing)) return;
  standing = now;
  show(
    byId("comparison"),
    html("h2", {}, "Has Graft got better?"),
    ...verdict(now),
    ...(now.next ? question(now.next, now.last) : []),
  );
}

/** @param {boolean} facts whether facts are compared, or else arcs */
export async function showComparison(facts) {
  unit = facts ? "fact" : "arc";
  const asked = ready;
  const now = await get("comparison");
  if (asked === ready && ready < Infinity) draw(now);
}

addEventListener("keydown", (event) => {
  const verdict = KEYS[/** @type {keyof KEYS} */ (event.key)];
  const id = standing?.next?.id;
  if (byId("progress").hidden || !verdict || !id || event.repeat || event.altKey || event.metaKey)
    return;
  event.preventDefault();
  attempt(() => judge(id, verdict))();
});
