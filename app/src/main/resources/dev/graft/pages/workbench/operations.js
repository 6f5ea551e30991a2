// What the page asks of the server, as in Operation.java, and how it looks until the reply comes.
import { frameAt, roleAt } from "../common/draft.js";

/** @typedef {import("../common/draft.js").Draft} Draft */
/**
 * @typedef {{type: "head", word: number, head: number}
 *   | {type: "arc", word: number, head: number, deprel: string}
 *   | {type: "tag", word: number, field: import("../common/draft.js").Label, value: string}
 *   | {type: "predicate", word: number, on: boolean}
 *   | {type: "roleset", word: number, roleset: string}
 *   | {type: "role", predicate: number, word: number, role: string}
 *   | {type: "fact", word: number, roleset: string, negated: boolean, parts: {role: string, first: number, last: number}[], confirmed: boolean, changed: boolean}
 *   | {type: "forget", word: number}
 *   | {type: "meaning", word: number, roleset: string}
 *   | {type: "split-word", word: number, parts: string[], multiword: boolean}
 *   | {type: "join-words", word: number}
 *   | {type: "split", word: number}
 *   | {type: "join", neighbour: number, revision: number}
 *   | {type: "finish", verdict: "accept" | "answer" | "skip"}
 *   | {type: "revert", change: string}} Operation
 */

/**
 * Whether the words keep their numbers, so that more operations can follow before the reply.
 * @param {Operation} operation
 */
export const keepsWords = ({ type }) =>
  ["head", "arc", "tag", "predicate", "roleset", "role", "fact", "forget"].includes(type);

/**
 * A draft with the values that some operations set. It is only drawn, and never sent.
 * @type {(stored: Draft, operations: Operation[]) => Draft}
 */
export function preview(stored, operations) {
  const draft = structuredClone(stored);
  /** @type {(id: number, values: object) => void} */
  const fix = (id, values) =>
    void Object.assign(draft.words[id - 1], values).fixed.push(...Object.keys(values));
  for (const step of operations) {
    if (step.type === "head") fix(step.word, { head: step.head });
    if (step.type === "arc") fix(step.word, { head: step.head, deprel: step.deprel });
    if (step.type === "tag") fix(step.word, { [step.field]: step.value });
    if (step.type === "predicate") {
      const { word, on } = step;
      draft.frames = draft.frames.filter((frame) => frame.word !== word);
      if (on)
        draft.frames.push({
          word,
          roleset: "?",
          meaning: "",
          fixed: false,
          asked: false,
          roles: [],
        });
    }
    if (step.type === "roleset")
      Object.assign(frameAt(draft, step.word) ?? {}, { roleset: step.roleset, fixed: true });
    if (step.type === "role") {
      const frame = frameAt(draft, step.predicate);
      const role = { word: step.word, role: step.role, meaning: "", fixed: true, asked: false };
      if (frame)
        frame.roles = [...frame.roles.filter((old) => old !== roleAt(frame, role.word)), role];
    }
  }
  return draft;
}

/**
 * The same for the facts view.
 * @type {(stored: import("./fact.js").Sheet, changes: {operation: Operation, fact?: import("./fact.js").Fact}[]) => import("./fact.js").Sheet}
 */
export function previewFacts(stored, changes) {
  let { facts, deleted } = stored;
  for (const { operation, fact } of changes) {
    if (operation.type === "fact" && fact) {
      const { confirmed } = operation;
      const now = { fact, confirmed, asked: !confirmed, edited: !confirmed };
      facts = facts.map((old) => (old.fact.word === fact.word ? { ...old, ...now } : old));
    } else if (operation.type === "predicate" && !operation.on) {
      facts = facts.filter((old) => old.fact.word !== operation.word);
      deleted = [...deleted, operation.word];
    }
  }
  return { ...stored, facts, deleted };
}
