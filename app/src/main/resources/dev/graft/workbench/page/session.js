// The sentence being edited: its history, and the changes that the server has yet to acknowledge.
import { Failure, get, post, report } from "./api.js";
import { byId, calm, html, warn } from "./dom.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {{id: number, revision: number, state: string, heldOut: boolean, reason: string, draft: Draft, before: string, after: string}} Item */
/** @typedef {{action: string, at: number}} Step */
/** @typedef {Step & {draft: Draft, edit: string, millis: number}} Change */
/** @typedef {Step & {draft: Draft, inverse: Step}} Memory how to get back to a draft */

const SAVE = { action: "save", at: 0 };
/** @type {Record<string, string>} the actions that finish a sentence, with what to say afterwards */
const FINISHING = { accept: "accepted", answer: "kept as answers", skip: "skipped" };
const STORAGE = "graft-workbench";
const pause = () => new Promise((resume) => setTimeout(resume, 1000));

/** A longer pause is a break, and does not count as time spent. */
const IDLE = 60000;

export class Session {
  /** @type {Item | null} */
  item = null;
  /** @type {Memory[]} */
  undos = [];
  /** @type {Memory[]} */
  redos = [];
  /** @type {number[]} the sentences finished in this tab */
  finished = [];
  /** @type {Change[]} the first may be on its way; it is sent unchanged until a reply comes */
  #outbox = [];
  /** @type {Promise<boolean>} whether the last change sent was taken */
  #sent = Promise.resolve(true);
  /** @type {Draft | undefined} the draft as the server last gave it */
  #stored;
  #sending = false;
  #millis = 0;
  #active = Date.now();

  /** @param {(before: Draft | null) => void} changed gets the draft that a parse replaced */
  constructor(changed) {
    this.changed = changed;
    for (const type of ["keydown", "pointerdown"]) {
      addEventListener(
        type,
        () => {
          const gap = Date.now() - this.#active;
          if (!byId("edit").hidden) this.#millis += Math.min(gap, IDLE);
          this.#active = Date.now();
        },
        true,
      );
    }
    addEventListener("beforeunload", (event) => {
      if (this.#outbox.length) event.preventDefault();
    });
  }

  /** Whether the server is making a change after which the draft will be another one. */
  get busy() {
    return (
      this.#outbox.some((change) => change.action !== "save") ||
      (this.#sending && !this.#outbox.length)
    );
  }

  get unsaved() {
    return this.#outbox.length > 0;
  }

  /** Waits for the parse of the edits so far, but not for a server that is away. */
  parsed() {
    return Promise.race([this.#sent, pause()]);
  }

  /** Takes up what this tab had before a reload. */
  async start() {
    const kept = JSON.parse(sessionStorage.getItem(STORAGE) ?? "{}");
    if (kept.outbox) {
      this.#outbox = kept.outbox;
      this.#take(kept.item);
      this.#sent = this.#send();
    } else if (kept.id) {
      await this.open(kept.id).catch(() => this.next());
    } else {
      await this.next();
    }
  }

  async next() {
    const shown = this.item;
    const { item } = await post("next");
    if (this.item === shown && !this.unsaved && (item || shown)) this.#take(item);
  }

  /** @param {number} id */
  async open(id) {
    const item = await get(`sentences/${id}`);
    if (this.unsaved) throw new Error("the sentence that is open is not saved yet");
    this.#take(item);
  }

  /** @param {Item | null} item */
  #take(item) {
    byId("last").textContent = "";
    this.item = item;
    this.undos = [];
    this.redos = [];
    this.#millis = 0;
    this.#active = Date.now();
    this.#publish(null);
  }

  /** @param {(draft: Draft) => void} change */
  edit(change) {
    if (!this.item || this.busy) return;
    const draft = structuredClone(this.item.draft);
    change(draft);
    this.#remember(SAVE, SAVE);
    this.#queue(SAVE, draft);
  }

  /**
   * Splits or joins sentences.
   * @param {"split" | "join"} verb
   * @param {"before" | "after"} side
   * @param {number} at the first word of the second part of a split
   */
  async cut(verb, side, at) {
    if (!this.item || this.busy) return;
    const size = this.item.draft.words.length;
    const step = { action: `${verb}_${side}`, at };
    // The place at which to undo a join to the sentence before is counted from the end.
    const back = {
      action: `${verb === "join" ? "split" : "join"}_${side}`,
      at: side === "after" ? size + 1 : -size,
    };
    const { draft } = this.item;
    if (await this.#queue(step, draft)) this.#remember(back, step, draft);
    this.#publish(null);
  }

  /**
   * @param {Step} step
   * @param {Step} inverse
   */
  #remember(step, inverse, draft = this.item?.draft) {
    if (draft) this.undos.push({ ...step, inverse, draft });
    this.redos = [];
  }

  /**
   * Undoes or redoes.
   * @param {Memory[]} from
   * @param {Memory[]} to
   */
  async travel(from, to) {
    const memory = from.at(-1);
    if (!this.item || this.busy || !memory) return;
    const { draft } = this.item;
    const { action, at, inverse } = memory;
    const place = at < 0 ? draft.words.length + at + 1 : at;
    if (action !== "save" && !(await this.#queue({ action, at: place }, draft))) return;
    from.pop();
    to.push({ ...inverse, inverse: { action, at }, draft });
    this.#queue(SAVE, memory.draft);
  }

  /** @param {string} action accept, answer or skip */
  finish(action) {
    if (this.item && !this.busy) this.#queue({ action, at: 0 }, this.item.draft);
  }

  /**
   * @param {Step} step
   * @param {Draft} draft
   */
  #queue({ action, at }, draft) {
    if (this.item) this.item = { ...this.item, draft };
    // A draft holds all earlier edits, so those that are still waiting need not be sent.
    for (const waiting of this.#outbox.splice(1)) this.#millis += waiting.millis;
    this.#outbox.push({ action, at, draft, edit: crypto.randomUUID(), millis: this.#millis });
    this.#millis = 0;
    this.#publish(null);
    if (!this.#sending) this.#sent = this.#send();
    return this.#sent;
  }

  async #send() {
    this.#sending = true;
    let taken = true;
    while (this.item && this.#outbox.length) {
      const change = this.#outbox[0];
      try {
        const reply = await post(`sentences/${this.item.id}`, {
          ...change,
          revision: this.item.revision,
        });
        taken = true;
        await this.#acknowledged(change, reply, this.item.draft);
      } catch (error) {
        taken = false;
        await this.#failed(change, error);
      }
    }
    this.#sending = false;
    this.#publish(null);
    return taken;
  }

  /**
   * @param {Change} change
   * @param {Item} reply
   * @param {Draft} shown
   */
  async #acknowledged(change, reply, shown) {
    this.#outbox.shift();
    calm("storage");
    this.item = this.unsaved ? { ...reply, draft: shown } : reply;
    if (change.action in FINISHING) {
      this.finished.push(reply.id);
      await this.next().catch(() => this.#take(null));
      byId("last").textContent = `Last one ${FINISHING[change.action]}`;
    } else {
      this.#publish(this.unsaved ? null : shown);
    }
  }

  /**
   * @param {Change} change
   * @param {unknown} error
   */
  async #failed(change, error) {
    const status = error instanceof Failure ? error.status : 0;
    if (status === 409) {
      await this.#resolve(/** @type {Failure} */ (error).message);
    } else if (status === 422 && change.action !== "save") {
      this.#outbox.shift();
      report(error);
      // The refused change may have carried edits that were waiting to be saved.
      if (!this.unsaved && change.draft !== this.#stored)
        this.#outbox.push({ ...change, ...SAVE, edit: crypto.randomUUID() });
    } else {
      if (status) warn("storage", `Not saved: ${/** @type {Failure} */ (error).message}`);
      await pause();
      // A draft that the server refuses is overtaken by the next, such as its undoing.
      if (status === 422 && this.#outbox.length > 1) this.#outbox.shift();
    }
  }

  /**
   * Lets the annotator choose between this tab's version and the stored one.
   * @param {string} message
   */
  async #resolve(message) {
    /** @type {Item | null | undefined} */
    const theirs = await get(`sentences/${this.item?.id}`).catch((error) =>
      error.status === 409 ? null : undefined,
    );
    if (theirs === undefined) return;
    const keep = await new Promise((choose) =>
      warn(
        "conflict",
        `Not saved: ${message}.`,
        html(
          "button",
          { id: "theirs", click: () => choose(false) },
          theirs ? "Load the other version" : "Go on",
        ),
        theirs &&
          html("button", { id: "mine", click: () => choose(true) }, "Overwrite it with mine"),
      ),
    );
    calm("conflict");
    byId("diagram").focus();
    if (keep && theirs && this.item) {
      this.item.revision = theirs.revision;
    } else {
      this.#outbox = [];
      this.#take(theirs);
    }
  }

  /** @param {Draft | null} before */
  #publish(before) {
    const { item, unsaved } = this;
    if (!unsaved) this.#stored = item?.draft;
    // The text is confidential, so the browser stores it only while the server does not have it.
    sessionStorage.setItem(
      STORAGE,
      JSON.stringify(unsaved ? { item, outbox: this.#outbox } : { id: item?.id }),
    );
    byId("saved").textContent = unsaved ? "Not saved yet" : "Saved";
    byId("saved").className = unsaved ? "unsaved" : "";
    this.changed(before);
  }
}
