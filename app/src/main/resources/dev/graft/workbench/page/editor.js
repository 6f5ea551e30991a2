// The editor's state, and what the annotator can do to a sentence.
import { get } from "./api.js";
import { draw, isRightToLeft } from "./diagram.js";
import { byId } from "./dom.js";
import * as edits from "./draft.js";
import { meaningOf } from "./glossary.js";
import { drawHeading } from "./heading.js";
import { drawPanel } from "./panel.js";
import { ask, reply } from "./prompt.js";
import { Session } from "./session.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Question} Question */
/** @typedef {{roleset: string, meaning: string, roles: Record<string, string>}} Sense */

const TITLES = {
  deprel: "Relation",
  upos: "UPOS",
  xpos: "XPOS",
  feats: "Features",
  lemma: "Lemma",
};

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
  session = new Session((before) => this.#changed(before));
  /** @type {Question | undefined} the one that the cursor was sent to */
  #question;
  /** @type {Set<number>} the words whose arcs the parser has changed since the sentence was opened */
  #mended = new Set();
  #shown = 0;
  /** @type {() => void} */
  onDraw = () => {};

  get draft() {
    return /** @type {Draft} */ (this.session.item?.draft);
  }

  get #word() {
    return this.draft.words[this.cursor - 1];
  }

  /** @param {Draft | null} before */
  #changed(before) {
    const { item } = this.session;
    if (item?.id !== this.#shown) {
      reply(null);
      this.#shown = item?.id ?? 0;
      this.#mended.clear();
      this.cursor = 1;
      this.predicate = 0;
      this.#question = undefined;
      byId("sheet").scrollTop = 0;
      if (item && !item.heldOut) this.#aim(edits.questions(item.draft)[0]);
    } else if (before && item) {
      const { words } = item.draft;
      if (before.words.length !== words.length) this.#mended.clear();
      words.forEach((word, i) => {
        const old = before.words.length === words.length ? before.words[i] : word;
        // The marks add up: a parse may also spoil an arc that the annotator has already read.
        if (word.head !== old.head || word.deprel !== old.deprel) this.#mended.add(i + 1);
        if (edits.isArcFixed(word)) this.#mended.delete(i + 1);
      });
      if (!this.session.undos.length) this.#mended.clear();
    }
    this.draw();
  }

  draw() {
    const { item } = this.session;
    byId("work").hidden = !item;
    byId("empty").hidden = Boolean(item);
    if (item && !byId("edit").hidden) {
      const { draft } = item;
      this.cursor = Math.min(this.cursor, draft.words.length);
      if (!edits.frameAt(draft, this.predicate))
        this.predicate = this.roles ? (draft.frames[0]?.word ?? 0) : 0;
      const view = { draft, cursor: this.cursor, predicate: this.predicate, mended: this.#mended };
      draw(byId("diagram"), view);
      drawPanel(view, this.roles);
      byId("diagram").dataset.sentence = String(item.id);
      drawHeading(item, this.#asked(), this.#mended.size);
      cellOf(this.cursor).scrollIntoView({ block: "nearest" });
      byId("frames").querySelector(".active")?.scrollIntoView({ block: "nearest" });
    }
    this.onDraw();
  }

  /** The open question at the cursor, if there is one. */
  #asked() {
    const here = edits
      .questions(this.draft)
      .filter(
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
  nextQuestion(from = this.#asked() ?? this.#question) {
    /** @param {Question} q */
    const order = (q) => q.predicate * 1e4 + (q.kind === "roleset" ? 0 : q.word);
    const open = edits.questions(this.draft);
    this.#aim(open.find((question) => from && order(question) > order(from)) ?? open[0]);
    this.draw();
  }

  /** Answers yes to the question at the cursor; where there is none, fixes the word's arc. */
  confirm() {
    const question = this.#asked() ?? { word: this.cursor, predicate: 0, kind: "arc" };
    this.session.edit((draft) => edits.confirm(draft, question));
    this.nextQuestion(question);
  }

  /** Answers no: asks for the right value, and goes on unless that is cancelled. */
  async deny() {
    const question = this.#asked() ?? { word: this.cursor, predicate: 0, kind: "arc" };
    if (question.kind === "roleset") await this.askRoleset();
    else if (question.kind === "role") await this.askRole();
    else if (await this.askHead()) await this.askLabel("deprel");
    if (this.#asked()?.kind !== question.kind) this.nextQuestion(question);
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
    this.session.edit((draft) => edits.setHead(draft, id, head, this.labels.singleRoot));
  }

  async askWord() {
    const value = await ask({
      title: "Go to: a word's number or text",
      anchor: byId("word").children[0],
      options: this.#wordOptions(),
      current: () => String(this.cursor),
      kind: "closed",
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
      kind: "closed",
      preview: (head) => {
        byId("diagram").querySelector(".head")?.classList.remove("head");
        cellOf(Number(head))?.classList.add("head");
      },
    });
    this.choosingHead = false;
    if (value !== null) this.setHead(Number(value), id);
    return value !== null;
  }

  /** @param {import("./draft.js").Label} label */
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
      kind: label === "lemma" ? "text" : "label",
    });
    if (value !== null) this.session.edit((draft) => edits.setLabel(draft, id, label, value));
  }

  /** @type {(id: number) => Promise<Sense[]>} */
  #senses(id) {
    const { form, lemma } = this.draft.words[id - 1];
    return get("rolesets", { form, lemma }).catch(() => []);
  }

  togglePredicate() {
    this.predicate = this.cursor;
    this.session.edit((draft) => edits.togglePredicate(draft, this.cursor));
  }

  async askRoleset() {
    const frame =
      edits.frameAt(this.draft, this.cursor) ?? edits.frameAt(this.draft, this.predicate);
    if (!frame) throw new Error("there is no predicate; p makes one");
    this.select(frame.word, frame.word);
    const value = await ask({
      title: "Roleset",
      anchor: cellOf(frame.word),
      options: this.#senses(frame.word).then((senses) =>
        senses.map(({ roleset, meaning }) => ({ value: roleset, meaning })),
      ),
      current: () => frame.roleset,
      kind: "label",
    });
    if (value !== null) this.session.edit((draft) => edits.setRoleset(draft, frame.word, value));
  }

  async askRole() {
    const id = this.cursor;
    const frame = edits.frameAt(this.draft, this.predicate);
    if (!frame) throw new Error("there is no predicate; p makes one");
    const options = this.#senses(frame.word).then((senses) => {
      const own = senses.find(({ roleset }) => roleset === frame.roleset)?.roles ?? {};
      const roles = Object.entries({ ...this.labels.roles, ...own });
      return [
        { value: edits.BLANK, meaning: "no role" },
        ...roles.map(([value, meaning]) => ({ value, meaning })),
      ];
    });
    const current = () => edits.roleAt(frame, id)?.role ?? edits.BLANK;
    const value = await ask({
      title: `Role in ${frame.roleset}`,
      anchor: cellOf(id),
      options,
      current,
      kind: "label",
    });
    if (value !== null) this.session.edit((draft) => edits.setRole(draft, frame.word, id, value));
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
      kind: "text",
    });
    if (value !== null)
      this.session.edit((draft) => edits.splitWord(draft, id, value.split(/\s+/)));
  }

  joinWords() {
    this.session.edit((draft) => edits.joinWords(draft, this.cursor));
  }

  async back() {
    const id = this.session.finished.at(-1);
    if (!id) return;
    await this.session.open(id);
    this.session.finished.pop();
  }
}
