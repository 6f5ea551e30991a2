// The tree editor's commands, which drive its keys, its buttons and the clicks on the diagram.
import { byId } from "../common/dom.js";
import { bind, revert } from "./commands.js";
import { connectPointer } from "./pointer.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("./commands.js").Command} Command */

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
      undo: revert(session, "z", "Undo", "undos"),
      redo: revert(session, "Z", "Redo", "redos"),
      back: {
        key: "b",
        title: "Last sentence",
        anytime: true,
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

/** @param {Editor} editor */
export function connect(editor) {
  const { run, redraw } = bind(
    editor.session,
    commandsOf(editor),
    "diagram",
    () => !byId("finish").hidden,
  );
  editor.onDraw = redraw;
  addEventListener("resize", () => editor.draw());
  connectPointer(editor, run);
}
