// Asks for one value, with completion, by keyboard or by mouse.
import { classes, html, show } from "./dom.js";

/** @typedef {{value: string, meaning?: string}} Option */

const SHOWN = 200;

/** @type {((value: string | null) => void) | null} */
let answer = null;

export const isAsking = () => answer !== null;

/** @param {string | null} value null cancels */
export const reply = (value) => answer?.(value);

/**
 * The options that match, the best first: 0 for the value itself, then by its start, then by any part.
 * @type {(options: Option[], typed: string) => Option[]}
 */
function matching(options, typed) {
  const wanted = typed.toLowerCase();
  /** @param {Option} option */
  const grade = ({ value, meaning = "" }) => {
    const [own, gloss] = [value.toLowerCase(), meaning.toLowerCase()];
    return [
      value === typed,
      own === wanted,
      own.startsWith(wanted),
      gloss.startsWith(wanted),
      own.includes(wanted),
      gloss.includes(wanted),
    ].indexOf(true);
  };
  return options.filter((option) => grade(option) >= 0).sort((a, b) => grade(a) - grade(b));
}

/**
 * @param {object} question
 * @param {string} question.title
 * @param {Element} question.anchor the element under which to ask
 * @param {Option[] | Promise<Option[]>} question.options
 * @param {() => string} question.current the value now, which is read again when the options come
 * @param {"closed" | "label" | "text"} question.kind a label may be new; a text is edited in place
 * @param {(value: string) => void} [question.preview]
 * @returns {Promise<string | null>} null if it was cancelled
 */
export function ask({ title, anchor, options, current, kind, preview }) {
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
  const box = html(
    "div",
    { id: "prompt", role: "dialog", "aria-label": title },
    html("b", {}, title),
    input,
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
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
    if (listed[chosen]) preview?.(listed[chosen].value);
  };
  const filter = () => {
    const now = current();
    const typed = input.value.trim();
    input.placeholder = kind === "text" ? "" : now;
    const own = typed && !known.some((option) => option.value === typed);
    if (kind === "text")
      listed = [{ value: typed }, ...known.filter(({ value }) => value !== typed)];
    else listed = typed ? matching(known, typed) : [...known];
    if (kind === "label" && own && !/\s/.test(typed))
      listed.push({ value: typed, meaning: "new label" });
    if (kind === "label" && !typed && !listed.some(({ value }) => value === now))
      listed.unshift({ value: now });
    chosen = typed
      ? 0
      : Math.max(
          0,
          listed.findIndex(({ value }) => value === now),
        );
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
    if (step && listed.length) {
      chosen = (chosen + step + listed.length) % listed.length;
      mark();
    } else if (event.key === "Enter" || event.key === "Tab") {
      loaded.then(() => listed[chosen]?.value && reply(listed[chosen].value));
    } else if (event.key === "Escape") {
      reply(null);
    } else {
      return;
    }
    event.preventDefault();
  });

  input.value = kind === "text" ? current() : "";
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
