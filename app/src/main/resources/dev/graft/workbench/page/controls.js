// One table of commands drives the keys, the buttons and the clicks on the diagram.
import { attempt } from "./api.js";
import { byId, html } from "./dom.js";
import { frameAt } from "./draft.js";
import { cellOf } from "./editor.js";
import { isAsking, reply } from "./prompt.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {{key: string, run: () => unknown, title?: string, bar?: string, when?: () => unknown}} Command */

/** @type {(editor: Editor) => Record<string, Command>} */
function commandsOf(editor) {
  const { session } = editor;
  const roles = () => editor.roles;
  const top = "toolbar";
  const bottom = "finish";
  return {
    left: { key: "ArrowLeft", run: () => editor.move(-1) },
    right: { key: "ArrowRight", run: () => editor.move(1) },
    up: { key: "ArrowUp", run: () => editor.moveLine(-1) },
    down: { key: "ArrowDown", run: () => editor.moveLine(1) },
    first: { key: "Home", run: () => editor.select(1) },
    last: { key: "End", run: () => editor.select(Infinity) },
    head: { key: "h", run: () => editor.askHead() },
    deprel: { key: "r", run: () => editor.askLabel("deprel") },
    upos: { key: "t", run: () => editor.askLabel("upos") },
    xpos: { key: "T", run: () => editor.askLabel("xpos") },
    lemma: { key: "l", run: () => editor.askLabel("lemma") },
    feats: { key: "f", run: () => editor.askLabel("feats") },
    earlier: { key: "[", when: roles, run: () => editor.movePredicate(-1) },
    word: { key: "w", title: "Go to word", bar: top, run: () => editor.askWord() },
    root: { key: "0", title: "Root", bar: top, run: () => editor.setHead(0) },
    predicate: {
      key: "p",
      title: "Predicate on/off",
      bar: top,
      when: roles,
      run: () => editor.togglePredicate(),
    },
    later: {
      key: "]",
      title: "Next predicate",
      bar: top,
      when: roles,
      run: () => editor.movePredicate(1),
    },
    roleset: { key: "s", title: "Roleset", bar: top, when: roles, run: () => editor.askRoleset() },
    role: { key: "a", title: "Role", bar: top, when: roles, run: () => editor.askRole() },
    split: { key: "/", title: "Split token", bar: top, run: () => editor.askSplit() },
    join: { key: "j", title: "Join tokens", bar: top, run: () => editor.joinWords() },
    cut: {
      key: "S",
      title: "New sentence here",
      bar: top,
      when: () => editor.cursor > 1,
      run: () => session.cut("split", "after", editor.cursor),
    },
    prepend: {
      key: "K",
      title: "Join previous",
      bar: top,
      when: () => session.item?.before,
      run: () => session.cut("join", "before", 0),
    },
    append: {
      key: "J",
      title: "Join next",
      bar: top,
      when: () => session.item?.after,
      run: () => session.cut("join", "after", 0),
    },
    confirm: { key: "y", title: "Yes", bar: bottom, run: () => editor.confirm() },
    deny: { key: "n", title: "No, correct it", bar: bottom, run: () => editor.deny() },
    question: { key: "q", title: "Next question", bar: bottom, run: () => editor.nextQuestion() },
    undo: {
      key: "z",
      title: "Undo",
      bar: bottom,
      when: () => session.undos.length,
      run: () => session.travel(session.undos, session.redos),
    },
    redo: {
      key: "Z",
      title: "Redo",
      bar: bottom,
      when: () => session.redos.length,
      run: () => session.travel(session.redos, session.undos),
    },
    back: {
      key: "b",
      title: "Last sentence",
      bar: bottom,
      when: () => session.finished.length,
      run: () => editor.back(),
    },
    leave: {
      key: "Escape",
      title: "Leave as it is",
      bar: bottom,
      when: () => session.item?.state !== "open",
      run: () => session.next(),
    },
    skip: { key: "x", title: "Skip as junk", bar: bottom, run: () => session.finish("skip") },
    answer: {
      key: "o",
      title: "Keep only my answers",
      bar: bottom,
      when: () => !session.item?.heldOut,
      run: () => session.finish("answer"),
    },
    accept: { key: "Enter", title: "Accept all", bar: bottom, run: () => session.finish("accept") },
  };
}

/**
 * The key's name. On a layout without Latin letters, its place on the keyboard decides.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code, shiftKey }) {
  if (key.charCodeAt(0) < 128 || !code.startsWith("Key")) return key;
  return shiftKey ? code.slice(3) : code.slice(3).toLowerCase();
}

/** @param {Editor} editor */
export function connect(editor) {
  const commands = commandsOf(editor);
  /** @param {string} name */
  const isEnabled = (name) =>
    (editor.session.item || name === "back") && (commands[name].when ?? (() => true))();
  /** @param {string} name */
  const run = (name) =>
    attempt(async () => {
      try {
        if (isEnabled(name)) await commands[name].run();
      } finally {
        if (!isAsking()) byId("diagram").focus({ preventScroll: true });
      }
    })();

  const buttons = Object.entries(commands).filter(([, { bar }]) => bar);
  for (const [name, { key, title, bar = "" }] of buttons) {
    byId(bar).append(
      html("button", { id: `do-${name}`, click: () => run(name) }, title, html("kbd", {}, key)),
    );
  }
  editor.onDraw = () => {
    for (const [name] of buttons) byId(`do-${name}`).toggleAttribute("disabled", !isEnabled(name));
  };

  addEventListener("keydown", (event) => {
    const chord = event.ctrlKey || event.metaKey;
    const key = chord && keyOf(event) === "y" ? "Z" : keyOf(event);
    const name = Object.keys(commands).find((one) => commands[one].key === key);
    const onControl = event.target instanceof Element && event.target.matches("button, a");
    if (!name || byId("edit").hidden || isAsking() || (onControl && key === "Enter")) return;
    // AltGr, which some layouts need for the brackets, arrives as Ctrl and Alt.
    if ((chord || event.altKey) && !/^[zZ[\]]$/.test(key)) return;
    event.preventDefault();
    // A key that is held down must not accept sentences unread.
    if (!event.repeat || key.startsWith("Arrow")) run(name);
  });
  addEventListener("resize", () => editor.draw());
  connectPointer(editor, run);
}

/**
 * A click selects a word or changes a label. Dragging a word onto another makes that its head.
 * @type {(editor: Editor, run: (name: string) => unknown) => void}
 */
function connectPointer(editor, run) {
  /** @type {(event: Event, name: string) => string | undefined} */
  const data = ({ target }, name) =>
    /** @type {Element} */ (target).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ??
    undefined;
  let dragged = 0;
  const stopDragging = () => {
    dragged = 0;
    byId("diagram").classList.remove("dragging");
  };
  addEventListener("pointerdown", (event) => {
    const inPrompt = /** @type {Element} */ (event.target).closest("#prompt");
    if (!inPrompt && !(editor.choosingHead && data(event, "id"))) reply(null);
  });
  byId("diagram").addEventListener("pointerdown", (event) => {
    dragged = event.button === 0 && !editor.choosingHead ? Number(data(event, "id") ?? 0) : 0;
  });
  byId("diagram").addEventListener("pointerover", () => {
    if (!dragged) return;
    byId("diagram").classList.add("dragging");
    cellOf(dragged).classList.add("cursor");
  });
  addEventListener("pointerup", (event) => {
    const [id, head] = [dragged, Number(data(event, "id"))];
    stopDragging();
    if (id && head && head !== id) attempt(() => editor.setHead(head, id))();
  });
  byId("work").addEventListener("click", (event) => {
    const [id, name] = [Number(data(event, "id")), data(event, "do")];
    if (editor.choosingHead && id) return reply(String(id));
    const own = !name && editor.roles && frameAt(editor.draft, id) ? id : editor.predicate;
    if (id) editor.select(id, Number(data(event, "predicate") ?? own));
    if (name) run(name);
  });
}
