// The facts view's keys, buttons and pointer.
import { byId } from "../common/dom.js";
import { attempt } from "./api.js";
import { bind, revert } from "./commands.js";
import { wordNear } from "./passage.js";
import { reply } from "./prompt.js";

/** @typedef {import("./highlighter.js").Highlighter} Highlighter */
/** @typedef {import("./commands.js").Command} Command */

/** @type {(view: Highlighter, last: () => number) => Record<string, Record<string, Command>>} */
function commandsOf(view, last) {
  const { session } = view;
  const earlier = () => session.item?.earlier ?? last();
  const noFact = () => !view.fact && "There is no fact in hand.";
  const noPart = () => !view.part?.first && "Choose a part first, with the up and down arrows.";
  const noWord = () => !view.cursor && "Go to a word first, with the left and right arrows.";
  /** @type {(key: string, run: () => unknown, unless?: () => unknown, title?: string) => Command} */
  const edit = (key, run, unless, title) => ({ key, run, unless, title, kind: "edit" });
  /** @type {(key: string, edge: "first" | "last", step: number) => Command} */
  const nudge = (key, edge, step) =>
    edit(key, () => view.moveEdge(edge, (view.part?.[edge] ?? 0) + step), noPart);
  return {
    "": {
      left: { key: "ArrowLeft", run: () => view.moveCursor(-1, false) },
      right: { key: "ArrowRight", run: () => view.moveCursor(1, false) },
      selectLeft: { key: "Shift+ArrowLeft", run: () => view.moveCursor(-1, true) },
      selectRight: { key: "Shift+ArrowRight", run: () => view.moveCursor(1, true) },
      up: { key: "ArrowUp", unless: noFact, run: () => view.movePart(-1) },
      down: { key: "ArrowDown", unless: noFact, run: () => view.movePart(1) },
      unselect: { key: "Escape", run: () => view.select(0, view.cursor) },
      nextFact: { key: "f", run: () => view.moveFact(1) },
      earlierFact: { key: "F", run: () => view.moveFact(-1) },
      add: edit("a", () => view.askSelection(), noWord),
      role: edit("r", () => view.askPart(), noPart),
      remove: edit("Delete", () => view.remove(), noPart),
      erase: edit("Backspace", () => view.remove(), noPart),
      meaning: edit("m", () => view.askMeaning(), noFact),
      negate: edit("n", () => view.negate(), noFact),
      start: edit("[", () => view.moveEdge("first", view.cursor), noPart),
      end: edit("]", () => view.moveEdge("last", view.cursor), noPart),
      startEarlier: nudge("h", "first", -1),
      startLater: nudge("j", "first", 1),
      endEarlier: nudge("k", "last", -1),
      endLater: nudge("l", "last", 1),
    },
    answers: {
      undoFact: revert(session, "z", "Undo", "undos"),
      redoFact: revert(session, "Z", "Redo", "redos"),
      lastSentence: {
        key: "b",
        title: "Last sentence",
        kind: "finish",
        anytime: true,
        unless: () => !earlier() && "No sentence was finished before this one.",
        run: () => session.open(earlier()),
      },
      pass: { ...edit("s", () => view.skip(), undefined, "Skip"), once: true },
      reject: { ...edit("x", () => view.reject(), noFact, "Not a fact"), once: true },
      vouch: {
        ...edit(
          "Enter",
          () => (view.selection ? view.askSelection() : view.confirm()),
          undefined,
          "Confirm",
        ),
        once: true,
      },
    },
  };
}

/** @type {(event: Event, name: string) => string | undefined} */
const data = ({ target }, name) =>
  /** @type {Element} */ (target).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ??
  undefined;

/** @type {(view: Highlighter, run: (name: string) => unknown) => void} */
function connectPointer(view, run) {
  const text = byId("passage");
  /** @type {{edge?: "first" | "last", part: number, word: number} | null} where the button went down */
  let grip = null;
  text.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || view.session.obstacle("edit")) return;
    reply(null);
    const part = Number(data(event, "part") ?? -1);
    event.preventDefault();
    if (/** @type {Element} */ (event.target).matches(".name")) {
      view.active = part;
      view.select(0, 0);
      return void run("role");
    }
    const edge = /** @type {"first" | "last" | undefined} */ (data(event, "edge"));
    grip = { edge, part, word: wordNear(text, event.clientX, event.clientY) };
    text.setPointerCapture(event.pointerId);
  });
  text.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!grip) return;
    const word = wordNear(text, clientX, clientY);
    if (grip.edge) view.dragged = view.resized(grip.part, grip.edge, word);
    if (grip.edge) view.select(0, 0);
    else if (word !== grip.word || view.anchor) view.select(grip.word, word);
  });
  text.addEventListener("pointerup", () => {
    if (!grip) return;
    const { edge, part, word } = grip;
    const { dragged } = view;
    grip = view.dragged = null;
    text.focus({ preventScroll: true });
    if (dragged && JSON.stringify(dragged) !== JSON.stringify(view.fact)) {
      attempt(() => view.save(dragged))();
    } else if (part >= 0 && (edge || !view.anchor)) {
      view.active = part;
      view.select(0, word);
      if (!edge) run("role");
    } else {
      if (!view.anchor) view.select(word, word);
      run(view.anchor === view.word && view.cursor === view.word ? "meaning" : "add");
    }
  });
  text.addEventListener("pointercancel", () => {
    grip = view.dragged = null;
    view.select(0, 0);
  });
  byId("card").addEventListener("click", (event) => {
    const [part, action] = [data(event, "part"), data(event, "do")];
    // The second click of a double one would remove the part that has moved up.
    if (event.detail > 1) return;
    if (part) view.active = Number(part);
    view.select(0, 0);
    if (action) run(action);
  });
  byId("others").addEventListener("click", (event) => {
    const word = data(event, "fact");
    if (word) view.show(Number(word));
    text.focus({ preventScroll: true });
  });
}

/** @type {(view: Highlighter, last: () => number) => void} */
export function connectGestures(view, last) {
  const { session } = view;
  const { run, redraw } = bind(
    session,
    commandsOf(view, last),
    "passage",
    () => !byId("answers").hidden,
  );
  view.onDraw = redraw;
  addEventListener("resize", () => view.draw());
  connectPointer(view, run);
}
