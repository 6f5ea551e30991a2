// A sentence as the diagram draws it. Word ids start at 1.

/** @typedef {"lemma" | "upos" | "xpos" | "feats" | "deprel"} Label */
/** @typedef {{form: string, words: number, misc: string}} Token */
/** @typedef {Record<Label, string> & {form: string, head: number, misc: string, token: Token | null, fixed: string[], asked: boolean, note?: string}} Word */
/** @typedef {{word: number, role: string, meaning: string, fixed: boolean, asked: boolean}} Role */
/** @typedef {{word: number, roleset: string, meaning: string, fixed: boolean, asked: boolean, roles: Role[]}} Frame */
/** @typedef {{kind: string, word: number, predicate: number}} Mark a value that the parser has changed */
/** @typedef {{words: Word[], frames: Frame[], marks: Mark[], missing: string[]}} Draft */

export const BLANK = "_";

/** @type {(draft: Draft, id: number) => Frame | undefined} */
export const frameAt = (draft, id) => draft.frames.find((frame) => frame.word === id);

/** @type {(frame: Frame | undefined, id: number) => Role | undefined} */
export const roleAt = (frame, id) => frame?.roles.find((role) => role.word === id);

/** @param {Word} word */
export const isArcFixed = (word) => word.fixed.includes("head") && word.fixed.includes("deprel");

/** @type {(draft: Draft, kind: string, word: number, predicate?: number) => boolean} */
export const isMarked = ({ marks }, kind, word, predicate = 0) =>
  marks.some((mark) => mark.kind === kind && mark.word === word && mark.predicate === predicate);

/**
 * Whether a word's tag is a guess that accepting the sentence leaves out.
 * @type {(draft: Draft, id: number, field: string) => boolean}
 */
export const isLeftOut = ({ missing, words }, id, field) =>
  missing.includes(field) && !words[id - 1].fixed.includes(field);
