// The result, sentence by sentence. A diagram is drawn only when it comes near the window.
import { draw } from "../common/diagram.js";
import { byId, html, show } from "../common/dom.js";
import { BLANK } from "../common/draft.js";

/** @typedef {{role: string, text: string, meaning?: string, confidence?: number}} Argument */
/** @typedef {{predicate: number, text: string, roleset: string, meaning?: string, arguments: Argument[]}} Proposition */
/** @typedef {{text: string, words: {form: string, head?: number, confidence?: number}[], propositions?: Proposition[]}} Sentence */

/** The lines of a file that are laid out together, once they come into view. */
const LINES = 500;

/** @type {Map<Element, Sentence>} */
const sentences = new Map();

/** @param {number | undefined} confidence */
const percent = (confidence) =>
  confidence === undefined ? "" : `${Math.round(100 * confidence)}%`;

/** @type {(sentence: Sentence) => import("../common/draft.js").Draft} */
function draftOf({ words, propositions = [] }) {
  const blanks = { lemma: BLANK, upos: BLANK, xpos: BLANK, feats: BLANK, deprel: "", misc: BLANK };
  const plain = { fixed: false, asked: false, meaning: "", roles: [] };
  return {
    words: words.map((word) => ({
      ...blanks,
      head: -1,
      ...word,
      token: null,
      fixed: [],
      asked: false,
      note: percent(word.confidence),
    })),
    frames: propositions.map(({ predicate, roleset }) => ({ ...plain, word: predicate, roleset })),
    marks: [],
    missing: [],
  };
}

/** @type {(label: string, text: string, note: string, own?: boolean) => HTMLElement} */
const part = (label, text, note, own = false) =>
  html(
    "span",
    {},
    html("bdi", { class: own ? "role own" : "role" }, label),
    " ",
    html("bdi", {}, text),
    " ",
    note && html("bdi", { class: "note" }, `(${note}) `),
  );

/** @param {Proposition} proposition */
const fact = ({ roleset, text, meaning = "", arguments: all }) =>
  html(
    "p",
    { class: "fact" },
    part(roleset, text, meaning, true),
    ...all.map((one) =>
      part(one.role, one.text, [one.meaning, percent(one.confidence)].filter(Boolean).join(", ")),
    ),
  );

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const sentence = sentences.get(target);
      if (!isIntersecting || !sentence) continue;
      observer.unobserve(target);
      const diagram = html("div", { class: "diagram" });
      const facts = sentence.propositions?.map(fact) ?? [];
      show(target, html("h2", { dir: "auto" }, sentence.text), diagram, ...facts);
      draw(diagram, { draft: draftOf(sentence), cursor: 0, predicate: 0 });
    }
  },
  { rootMargin: "600px" },
);

const observeAll = () => sentences.forEach((_, element) => observer.observe(element));

/** @param {Sentence[]} all */
export function showSentences(all) {
  observer.disconnect();
  sentences.clear();
  const list = document.createDocumentFragment();
  for (const sentence of all) {
    const element = html("article", {}, html("h2", { dir: "auto" }, sentence.text));
    sentences.set(list.appendChild(element), sentence);
  }
  show(byId("result"), all.length > 0 && list);
  observeAll();
}

/** @param {string} text */
export function showFile(text) {
  showSentences([]);
  const lines = text.split("\n");
  for (let first = 0; first < lines.length; first += LINES)
    byId("result").append(html("pre", {}, `${lines.slice(first, first + LINES).join("\n")}\n`));
}

addEventListener("resize", observeAll);
