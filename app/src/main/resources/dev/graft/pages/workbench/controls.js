// One table of commands drives the keys, the buttons and the clicks on the diagram.
import { byId, html } from "../common/dom.js";
import { attempt } from "./api.js";
import { connectPointer } from "./pointer.js";
import { isAsking } from "./prompt.js";

/** @typedef {import("./editor.js").Editor} Editor */
/**
 * @typedef {object} Command
 * @property {string} key
 * @property {() => unknown} run
 * @property {string} [title] that of its button
 * @property {"edit" | "revert" | "finish"} [kind] what the session must be ready for
 * @property {() => unknown} [unless] why it does not apply now, if it does not
 */

/** @type {(editor: Editor) => Record<string, Record<string, Command>>} by the bar of their buttons */
function commandsOf(editor) {
  const { session } = editor;
  const noRoles = () => !editor.roles && "This project has no roles.";
  /** @type {(key: string, title: string, run: () => unknown, unless?: () => unknown) => Command} */
  const edit = (key, title, run, unless) => ({ key, title, run, unless, kind: "edit" });
  /** @type {(key: string, title: string, side: "previous" | "next") => Command} */
  const join = (key, title, side) =>
    edit(
      key,
      title,
      () => editor.join(side),
      () => !session.item?.[side] && `There is no ${side} sentence.`,
    );
  /** @type {(key: string, title: string, from: "undos" | "redos") => Command} */
  const revert = (key, title, from) => ({
    key,
    title,
    kind: "revert",
    run: () => session.revert(from),
    unless: () =>
      !session[from].length && !session.unsaved && `There is nothing to ${title.toLowerCase()}.`,
  });
  /** @type {(key: string, title: string, verdict: "accept" | "answer" | "skip") => Command} */
  const finish = (key, title, verdict) => ({
    key,
    title,
    kind: "finish",
    run: () => session.submit({ type: "finish", verdict }),
  });
  return {
    "": {
      left: { key: "ArrowLeft", run: () => editor.move(-1) },
      right: { key: "ArrowRight", run: () => editor.move(1) },
      up: { key: "ArrowUp", run: () => editor.moveLine(-1) },
      down: { key: "ArrowDown", run: () => editor.moveLine(1) },
      first: { key: "Home", run: () => editor.select(1) },
      last: { key: "End", run: () => editor.select(Infinity) },
      earlier: { key: "[", unless: noRoles, run: () => editor.movePredicate(-1) },
      head: edit("h", "", () => editor.askHead()),
      deprel: edit("r", "", () => editor.askLabel("deprel")),
      upos: edit("t", "", () => editor.askLabel("upos")),
      xpos: edit("T", "", () => editor.askLabel("xpos")),
      lemma: edit("l", "", () => editor.askLabel("lemma")),
      feats: edit("f", "", () => editor.askLabel("feats")),
    },
    toolbar: {
      word: edit("w", "Go to word", () => editor.askWord()),
      root: edit("0", "Root", () => editor.setHead(0)),
      predicate: edit("p", "Predicate on/off", () => editor.togglePredicate(), noRoles),
      later: {
        key: "]",
        title: "Next predicate",
        unless: noRoles,
        run: () => editor.movePredicate(1),
      },
      roleset: edit("s", "Roleset", () => editor.askRoleset(), noRoles),
      role: edit("a", "Role", () => editor.askRole(), noRoles),
      split: edit("/", "Split token", () => editor.askSplit()),
      join: edit("j", "Join tokens", () =>
        session.submit({ type: "join-words", word: editor.cursor }),
      ),
      cut: edit(
        "S",
        "New sentence here",
        () => session.submit({ type: "split", word: editor.cursor }),
        () => editor.cursor === 1 && "The sentence already starts at this word.",
      ),
      prepend: join("K", "Join previous", "previous"),
      append: join("J", "Join next", "next"),
    },
    finish: {
      confirm: edit(
        "y",
        "Yes",
        () => editor.confirm(),
        () => !editor.asked() && "There is no question at this word.",
      ),
      deny: edit("n", "No, correct it", () => editor.deny()),
      question: { key: "q", title: "Next question", run: () => editor.nextQuestion() },
      undo: revert("z", "Undo", "undos"),
      redo: revert("Z", "Redo", "redos"),
      back: {
        key: "b",
        title: "Last sentence",
        kind: "finish",
        unless: () => !editor.earlier && "No sentence was finished before this one.",
        run: () => session.open(editor.earlier),
      },
      leave: {
        key: "Escape",
        title: "Leave as it is",
        kind: "finish",
        unless: () => session.item?.state === "open" && "This sentence is not finished yet.",
        run: () => session.leave(),
      },
      skip: finish("x", "Skip as junk", "skip"),
      answer: {
        ...finish("o", "Keep only my answers", "answer"),
        unless: () =>
          session.item?.heldOut &&
          "This sentence measures the model, so check and accept all of it.",
      },
      accept: finish("Enter", "Accept all", "accept"),
    },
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
  const bars = commandsOf(editor);
  /** @type {Record<string, Command>} */
  const commands = Object.assign({}, ...Object.values(bars));
  /** @param {string} name why a command does nothing now; empty if it runs */
  const obstacle = (name) => {
    const { kind, unless } = commands[name];
    if (!editor.session.item && name !== "back") return "There is no sentence.";
    return String((kind && editor.session.obstacle(kind)) || unless?.() || "");
  };
  /** @param {string} name */
  const run = (name) =>
    attempt(async () => {
      const reason = obstacle(name);
      byId("hint").textContent = reason;
      try {
        if (!reason) await commands[name].run();
      } finally {
        if (!isAsking()) byId("diagram").focus({ preventScroll: true });
      }
    })();

  for (const bar of ["toolbar", "finish"]) {
    for (const [name, { key, title }] of Object.entries(bars[bar])) {
      /** @param {MouseEvent} event a double click finishes one sentence, however slow it is */
      const click = ({ detail }) => (detail > 1 && commands[name].kind === "finish") || run(name);
      byId(bar).append(html("button", { id: `do-${name}`, click }, title, html("kbd", {}, key)));
    }
  }
  // A button that does not apply still takes clicks, to say why.
  editor.onDraw = () => {
    for (const name of Object.keys(commands))
      byId(`do-${name}`)?.setAttribute("aria-disabled", String(Boolean(obstacle(name))));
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
