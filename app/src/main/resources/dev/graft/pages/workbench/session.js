// The sentence being edited, and the operations that the server has yet to acknowledge. The server
// applies each one, undo included; this tab keeps only the names of its own changes.
import { byId, counted, html } from "../common/dom.js";
import { Failure, get, post } from "./api.js";
import { calm, warn } from "./banner.js";
import { keepsWords, preview, previewFacts } from "./operations.js";

/** @typedef {import("../common/draft.js").Draft} Draft */
/** @typedef {import("./operations.js").Operation} Operation */
/** @typedef {{id: number, revision: number}} Version */
/** @typedef {Version & {state: string, heldOut: boolean, reason: string, draft: Draft, before: string, after: string, previous: Version | null, next: Version | null, earlier: number, sheet: import("./fact.js").Sheet | null}} Item */
/** @typedef {"undos" | "redos"} Stack */
/** @typedef {{name: string, millis: number, operation: Operation, from?: Stack, fact?: import("./fact.js").Fact}} Change */

const FINISHED = { accept: "accepted", answer: "kept as answers", skip: "skipped" };
const STORAGE = "graft-workbench";

/** A longer pause is a break, and does not count as time spent. */
const IDLE = 60000;

/** Keys and clicks this soon after a sentence follows another were meant for that one. */
const GLANCE = 500;

const pause = () => new Promise((resume) => setTimeout(resume, 1000));

/** @param {Item} item */
const formsOf = ({ draft }) => draft.words.map((word) => word.form).join("\n");

export class Session {
  /** @type {Item | null} as the server last gave it */
  item = null;
  /** @type {Draft | undefined} with the edits that are on their way */
  draft;
  /** @type {import("./fact.js").Sheet | null | undefined} the same for the facts view */
  sheet;
  /** @type {(() => void)[]} */
  #listeners = [];
  #refused = false;
  /** @type {string[]} */
  undos = [];
  /** @type {string[]} */
  redos = [];
  /** @type {Change[]} the first may be on its way; it is sent unchanged until a reply comes */
  #outbox = [];
  #sent = Promise.resolve();
  #sending = false;
  #conflict = false;
  /** How many requests for another sentence are on their way, or have only just been answered. */
  #turning = 0;
  #millis = 0;
  #active = Date.now();

  constructor() {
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
      if (this.unsaved) event.preventDefault();
    });
  }

  /** @param {() => void} listener hears of every change */
  listen(listener) {
    this.#listeners.push(listener);
  }

  get unsaved() {
    return this.#outbox.length > 0;
  }

  /**
   * Why an operation cannot be taken now; empty if it can.
   * @param {"edit" | "revert" | "finish"} kind
   */
  obstacle(kind) {
    if (this.#conflict) return "Choose above which version to keep.";
    if (this.#turning) return "That came too soon for the next sentence, and did nothing.";
    // To finish is to vouch for what is shown, so the last parse must be there.
    const waiting = this.#outbox.some(
      ({ operation, from }) =>
        kind === "finish" || !(keepsWords(operation) || (from && kind === "revert")),
    );
    return waiting ? "That did nothing: the last step is not saved yet." : "";
  }

  /** Waits for the parse of the edits so far, but not for a server that is away. */
  parsed() {
    return Promise.race([this.#sent, pause()]);
  }

  /** Waits until the edits so far are saved, and tells whether all of them were taken. */
  async settled() {
    const waited = this.unsaved;
    await this.#sent;
    return !(waited && this.#refused);
  }

  /** Takes no edit for a moment, since something else has come into view. */
  glance() {
    return this.#turn(async () => this.item, GLANCE);
  }

  /** Takes up what this tab had before a reload. */
  async start() {
    const kept = JSON.parse(sessionStorage.getItem(STORAGE) ?? "{}");
    const stored = kept.changes ? kept.item : kept.id && (await this.#fetch(kept.id));
    if (!stored) return this.next();
    this.item = stored;
    this.undos = kept.undos ?? [];
    this.redos = kept.redos ?? [];
    this.#outbox = kept.changes ?? [];
    this.#sent = this.#send();
  }

  /**
   * A sentence, or null if it is gone.
   * @type {(id: number) => Promise<Item | null>}
   */
  #fetch(id) {
    return get(`sentences/${id}`).catch((error) => {
      if (error.status === 409) return null;
      throw error;
    });
  }

  /** Shows the first sentence, or the one that has come since there was none. */
  async next() {
    const { item } = await post("next");
    if (item && !this.item) this.#take(item);
    else this.#publish();
  }

  /** Goes on to the next sentence. */
  leave() {
    return this.#turn(async () => (await post("next")).item, GLANCE);
  }

  /** @param {number} id */
  open(id) {
    if (this.unsaved) throw new Error("the sentence that is open is not saved yet");
    return this.#turn(() => get(`sentences/${id}`), 0);
  }

  /** Reads the sentence again, after an import or a removal that may have changed it. */
  async refresh() {
    if (!this.item || this.unsaved) return;
    const { id, revision } = this.item;
    await this.#turn(async () => {
      const now = await this.#fetch(id);
      return now?.revision === revision ? now : null;
    }, 0);
  }

  /** @type {(load: () => Promise<Item | null>, delay: number) => Promise<void>} */
  async #turn(load, delay) {
    this.#turning++;
    this.#publish();
    try {
      this.#take(await load());
    } finally {
      const ready = () => {
        this.#turning--;
        this.#publish();
      };
      if (delay) setTimeout(ready, delay);
      else ready();
    }
  }

  /** @param {Item | null} item */
  #take(item) {
    byId("last").textContent = "";
    if (item?.id !== this.item?.id || item?.revision !== this.item?.revision) {
      this.undos = [];
      this.redos = [];
    }
    this.item = item;
    this.#millis = 0;
    this.#active = Date.now();
    this.#publish();
  }

  /**
   * @param {Operation} operation
   * @param {import("./fact.js").Fact} [fact] how the fact that it sets looks
   */
  submit(operation, fact) {
    this.#queue(operation.type === "finish" ? "finish" : "edit", { operation, fact });
  }

  /** @param {Stack} from */
  revert(from) {
    this.#queue("revert", { operation: { type: "revert", change: "" }, from });
  }

  /** @type {(kind: "edit" | "revert" | "finish", step: Omit<Change, "name" | "millis">) => void} */
  #queue(kind, step) {
    if (this.obstacle(kind)) throw new Error(this.obstacle(kind));
    this.#outbox.push({ ...step, name: crypto.randomUUID(), millis: this.#millis });
    this.#millis = 0;
    if (this.#sending) this.#publish();
    else this.#sent = this.#send();
  }

  async #send() {
    this.#sending = true;
    this.#refused = false;
    while (this.item && this.unsaved) {
      const { name, millis, operation, from } = this.#outbox[0];
      // What there is to undo is known only once the changes before have been answered.
      const change = from && this[from].at(-1);
      if (from && !change) {
        this.#outbox.shift();
        continue;
      }
      this.#publish();
      const { id, revision } = this.item;
      const body = {
        name,
        revision,
        millis,
        operation: from ? { ...operation, change } : operation,
      };
      await post(`sentences/${id}`, body).then(
        (receipt) => this.#acknowledged(receipt),
        (error) => this.#failed(error),
      );
    }
    this.#sending = false;
    this.#publish();
  }

  /** @param {Version & {item: Item | null}} receipt */
  async #acknowledged({ id, revision, item }) {
    const [{ name, operation, from }] = this.#outbox.splice(0, 1);
    calm("storage");
    if (from) this[from].pop();
    else this.redos = [];
    this[from === "undos" ? "redos" : "undos"].push(name);
    // After a lost reply another tab may have gone on, and waiting edits were not made on its work.
    const overtaken = this.item && this.unsaved && item?.revision !== revision;
    this.item = overtaken && this.item ? { ...this.item, id, revision } : item;
    if (operation.type === "finish") {
      await this.leave().catch(() => this.#take(null));
      byId("last").textContent =
        `Last one ${item?.sheet && operation.verdict === "answer" ? "saved" : FINISHED[operation.verdict]}`;
    }
  }

  /** @param {unknown} error */
  async #failed(error) {
    const { status = 0, message = "" } = error instanceof Failure ? error : {};
    this.#refused ||= [409, 413, 422].includes(status);
    if (status === 409) {
      await this.#resolve(message).catch(pause);
    } else if (status === 422 || status === 413) {
      // An undo that waits behind a refused edit would take back another.
      this.#outbox = this.#outbox.slice(1).filter(({ from }) => !from);
      warn("error", message);
    } else {
      if (status) warn("storage", `Not saved yet: ${message}`);
      await pause();
    }
  }

  /**
   * Lets the annotator drop this tab's edits, or make them on the other version if its words are the same.
   * @param {string} message
   */
  async #resolve(message) {
    const mine = /** @type {Item} */ (this.item);
    const theirs = await this.#fetch(mine.id);
    const fits = theirs && formsOf(theirs) === formsOf(mine);
    const edits = fits ? this.#outbox.filter(({ operation }) => keepsWords(operation)) : [];
    this.#conflict = true;
    this.#publish();
    const keep = await new Promise((choose) =>
      warn(
        "conflict",
        `Not saved: ${message}.`,
        html(
          "button",
          { id: "theirs", click: () => choose(false) },
          `Drop my last ${this.#outbox.length > 1 ? `${this.#outbox.length} steps` : "step"} and go on`,
        ),
        edits.length > 0 &&
          html(
            "button",
            { id: "mine", click: () => choose(true) },
            `Make my ${counted(edits.length, "edit")} on that version`,
          ),
      ),
    );
    calm("conflict");
    this.#conflict = false;
    this.#outbox = keep ? edits : [];
    this.#take(theirs);
    byId("diagram").focus();
  }

  #publish() {
    const { item, unsaved, undos, redos } = this;
    const changes = this.#outbox;
    this.draft =
      item?.draft &&
      preview(
        item.draft,
        changes.map(({ operation }) => operation),
      );
    this.sheet = item?.sheet && previewFacts(item.sheet, changes);
    // The text is confidential, so the browser stores it only while the server lacks an edit of it.
    const kept = unsaved ? { item, changes } : { id: item?.id };
    sessionStorage.setItem(STORAGE, JSON.stringify({ ...kept, undos, redos }));
    byId("saved").textContent = unsaved ? "Not saved yet" : "Saved";
    byId("saved").className = unsaved ? "unsaved" : "";
    for (const id of ["work", "facts"])
      byId(id).setAttribute("aria-busy", String(Boolean(this.obstacle("edit"))));
    this.#listeners.forEach((listener) => listener());
  }
}
