// The model's questions, and the operations that answer them.
import { BLANK, frameAt, isArcFixed, roleAt } from "../common/draft.js";

/** @typedef {import("../common/draft.js").Draft} Draft */
/** @typedef {{word: number, predicate: number, kind: "arc" | "roleset" | "role"}} Question */

/**
 * The questions that are still open: the arcs first, since roles follow from them.
 * @param {Draft} draft
 */
export function questions(draft) {
  /** @type {Question[]} */
  const open = [];
  draft.words.forEach((word, i) => {
    if (word.asked && !isArcFixed(word)) open.push({ word: i + 1, predicate: 0, kind: "arc" });
  });
  for (const { word: predicate, asked, fixed, roles } of draft.frames) {
    if (asked && !fixed) open.push({ word: predicate, predicate, kind: "roleset" });
    for (const role of roles) {
      if (role.asked && !role.fixed) open.push({ word: role.word, predicate, kind: "role" });
    }
  }
  return open;
}

/**
 * A yes names the value that is shown, which a parse that is on its way may already have changed.
 * @type {(draft: Draft, question: Question) => import("./operations.js").Operation}
 */
export function yes(draft, { word, predicate, kind }) {
  const { head, deprel } = draft.words[word - 1];
  const frame = frameAt(draft, predicate);
  if (kind === "arc" || !frame) return { type: "arc", word, head, deprel };
  if (kind === "roleset") return { type: "roleset", word, roleset: frame.roleset };
  return { type: "role", predicate, word, role: roleAt(frame, word)?.role ?? BLANK };
}
