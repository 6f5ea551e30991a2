// The facts view's state, and what the annotator can do to a fact.
import { byId } from "../common/dom.js";
import { withPart } from "./fact.js";
import { ask, reply } from "./prompt.js";
import { drawSheet } from "./sheet.js";

/** @typedef {import("./fact.js").Fact} Fact */
/** @typedef {import("./fact.js").Part} Part */
/** @typedef {import("./fact.js").Range} Range */
/** @typedef {import("./fact.js").Named} Named */
/** @typedef {import("./fact.js").Sheet} Sheet */

const OWN = "a new role of your own";
const REMOVE = "Remove this part";

/** @type {import("./prompt.js").Completer} those whose words start as typed come first */
const narrowed = (options, typed) => {
  const wanted = typed.toLowerCase();
  /** @param {{value: string}} option */
  const place = ({ value }) => ` ${value.toLowerCase()}`.indexOf(` ${wanted}`);
  return options.filter((option) => place(option) >= 0).sort((a, b) => place(a) - place(b));
};

export class Highlighter {
  /** The predicate of the fact in hand, or 0. */
  word = 0;
  cursor = 0;
  /** The other end of the words that are selected, or 0. */
  anchor = 0;
  /** The place among the fact's parts of the one that keys act on, or -1. */
  active = -1;
  /** @type {Fact | null} the fact as it looks while an edge is being dragged */
  dragged = null;
  /** @type {string[]} the user's own roles */
  roles = [];

  #shown = 0;
  #finishing = false;
  onDraw = () => {};

  /**
   * @param {import("./session.js").Session} session
   * @param {(role: string) => Promise<void>} keepRole stores a new role of the user's own
   */
  constructor(session, keepRole) {
    this.session = session;
    this.keepRole = keepRole;
    session.listen(() => this.#changed());
  }

  get sheet() {
    return /** @type {Sheet} */ (this.session.sheet);
  }

  get shown() {
    return this.session.sheet?.facts.find(({ fact }) => fact.word === this.word);
  }

  get fact() {
    return this.dragged ?? this.shown?.fact;
  }

  get part() {
    return this.fact?.parts[this.active];
  }

  /** @returns {Range | null} */
  get selection() {
    const ends = [this.anchor, this.cursor];
    return this.anchor ? { first: Math.min(...ends), last: Math.max(...ends) } : null;
  }

  #changed() {
    const { item, sheet } = this.session;
    if (item?.id !== this.#shown) {
      if (sheet) reply(null);
      this.#shown = sheet ? (item?.id ?? 0) : 0;
      const first = sheet?.facts.find(({ asked }) => asked) ?? sheet?.facts[0];
      this.#aim(first?.fact.word ?? 0);

      this.cursor = 0;
    }
    this.draw();
  }

  draw() {
    if (this.session.sheet && !byId("edit").hidden) drawSheet(this);
    this.onDraw();
  }

  /** @param {number} word */
  #aim(word) {
    Object.assign(this, { word, anchor: 0, active: -1, dragged: null });
  }

  /** @param {number} word */
  show(word) {
    this.#aim(word);
    this.draw();
  }

  /** @param {number} step */
  moveFact(step) {
    const words = this.sheet.facts.map(({ fact }) => fact.word);
    this.show(words.at((words.indexOf(this.word) + step) % words.length) ?? 0);
  }

  /** @param {number} step */
  movePart(step) {
    const count = this.fact?.parts.length ?? 0;
    this.anchor = 0;
    this.active = (Math.max(this.active, step < 0 ? 0 : -1) + step + count) % count;
    this.cursor = this.part?.last ?? this.cursor;
    this.draw();
  }

  /** @type {(step: number, extending: boolean) => void} */
  moveCursor(step, extending) {
    const from = this.cursor || this.word || 1;
    const to = Math.max(1, Math.min(this.sheet.words.length, from + step));
    this.select(extending ? this.anchor || from : 0, to);
  }

  /** @type {(anchor: number, cursor: number) => void} */
  select(anchor, cursor) {
    Object.assign(this, { anchor, cursor });
    if (anchor) this.active = -1;
    this.draw();
  }

  /**
   * Saves a fact as it is shown.
   * @type {(fact: Fact, confirmed?: boolean) => void}
   */
  save(fact, confirmed = false) {
    const { word, roleset, negated } = fact;
    const parts = fact.parts
      .filter(({ first }) => first > 0)
      .map(({ role, first, last }) => ({ role, first, last }));
    const operation = { word, roleset, negated, parts, confirmed, changed: !confirmed };
    Object.assign(this, { dragged: null, anchor: 0 });
    this.session.submit({ type: "fact", ...operation }, fact);
  }

  /**
   * The fact with one edge of a part at a word.
   * @type {(index: number, edge: "first" | "last", id: number) => Fact}
   */
  resized(index, edge, id) {
    const fact = /** @type {Fact} */ (this.shown?.fact);
    const old = fact.parts[index];
    // A part that lies beside the action cannot grow over it.
    const low = old.first > fact.word ? fact.word + 1 : 1;
    const high = old.last < fact.word ? fact.word - 1 : this.sheet.words.length;
    const range =
      edge === "first"
        ? { first: Math.max(low, Math.min(id, old.last)) }
        : { last: Math.min(high, Math.max(id, old.first)) };
    const moved = { ...old, ...range };
    const changed = withPart(fact, this.sheet.words, moved, old);
    this.active = changed.parts.findIndex(
      ({ first, role }) => first === moved.first && role === old.role,
    );
    return changed;
  }

  /** @type {(edge: "first" | "last", id: number) => void} */
  moveEdge(edge, id) {
    const old = /** @type {Part} */ (this.part);
    const fact = this.resized(this.active, edge, id);
    if (fact.parts[this.active][edge] !== old[edge]) this.save(fact);
  }

  /** @returns {Map<string, Named>} the roles that the fact in hand can take, by name */
  #choices() {
    const meaning = this.shown?.meanings.find(({ roleset }) => roleset === this.fact?.roleset);
    const own = this.roles.map((role) => ({ role, name: role.replaceAll("_", " ") }));
    const choices = new Map();
    for (const named of [...(meaning?.roles ?? []), ...own]) {
      const taken = choices.get(named.name);
      if (taken?.role !== named.role)
        choices.set(taken ? `${named.name} (the other)` : named.name, named);
    }
    return choices;
  }

  /**
   * Asks what some words are in the fact in hand.
   * @param {Range} range
   * @param {Part} [old] the part that they now are
   */
  async #askRole(range, old) {
    const { words } = this.sheet;
    const choices = this.fact ? this.#choices() : new Map();
    // The word in hand may be another fact's action, even inside a part.
    const word = range.first === range.last ? range.first : this.cursor;
    const single =
      (old ? word >= old.first && word <= old.last : range.first === range.last) &&
      word !== this.word;
    const known = this.sheet.facts.some(({ fact }) => fact.word === word);
    const action = `${known ? "Go to the" : "A new"} fact with “${words[word - 1]?.trim()}” as its action`;
    const options = [...choices.keys(), ...(old ? [REMOVE] : []), ...(single ? [action] : [])];
    if (!options.length)
      throw new Error("select the one word that names the action, such as a verb");
    const free = [...choices].find(
      ([, { role }]) => !this.fact?.parts.some((part) => part.role === role),
    );
    const value = await ask({
      title: this.fact ? `What is this, for “${this.fact.predicate}”?` : "What is this?",
      anchor: /** @type {Element} */ (byId("passage").querySelector(`[data-word="${range.last}"]`)),
      options: options.map((value) => ({ value })),
      current: () =>
        single && known && !old
          ? action
          : (([...choices].find(([, { role }]) => role === old?.role) ?? free)?.[0] ?? options[0]),
      complete: (all, typed) => [
        ...narrowed(all, typed),
        ...(this.fact && !choices.has(typed)
          ? [{ value: typed, meaning: OWN, doubtful: true }]
          : []),
      ],
    });
    this.anchor = 0;
    if (value === null) return this.draw();
    if (value === action) return known ? this.show(word) : this.addFact(word);
    if (value === REMOVE) return this.remove(old);
    const named = choices.get(value) ?? { role: value.replace(/\s+/g, "_"), name: value };
    // A reply may have come meanwhile, with other objects for the same parts.
    const fact = /** @type {Fact} */ (this.fact);
    const same = fact.parts.find(({ first, role }) => first === old?.first && role === old.role);
    const holder =
      same && fact.parts.find(({ role }) => role === named.role && /^ARG\d/.test(role));
    // To give a party another's role is, as a rule, to say that the two were mixed up.
    const parts = fact.parts.map((part) =>
      same && part === holder && part !== same
        ? { ...part, role: same.role, name: same.name }
        : part,
    );
    this.save(withPart({ ...fact, parts }, words, { ...range, ...named }, same));
    if (!choices.has(value)) await this.keepRole(named.role);
  }

  askSelection() {
    return this.#askRole(this.selection ?? { first: this.cursor, last: this.cursor });
  }

  askPart() {
    const { first, last } = /** @type {Part} */ (this.part);
    return this.#askRole({ first, last }, this.part);
  }

  async askMeaning() {
    const meanings = this.shown?.meanings ?? [];
    const names = meanings.map(
      ({ meaning, roles }, i) => meaning || `meaning ${i + 1}, with ${roles[0].name}`,
    );
    const unique = names.map((name, i) =>
      names.indexOf(name) < i ? `${name} (${meanings[i].roles[0].name})` : name,
    );
    const value = await ask({
      title: `What does “${this.fact?.predicate}” mean here?`,
      anchor: byId("meaning"),
      options: unique.map((value) => ({ value })),
      current: () => unique[meanings.findIndex(({ roleset }) => roleset === this.fact?.roleset)],
      complete: narrowed,
    });
    const chosen = meanings[unique.indexOf(value ?? "")];
    if (!chosen || !this.fact || chosen.roleset === this.fact.roleset) return;
    // Until the user has worked on the parts, the model may well find better ones under the new meaning.
    if (
      !this.shown?.confirmed &&
      !this.session.draft?.frames.some(
        ({ word, roles }) => word === this.word && roles.some(({ fixed }) => fixed),
      ) &&
      !this.session.unsaved
    )
      return this.session.submit({ type: "meaning", word: this.word, roleset: chosen.roleset });
    const parts = this.fact.parts.map((part) => ({
      ...part,
      ...chosen.roles.find(({ role }) => role === part.role),
    }));
    this.save({ ...this.fact, roleset: chosen.roleset, meaning: chosen.meaning, parts });
  }

  /** @param {Part | undefined} part */
  remove(part = this.part) {
    const fact = /** @type {Fact} */ (this.fact);
    this.active = -1;
    this.save({
      ...fact,
      parts: fact.parts.filter(({ first, role }) => first !== part?.first || role !== part.role),
    });
  }

  negate() {
    const fact = /** @type {Fact} */ (this.fact);
    this.save({ ...fact, negated: !fact.negated });
  }

  /** @param {number} word */
  addFact(word) {
    this.#aim(word);
    this.session.submit({ type: "predicate", word, on: true });
  }

  confirm() {
    const { fact, shown } = this;
    const unchanged = shown?.confirmed || !fact;
    return this.#answer(() => unchanged || this.save(fact, true));
  }

  reject() {
    return this.#answer(() =>
      this.session.submit({ type: "predicate", word: this.word, on: false }),
    );
  }

  /** Passes over the fact in hand, and takes back what was changed in it. */
  skip() {
    const { word, shown } = this;
    return this.#answer(() => shown?.edited && this.session.submit({ type: "forget", word }), word);
  }

  /**
   * Answers, and goes on to the next fact that waits, or else to the next sentence.
   * @type {(answer: () => unknown, skipped?: number) => Promise<void>}
   */
  async #answer(answer, skipped = 0) {
    if (this.#finishing) return;
    this.#finishing = true;
    try {
      const { session, word } = this;
      const id = session.item?.id;
      answer();
      if (!(await session.settled()) || session.item?.id !== id || !session.sheet) return;
      const { facts, deleted } = session.sheet;
      const next = facts.find(
        ({ fact, asked, edited }) => edited || (asked && fact.word > word && fact.word !== skipped),
      );
      if (next) {
        this.show(next.fact.word);
        session.glance();
      } else if (session.item?.state !== "open") {
        await session.leave();
      } else {
        const answered = deleted.length > 0 || facts.some(({ confirmed }) => confirmed);
        const edited = session.draft?.words.some(({ fixed }) => fixed.length > 0);
        session.submit({ type: "finish", verdict: answered || edited ? "answer" : "skip" });
      }
    } finally {
      this.#finishing = false;
    }
  }
}
