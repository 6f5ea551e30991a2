// The editor's state, and what the annotator can do to a sentence.
import { get } from "./api.js";
import { draw, isRightToLeft } from "../common/diagram.js";
import { byId } from "../common/dom.js";
import { BLANK, frameAt, roleAt } from "../common/draft.js";
import * as complete from "./labels.js";
import { questions, yes } from "./questions.js";
import { meaningOf } from "./glossary.js";
import { drawHeading } from "./heading.js";
import { drawPanel } from "./panel.js";
import { ask, reply } from "./prompt.js";

/** @typedef {import("../common/draft.js").Draft} Draft */
/** @typedef {import("./questions.js").Question} Question */
/** @typedef {{roleset: string, meaning: string, roles: Record<string, string>}} Sense */

const TITLES = {
  deprel: "Relation",
  upos: "UPOS",
  xpos: "XPOS",
  feats: "Features",
  lemma: "Lemma",
};

/** @type {Record<string, import("./prompt.js").Completer>} */
const COMPLETERS = { lemma: complete.text(), feats: complete.features };

/** @param {number} id */
export const cellOf = (id) =>
  /** @type {HTMLElement} */ (byId("diagram").querySelector(`[data-id="${id}"]`));

export class Editor {
  cursor = 1;
  /** The predicate whose roles stand under the words, or 0. */
  predicate = 0;
  /** Whether roles are annotated at all. */
  roles = false;
  /** Whether a click on a word now chooses a head. */
  choosingHead = false;
  labels = {
    upos: [""],
    xpos: [""],
    feats: [""],
    deprel: [""],
    roles: /** @type {Record<string, string>} */ ({}),
    singleRoot: true,
  };
  /** The sentence that was finished last, or 0. */
  last = 0;

  /** @type {Question | undefined} the one that the cursor was sent to */
  #question;
  #shown = 0;
  /** @type {() => void} */
  onDraw = () => {};

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    session.listen(() => this.#changed());
  }

  get draft() {
    return /** @type {Draft} */ (this.session.draft);
  }

  /** The sentence to go back to, or 0. */
  get earlier() {
    return this.session.item?.earlier ?? this.last;
  }

  get #word() {
    return this.draft.words[this.cursor - 1];
  }

  #changed() {
    const { item } = this.session;
    if (item?.id !== this.#shown) {
      reply(null);
      this.#shown = item?.id ?? 0;
      this.cursor = 1;
      this.predicate = 0;
      this.#question = undefined;
      byId("sheet").scrollTop = 0;
      if (item && !item.heldOut) this.#aim(questions(item.draft)[0]);
    }
    this.draw();
  }

  draw() {
    const { item } = this.session;
    if (item && !item.sheet && !byId("edit").hidden) {
      const { draft } = this;
      this.cursor = Math.min(this.cursor, draft.words.length);
      if (!frameAt(draft, this.predicate))
        this.predicate = this.roles ? (draft.frames[0]?.word ?? 0) : 0;
      const view = { draft, cursor: this.cursor, predicate: this.predicate };
      draw(byId("diagram"), view);
      drawPanel(view, this.roles);
      byId("diagram").dataset.sentence = String(item.id);
      drawHeading({ ...item, draft }, this.asked(), this.roles);
      cellOf(this.cursor).scrollIntoView({ block: "nearest" });
      byId("frames").querySelector(".active")?.scrollIntoView({ block: "nearest" });
    }
    this.onDraw();
  }

  /** The open question at the cursor, if there is one. */
  asked() {
    const here = questions(this.draft).filter(
      ({ word, predicate }) => word === this.cursor && [0, this.predicate].includes(predicate),
    );
    return here.find(({ kind }) => kind === this.#question?.kind) ?? here[0];
  }

  /** @param {Question | undefined} question */
  #aim(question) {
    this.#question = question;
    this.cursor = question?.word ?? this.cursor;
    this.predicate = question?.predicate || this.predicate;
  }

  /** Goes to the first open question after the last one asked, or else to the first of all. */
  nextQuestion(from = this.asked() ?? this.#question) {
    /** @param {Question} q */
    const order = (q) => q.predicate * 1e4 + (q.kind === "roleset" ? 0 : q.word);
    const open = questions(this.draft);
    this.#aim(open.find((question) => from && order(question) > order(from)) ?? open[0]);
    this.draw();
  }

  /** Answers yes to the question at the cursor. */
  confirm() {
    const question = this.asked();
    if (question) this.session.submit(yes(this.draft, question));
    this.nextQuestion(question);
  }

  /** Answers no: asks for the right value, and goes on unless that is cancelled. */
  async deny() {
    const question = this.asked() ?? { word: this.cursor, predicate: 0, kind: "arc" };
    if (question.kind === "roleset") await this.askRoleset();
    else if (question.kind === "role") await this.askRole();
    else if (await this.askHead()) await this.askLabel("deprel");
    if (this.asked()?.kind !== question.kind) this.nextQuestion(question);
  }

  /** @param {number} id */
  select(id, predicate = this.predicate) {
    this.cursor = Math.max(1, Math.min(id, this.draft.words.length));
    this.predicate = predicate;
    this.draw();
  }

  /** @param {number} step 1 for the right, on the screen */
  move(step) {
    this.select(this.cursor + (isRightToLeft(this.draft) ? -step : step));
  }

  /** @param {number} step 1 for the line below */
  moveLine(step) {
    const own = cellOf(this.cursor);
    const line = own.closest(".line")?.[step > 0 ? "nextElementSibling" : "previousElementSibling"];
    const cells = [.../** @type {Iterable<HTMLElement>} */ (line?.querySelectorAll(".cell") ?? [])];
    cells.sort(
      (a, b) => Math.abs(a.offsetLeft - own.offsetLeft) - Math.abs(b.offsetLeft - own.offsetLeft),
    );
    if (cells.length) this.select(Number(cells[0].dataset.id));
  }

  /** @param {number} step */
  movePredicate(step) {
    const ids = this.draft.frames.map((frame) => frame.word);
    const id = ids.at((ids.indexOf(this.predicate) + step) % ids.length);
    if (id && this.roles) this.select(id, id);
  }

  /** @param {number} head */
  setHead(head, id = this.cursor) {
    this.cursor = id;
    this.session.submit({ type: "head", word: id, head });
  }

  async askWord() {
    const value = await ask({
      title: "Go to: a word's number or text",
      anchor: byId("word").children[0],
      options: this.#wordOptions(),
      current: () => String(this.cursor),
      complete: complete.matching,
    });
    if (value !== null) this.select(Number(value));
  }

  #wordOptions() {
    return this.draft.words.map(({ form }, i) => ({ value: String(i + 1), meaning: form }));
  }

  /** Tells whether a head was chosen. */
  async askHead() {
    const id = this.cursor;
    const words = this.#wordOptions();
    this.choosingHead = true;
    const value = await ask({
      title: "Head: its number or text, or click it",
      anchor: byId("word").children[0],
      options: [{ value: "0", meaning: "root" }, ...words.filter((_, i) => i + 1 !== id)],
      current: () => String(this.#word.head),
      complete: complete.matching,
      preview: (head) => {
        byId("diagram").querySelector(".head")?.classList.remove("head");
        cellOf(Number(head))?.classList.add("head");
      },
    });
    this.choosingHead = false;
    if (value !== null) this.setHead(Number(value), id);
    return value !== null;
  }

  /** @param {import("../common/draft.js").Label} label */
  async askLabel(label) {
    const id = this.cursor;
    const { form } = this.#word;
    const values =
      label === "lemma" ? [...new Set([form, form.toLowerCase()])] : this.labels[label];
    const options = values.map((value) => ({ value, meaning: meaningOf(label, value) }));
    const value = await ask({
      title: TITLES[label],
      anchor: cellOf(id),
      // After a new head, the relation to offer is the one that the parser is working out.
      options:
        label === "deprel" && this.session.unsaved
          ? this.session.parsed().then(() => options)
          : options,
      current: () => this.#word[label],
      complete:
        COMPLETERS[label] ?? complete.labels((typed) => label === "xpos" && typed === BLANK),
      inPlace: label === "lemma",
    });
    if (value === null) return;
    this.session.submit(
      label === "deprel"
        ? { type: "arc", word: id, head: this.#word.head, deprel: value }
        : { type: "tag", word: id, field: label, value },
    );
  }

  /** @type {(id: number) => Promise<Sense[]>} */
  #senses(id) {
    const { form, lemma } = this.draft.words[id - 1];
    return get("rolesets", { form, lemma }).catch(() => []);
  }

  togglePredicate() {
    this.predicate = this.cursor;
    this.session.submit({
      type: "predicate",
      word: this.cursor,
      on: !frameAt(this.draft, this.cursor),
    });
  }

  async askRoleset() {
    const frame = frameAt(this.draft, this.cursor) ?? frameAt(this.draft, this.predicate);
    if (!frame) throw new Error("there is no predicate; p makes one");
    this.select(frame.word, frame.word);
    const value = await ask({
      title: "Roleset",
      anchor: cellOf(frame.word),
      options: this.#senses(frame.word).then((senses) =>
        senses.map(({ roleset, meaning }) => ({ value: roleset, meaning })),
      ),
      current: () => frame.roleset,
      complete: complete.labels((typed) => /^(.+)\.\d\d$/.exec(typed)?.[1] === this.#word.lemma),
    });
    if (value !== null) this.session.submit({ type: "roleset", word: frame.word, roleset: value });
  }

  async askRole() {
    const id = this.cursor;
    const frame = frameAt(this.draft, this.predicate);
    if (!frame) throw new Error("there is no predicate; p makes one");
    const options = this.#senses(frame.word).then((senses) => {
      const own = senses.find(({ roleset }) => roleset === frame.roleset)?.roles ?? {};
      const roles = Object.entries({ ...this.labels.roles, ...own });
      return [
        { value: BLANK, meaning: "no role" },
        ...roles.map(([value, meaning]) => ({ value, meaning })),
      ];
    });
    const current = () => roleAt(frame, id)?.role ?? BLANK;
    const value = await ask({
      title: `Role in ${frame.roleset}`,
      anchor: cellOf(id),
      options,
      current,
      complete: complete.labels(),
    });
    if (value !== null)
      this.session.submit({ type: "role", predicate: frame.word, word: id, role: value });
  }

  async askSplit() {
    const id = this.cursor;
    const letters = [...new Intl.Segmenter().segment(this.#word.form)].slice(1, 60);
    const { form } = this.#word;
    const value = await ask({
      title: "Split: put in spaces",
      anchor: cellOf(id),
      options: letters.map(({ index }) => ({
        value: `${form.slice(0, index)} ${form.slice(index)}`,
      })),
      current: () => form,
      complete: complete.text((typed) =>
        complete.spells(form, typed) ? "" : `as the words of a multiword token “${form}”`,
      ),
      inPlace: true,
    });
    if (value === null) return;
    const multiword = !complete.spells(form, value);
    this.session.submit({ type: "split-word", word: id, parts: value.split(/\s+/), multiword });
  }

  /** @param {"previous" | "next"} side */
  join(side) {
    const other = this.session.item?.[side];
    if (other) this.session.submit({ type: "join", neighbour: other.id, revision: other.revision });
  }
}
