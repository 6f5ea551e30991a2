// A fact as PlainFact.java has it, and how it is put into words.
import { html } from "../common/dom.js";

/** @typedef {{role: string, name: string, first: number, last: number, text: string}} Part its first word is 0 if it stands in a list's lead-in */
/** @typedef {Record<"predicate" | "lemma" | "roleset" | "meaning" | "modal", string> & {word: number, negated: boolean, parts: Part[]}} Fact */
/** @typedef {{role: string, name: string}} Named */
/** @typedef {{roleset: string, meaning: string, roles: Named[]}} Meaning */
/** @typedef {{fact: Fact, asked: boolean, confirmed: boolean, meanings: Meaning[], edited: boolean}} Shown */
/** @typedef {{words: string[], around: Record<"document" | "above" | "before" | "after", string>, copies: number, facts: Shown[], deleted: number[]}} Sheet */
/** @typedef {{first: number, last: number}} Range */

const COLOURS = ["ARG0", "ARG1", "ARG2", "ARG3", "ARG4"];

/** @param {string} role */
export const isCircumstance = (role) => role.startsWith("ARGM") || role === "condition";

/** @param {string} role the class that colours it */
export function colourOf(role) {
  if (COLOURS.includes(role)) return `hue-${COLOURS.indexOf(role)}`;
  return role === "condition" ? "hue-5" : isCircumstance(role) ? "hue-6" : "hue-7";
}

/** @type {(words: string[], range: Range) => string} */
const textOf = (words, { first, last }) =>
  words
    .slice(first - 1, last)
    .join("")
    .trimEnd();

/** @param {Fact} fact such as "shall not pay" */
export const actionOf = ({ modal, negated, predicate, lemma }) =>
  [modal, negated && "not", modal ? lemma : predicate].filter(Boolean).join(" ");

/** @param {Part} part */
export const chip = ({ role, name }) => html("span", { class: `chip ${colourOf(role)}` }, name);

/**
 * A fact to read: its action, and a line for each part.
 * @param {Fact} fact
 * @param {Fact | null} [other] one to set it against, so that what differs stands out
 */
export function summary(fact, other) {
  /** @param {boolean} same */
  const mark = (same) => ({ class: other && !same ? "differs" : false });
  /** @param {Part} part */
  const shared = (part) =>
    Boolean(other?.parts.some(({ name, text }) => name === part.name && text === part.text));
  return html(
    "div",
    { class: "summary" },
    html(
      "p",
      {},
      html("b", mark(actionOf(fact) === (other && actionOf(other))), actionOf(fact)),
      " ",
      fact.meaning && html("i", mark(fact.meaning === other?.meaning), fact.meaning),
    ),
    ...fact.parts.map((part) =>
      html("p", { class: "part" }, chip(part), html("bdi", mark(shared(part)), part.text)),
    ),
  );
}

/**
 * The fact with a part in it. The others give up the words that they share with it, and a party
 * that the part replaces goes.
 * @type {(fact: Fact, words: string[], part: Named & Range, old?: Part) => Fact}
 */
export function withPart(fact, words, part, old) {
  const replaces = !old && !isCircumstance(part.role);
  const others = fact.parts
    .filter((other) => other !== old && !(replaces && other.role === part.role))
    .map((other) => {
      if (other.last < part.first || other.first > part.last) return other;
      const cut =
        other.first < part.first
          ? { ...other, last: part.first - 1 }
          : { ...other, first: part.last + 1 };
      // A comma or a bracket that is left over is no part.
      const text = cut.first <= cut.last ? textOf(words, cut) : "";
      return /[\p{L}\p{N}]/u.test(text) ? { ...cut, text } : [];
    });
  const parts = [...others.flat(), { ...part, text: textOf(words, part) }];
  return { ...fact, parts: parts.sort((a, b) => a.first - b.first) };
}
