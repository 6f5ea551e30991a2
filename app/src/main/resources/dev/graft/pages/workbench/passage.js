// A sentence as text, with a fact's parts highlighted and named.
import { classes, html } from "../common/dom.js";
import { colourOf } from "./fact.js";

/** @typedef {import("./fact.js").Fact} Fact */
/** @typedef {import("./fact.js").Part} Part */
/** @typedef {{cursor: number, selection: import("./fact.js").Range | null, active: Part | undefined, others: number[]}} Editing */

/**
 * @param {string[]} words each with the space that follows it
 * @param {Fact | null | undefined} fact
 * @param {Editing} [editing] gives the parts their names and handles
 * @returns {(Node | string)[]}
 */
export function passage(words, fact, editing) {
  const parts = fact?.parts ?? [];
  const { selection } = editing ?? {};
  /** @param {number} id the smallest part that has it */
  const partAt = (id) =>
    parts
      .filter(({ first, last }) => first <= id && id <= last)
      .sort((a, b) => a.last - a.first - (b.last - b.first))[0];
  /** @type {(Node | string)[]} */
  const nodes = [];
  /** @type {HTMLElement | undefined} */
  let mark;
  words.forEach((spaced, i) => {
    const [id, form] = [i + 1, spaced.trimEnd()];
    const part = partAt(id);
    const chosen = Boolean(selection && selection.first <= id && id <= selection.last);
    const style = classes({
      word: true,
      action: id === fact?.word,
      other: editing?.others.includes(id),
      cursor: id === editing?.cursor,
      chosen,
    });
    const word = html("span", { class: style, "data-word": id }, form);
    const space = html(
      "span",
      { class: classes({ chosen: chosen && id !== selection?.last }) },
      spaced.slice(form.length),
    );
    if (!part) return nodes.push(word, space);
    if (!mark || partAt(id - 1) !== part) {
      const style = classes({ [colourOf(part.role)]: true, active: part === editing?.active });
      mark = html("mark", { class: style, "data-part": parts.indexOf(part) });
      nodes.push(mark);
    }
    if (editing && id === part.first) {
      const name = html("span", { class: "name", title: part.name }, part.name.split(", ")[0]);
      word.prepend(name, html("span", { class: "handle", "data-edge": "first" }));
    }
    if (editing && id === part.last)
      word.append(html("span", { class: "handle", "data-edge": "last" }));
    mark.append(word);
    return partAt(id + 1) === part ? mark.append(space) : nodes.push(space);
  });
  return nodes;
}

/**
 * Shortens the names that would run into the next one, or off the line.
 * @param {HTMLElement} container
 */
export function fitNames(container) {
  const names = [.../** @type {Iterable<HTMLElement>} */ (container.querySelectorAll(".name"))];
  const boxes = names.map((name) => name.getBoundingClientRect());
  const { right } = container.getBoundingClientRect();
  names.forEach((name, i) => {
    const [own, next] = [boxes[i], boxes[i + 1]];
    const limit =
      next && Math.abs(next.top - own.top) < 4 && next.left > own.left ? next.left - 4 : right;
    name.style.maxWidth = `${limit - own.left}px`;
  });
}

/**
 * The id of the word that is nearest to a point.
 * @type {(container: HTMLElement, x: number, y: number) => number}
 */
export function wordNear(container, x, y) {
  let best = { id: 1, distance: Infinity };
  for (const word of container.querySelectorAll("[data-word]")) {
    const { left, right, top, bottom } = word.getBoundingClientRect();
    // The nearest line counts first.
    const distance = 1000 * Math.max(0, top - y, y - bottom) + Math.max(0, left - x, x - right);
    if (distance < best.distance) best = { id: Number(word.getAttribute("data-word")), distance };
  }
  return best.id;
}
