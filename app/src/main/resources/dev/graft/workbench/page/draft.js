// The annotator's changes to a draft. Each changes the copy that it is given. Word ids start at 1.

/** @typedef {"lemma" | "upos" | "xpos" | "feats" | "deprel"} Label */
/** @typedef {{form: string, words: number, misc: string}} Token */
/** @typedef {Record<Label, string> & {form: string, head: number, misc: string, token: Token | null, fixed: string[], asked: boolean}} Word */
/** @typedef {{word: number, role: string, meaning: string, fixed: boolean, asked: boolean}} Role */
/** @typedef {{word: number, roleset: string, meaning: string, fixed: boolean, asked: boolean, closed: boolean, roles: Role[]}} Frame */
/** @typedef {{words: Word[], frames: Frame[], corrections: number, retokenized: boolean}} Draft */
/** @typedef {{word: number, predicate: number, kind: "arc" | "roleset" | "role"}} Question */

export const BLANK = "_";
const NO_HEAD = -1;
const NO_SPACE = "SpaceAfter=No";

/** @type {(word: Word, ...fields: string[]) => void} */
const fix = (word, ...fields) => {
  word.fixed = [...new Set([...word.fixed, ...fields])];
};

/** @type {(word: Word, ...fields: string[]) => void} */
const release = (word, ...fields) => {
  word.fixed = word.fixed.filter((field) => !fields.includes(field));
};

/** @type {(draft: Draft, id: number) => Frame | undefined} */
export const frameAt = (draft, id) => draft.frames.find((frame) => frame.word === id);

/** @type {(frame: Frame | undefined, id: number) => Role | undefined} */
export const roleAt = (frame, id) => frame?.roles.find((role) => role.word === id);

/** @param {Word} word */
export const isArcFixed = (word) => word.fixed.includes("head") && word.fixed.includes("deprel");

/** @param {Draft} draft */
export function textOf({ words }) {
  let text = "";
  for (let i = 0; i < words.length; i += words[i].token?.words ?? 1) {
    const { form, misc } = words[i].token ?? words[i];
    text += form + (misc.split("|").includes(NO_SPACE) ? "" : " ");
  }
  return text.trimEnd();
}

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

/** @type {(draft: Draft, question: Question) => void} */
export function confirm(draft, { word, predicate, kind }) {
  const frame = frameAt(draft, predicate);
  const role = roleAt(frame, word);
  if (kind === "arc") fix(draft.words[word - 1], "head", "deprel");
  else if (kind === "roleset" && frame) frame.fixed = true;
  else if (role) role.fixed = true;
}

/** @type {(draft: Draft, id: number, ancestor: number) => boolean} */
function descends(draft, id, ancestor) {
  for (let steps = 0; id > 0 && id !== ancestor && steps < draft.words.length; steps++) {
    id = draft.words[id - 1].head;
  }
  return id === ancestor;
}

/**
 * Attaches a word, and hands back to the parser any arc that would then break the tree.
 * @type {(draft: Draft, id: number, head: number, singleRoot: boolean) => void}
 */
export function setHead(draft, id, head, singleRoot) {
  if (head === id) throw new Error("a word cannot be its own head");
  const word = draft.words[id - 1];
  if (word.head !== head) {
    draft.corrections++;
    if (head === 0 && singleRoot) {
      for (const root of draft.words.filter((other) => other.head === 0)) {
        root.head = id;
        release(root, "head", "deprel");
      }
    } else if (descends(draft, head, id)) {
      const path = [];
      for (let at = head; at !== id; at = draft.words[at - 1].head) path.push(draft.words[at - 1]);
      // The cycle breaks at an arc of the parser's, if it has one, and not at a correction.
      const weakest = path.findLast((other) => !other.fixed.includes("head")) ?? path[0];
      weakest.head = word.head;
      release(weakest, "head", "deprel");
    }
    word.head = head;
    release(word, "deprel");
  }
  fix(word, "head");
}

/** @type {(draft: Draft, id: number, label: Label, value: string) => void} */
export function setLabel(draft, id, label, value) {
  const word = draft.words[id - 1];
  if (word[label] !== value) draft.corrections++;
  word[label] = value;
  fix(word, label);
  if (label === "deprel" && word.head !== NO_HEAD) fix(word, "head");
}

/** @type {(draft: Draft, id: number) => void} */
export function togglePredicate(draft, id) {
  draft.corrections++;
  fix(draft.words[id - 1], "predicate");
  if (frameAt(draft, id)) {
    draft.frames = draft.frames.filter((frame) => frame.word !== id);
  } else {
    draft.frames.push({
      word: id,
      roleset: "?",
      meaning: "",
      fixed: false,
      asked: false,
      closed: false,
      roles: [],
    });
    draft.frames.sort((a, b) => a.word - b.word);
  }
}

/** @type {(draft: Draft, id: number, roleset: string) => void} */
export function setRoleset(draft, id, roleset) {
  const frame = frameAt(draft, id);
  if (!frame) return;
  if (frame.roleset !== roleset) draft.corrections++;
  Object.assign(frame, { roleset, meaning: "", fixed: true });
}

/** @type {(draft: Draft, predicate: number, id: number, label: string) => void} */
export function setRole(draft, predicate, id, label) {
  const frame = frameAt(draft, predicate);
  if (!frame) return;
  const old = roleAt(frame, id);
  if ((old?.role ?? BLANK) !== label) draft.corrections++;
  frame.roles = frame.roles.filter((role) => role !== old);
  frame.roles.push({ word: id, role: label, meaning: "", fixed: true, asked: old?.asked ?? false });
  frame.roles.sort((a, b) => a.word - b.word);
}

/** @type {(draft: Draft, newId: (id: number) => number) => void} */
function renumber(draft, newId) {
  for (const word of draft.words) word.head = newId(word.head);
  for (const frame of draft.frames) {
    for (const part of [frame, ...frame.roles]) part.word = newId(part.word);
  }
  draft.corrections++;
  draft.retokenized = true;
}

/**
 * The first word of the multiword token that a word is in, if it is in one.
 * @type {(draft: Draft, id: number) => Word | undefined}
 */
const tokenStart = (draft, id) =>
  draft.words.find((word, i) => word.token && i < id && id <= i + word.token.words);

/**
 * Splits a word. Parts that do not spell it, as "di la" for "della", make a multiword token.
 * @type {(draft: Draft, id: number, parts: string[]) => void}
 */
export function splitWord(draft, id, parts) {
  if (parts.length < 2) throw new Error("put a space where the token should be split");
  const word = draft.words[id - 1];
  const outer = tokenStart(draft, id)?.token;
  const multiword = Boolean(outer) || parts.join("") !== word.form.replace(/\s/g, "");
  if (outer) outer.words += parts.length - 1;
  else if (multiword) word.token = { form: word.form, words: parts.length, misc: word.misc };
  renumber(draft, (other) => (other > id ? other + parts.length - 1 : other));
  let rest = word.form;
  const words = parts.map((form, i) => {
    rest = rest.trimStart().slice(form.length);
    const between = /^\s/.test(rest) ? BLANK : NO_SPACE;
    return {
      ...word,
      form,
      misc: multiword ? BLANK : i === parts.length - 1 ? word.misc : between,
      head: i === 0 ? word.head : NO_HEAD,
      token: i === 0 ? word.token : null,
      fixed: [],
    };
  });
  draft.words.splice(id - 1, 1, ...words);
  // Any part may turn out to be the head, so what was fixed to the whole is open again.
  draft.words.filter((other) => other.head === id).forEach((other) => release(other, "head"));
}

/**
 * Joins a word and the next.
 * @type {(draft: Draft, id: number) => void}
 */
export function joinWords(draft, id) {
  const [first, second] = draft.words.slice(id - 1, id + 1);
  if (!second) throw new Error("this is the last word");
  const start = tokenStart(draft, id);
  if (start !== tokenStart(draft, id + 1))
    throw new Error("join the words of the multiword token first");
  first.form += (start || first.misc.split("|").includes(NO_SPACE) ? "" : " ") + second.form;
  first.misc = second.misc;
  if (start?.token && --start.token.words === 1) {
    Object.assign(first, { form: start.token.form, misc: start.token.misc, token: null });
  }
  if (descends(draft, id, id + 1)) first.head = second.head;
  first.fixed = [];
  if (frameAt(draft, id)) draft.frames = draft.frames.filter((frame) => frame.word !== id + 1);
  for (const frame of draft.frames) {
    const dropped = (roleAt(frame, id)?.role ?? BLANK) === BLANK ? id : id + 1;
    frame.roles = frame.roles.filter((role) => role.word !== dropped);
  }
  draft.words.splice(id, 1);
  renumber(draft, (other) => (other > id ? other - 1 : other));
}
