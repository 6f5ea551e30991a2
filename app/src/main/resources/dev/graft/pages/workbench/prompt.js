// Asks for one value, with completion, by keyboard or by mouse.
import { classes, html, show } from "../common/dom.js";

/** @typedef {{value: string, meaning?: string, doubtful?: boolean}} Option a doubtful one must be picked */
/** @typedef {(options: Option[], typed: string) => Option[]} Completer */

const SHOWN = 200;

/** @type {((value: string | null) => void) | null} */
let answer = null;

export const isAsking = () => answer !== null;

/** @param {string | null} value null cancels */
export const reply = (value) => answer?.(value);

/**
 * @param {object} question
 * @param {string} question.title
 * @param {Element} question.anchor the element under which to ask
 * @param {Option[] | Promise<Option[]>} question.options
 * @param {() => string} question.current the value now, which is read again when the options come
 * @param {Completer} question.complete
 * @param {boolean} [question.inPlace] whether typing starts from the value now
 * @param {(value: string) => void} [question.preview]
 * @returns {Promise<string | null>} null if it was cancelled
 */
export function ask({ title, anchor, options, current, complete, inPlace, preview }) {
  reply(null);
  /** @type {Option[]} */
  let known = Array.isArray(options) ? options : [];
  /** @type {Option[]} */
  let listed = [];
  let chosen = 0;
  const input = html("input", {
    dir: "auto",
    autocomplete: "off",
    "aria-label": title,
  });
  const list = html("ul", { role: "listbox" });
  const advice = html("span", { class: "advice" });
  const box = html(
    "div",
    { id: "prompt", role: "dialog", "aria-label": title },
    html("b", {}, title),
    input,
    advice,
    list,
  );

  const mark = () => {
    show(
      list,
      ...listed.map(({ value, meaning }, i) =>
        html(
          "li",
          {
            role: "option",
            class: classes({ chosen: i === chosen }),
            "data-value": value,
            click: () => reply(value),
          },
          html("bdi", {}, value),
          html("bdi", { class: "note" }, meaning),
        ),
      ),
    );
    show(
      advice,
      chosen < 0 &&
        (listed.length
          ? "Not a known value. Pick one with the arrows or the mouse."
          : "Nothing matches."),
    );
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
    if (listed[chosen]) preview?.(listed[chosen].value);
  };
  /** @param {number} step */
  const move = (step) => {
    if (!listed.length) return;
    chosen = ((chosen < 0 && step < 0 ? 0 : chosen) + step + listed.length) % listed.length;
    mark();
  };
  const filter = () => {
    const now = current();
    const typed = input.value.trim();
    input.placeholder = inPlace ? "" : now;
    if (typed) {
      listed = complete(known, typed);
      chosen = listed[0] && !listed[0].doubtful ? 0 : -1;
    } else {
      listed = known.some(({ value }) => value === now) ? known : [{ value: now }, ...known];
      chosen = listed.findIndex(({ value }) => value === now);
    }
    listed = listed.slice(0, chosen + SHOWN);
    mark();
  };
  const loaded = Promise.resolve(options).then((all) => {
    if (all === known) return;
    known = all;
    filter();
  });

  input.addEventListener("input", filter);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    event.stopPropagation();
    if (event.isComposing) return;
    // These keys wait for the options, whose arrival would undo a pick.
    if (step) {
      loaded.then(() => move(step));
    } else if (event.key === "Enter" || event.key === "Tab") {
      loaded.then(() => listed[chosen]?.value && reply(listed[chosen].value));
    } else if (event.key === "Escape") {
      reply(null);
    } else {
      return;
    }
    event.preventDefault();
  });

  input.value = inPlace ? current() : "";
  document.body.append(box);
  filter();
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const tallest = parseFloat(getComputedStyle(box).maxHeight);
  box.style.left = `${Math.min(left, innerWidth - box.offsetWidth - 8)}px`;
  if (bottom + tallest < innerHeight) box.style.top = `${bottom}px`;
  else box.style.bottom = `${innerHeight - Math.max(top, tallest)}px`;
  input.focus();
  input.select();
  return new Promise((resolve) => {
    answer = (value) => {
      answer = null;
      box.remove();
      resolve(value);
    };
  });
}
