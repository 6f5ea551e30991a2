// A click selects a word or changes a label. Dragging a word onto another makes that its head.
import { byId } from "../common/dom.js";
import { frameAt } from "../common/draft.js";
import { attempt } from "./api.js";
import { cellOf } from "./editor.js";
import { reply } from "./prompt.js";

/** Within this many pixels of the sheet's top or bottom, a drag scrolls it. */
const EDGE = 48;

/** @type {(event: Event, name: string) => string | undefined} */
const data = ({ target }, name) =>
  /** @type {Element} */ (target).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ??
  undefined;

/** @type {(event: Event, selector: string) => boolean} */
const isIn = ({ target }, selector) => Boolean(/** @type {Element} */ (target).closest(selector));

/** @type {(editor: import("./editor.js").Editor, run: (name: string) => unknown) => void} */
export function connectPointer(editor, run) {
  const [diagram, sheet] = [byId("diagram"), byId("sheet")];
  let dragged = 0;
  let height = 0;
  const scroll = () => {
    if (!diagram.classList.contains("dragging")) return;
    const { top, bottom } = sheet.getBoundingClientRect();
    sheet.scrollTop += (Math.max(0, height - bottom + EDGE) - Math.max(0, top + EDGE - height)) / 4;
    requestAnimationFrame(scroll);
  };
  const stop = () => {
    dragged = 0;
    diagram.classList.remove("dragging");
  };
  addEventListener("pointerdown", (event) => {
    const id = Number(data(event, "id") ?? 0);
    dragged = event.button === 0 && !editor.choosingHead && isIn(event, "#diagram") ? id : 0;
    if (!isIn(event, "#prompt") && !(editor.choosingHead && id)) reply(null);
  });
  addEventListener("pointermove", (event) => {
    height = event.clientY;
    const moved = dragged && Number(data(event, "id")) !== dragged;
    if (!moved || diagram.classList.contains("dragging")) return;
    diagram.classList.add("dragging");
    cellOf(dragged).classList.add("cursor");
    scroll();
  });
  addEventListener("pointercancel", stop);
  addEventListener("pointerup", (event) => {
    const [id, head] = [dragged, Number(data(event, "id"))];
    stop();
    if (id && head && head !== id && isIn(event, "#diagram"))
      attempt(() => editor.setHead(head, id))();
  });
  byId("work").addEventListener("click", (event) => {
    const [id, name] = [Number(data(event, "id")), data(event, "do")];
    if (editor.choosingHead && id) return reply(String(id));
    const own = !name && editor.roles && frameAt(editor.draft, id) ? id : editor.predicate;
    if (id) editor.select(id, Number(data(event, "predicate") ?? own));
    if (name) run(name);
  });
}
