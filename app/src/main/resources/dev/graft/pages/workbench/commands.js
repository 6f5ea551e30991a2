// A table of commands drives a view's keys and buttons.
import { byId, html } from "../common/dom.js";
import { attempt } from "./api.js";
import { isAsking } from "./prompt.js";

/** @typedef {import("./session.js").Session} Session */

/**
 * @typedef {object} Command
 * @property {string} key
 * @property {() => unknown} run
 * @property {string} [title] that of its button
 * @property {"edit" | "revert" | "finish"} [kind] what the session must be ready for
 * @property {() => unknown} [unless] why it does not apply now, if it does not
 * @property {boolean} [once] whether a double click counts as one, as it does for any finish
 * @property {boolean} [anytime] whether it needs no sentence
 */

/** @type {(session: Session, key: string, title: string, from: "undos" | "redos") => Command} */
export const revert = (session, key, title, from) => ({
  key,
  title,
  kind: "revert",
  run: () => session.revert(from),
  unless: () =>
    !session[from].length && !session.unsaved && `There is nothing to ${title.toLowerCase()}.`,
});

/**
 * The key's name. On a layout without Latin letters, its place on the keyboard decides.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code, shiftKey }) {
  if (key.charCodeAt(0) < 128 || !code.startsWith("Key")) return key;
  return shiftKey ? code.slice(3) : code.slice(3).toLowerCase();
}

/**
 * Makes the buttons and listens to the keys.
 * @param {Session} session
 * @param {Record<string, Record<string, Command>>} bars the commands by the id of their buttons' bar; "" has none
 * @param {string} home the id of the element that gets the focus back
 * @param {() => boolean} isShown
 */
export function bind(session, bars, home, isShown) {
  /** @type {Record<string, Command>} */
  const commands = Object.assign({}, ...Object.values(bars));
  /** @param {string} name why a command does nothing now; empty if it runs */
  const obstacle = (name) => {
    const { kind, unless, anytime } = commands[name];
    if (!session.item && !anytime) return "There is no sentence.";
    return String((kind && session.obstacle(kind)) || unless?.() || "");
  };
  /** @param {string} name */
  const run = (name) =>
    attempt(async () => {
      const reason = obstacle(name);
      byId("hint").textContent = reason;
      try {
        if (!reason) await commands[name].run();
      } finally {
        if (!isAsking()) byId(home).focus({ preventScroll: true });
      }
    })();

  const buttons = Object.entries(bars).flatMap(([bar, own]) =>
    Object.entries(bar ? own : {}).map(([name, { key, title, kind, once }]) => {
      /** @param {MouseEvent} event a double click finishes one sentence, however slow it is */
      const click = ({ detail }) => (detail > 1 && (once || kind === "finish")) || run(name);
      const button = html("button", { id: `do-${name}`, click }, title, html("kbd", {}, key));
      byId(bar).append(button);
      return { name, button };
    }),
  );

  addEventListener("keydown", (event) => {
    const chord = event.ctrlKey || event.metaKey;
    const key = chord && keyOf(event) === "y" ? "Z" : keyOf(event);
    /** @param {string} wanted */
    const named = (wanted) => Object.keys(commands).find((one) => commands[one].key === wanted);
    const name = (event.shiftKey && named(`Shift+${key}`)) || named(key);
    const onControl = event.target instanceof Element && event.target.matches("button, a, input");
    if (!name || byId("edit").hidden || !isShown() || isAsking() || (onControl && key === "Enter"))
      return;
    // AltGr, which some layouts need for the brackets, arrives as Ctrl and Alt.
    if ((chord || event.altKey) && !/^[zZ[\]]$/.test(key)) return;
    event.preventDefault();
    // A key that is held down must not accept sentences unread.
    if (!event.repeat || key.startsWith("Arrow")) run(name);
  });

  // A button that does not apply still takes clicks, to say why.
  const redraw = () => {
    for (const { name, button } of isShown() ? buttons : [])
      button.setAttribute("aria-disabled", String(Boolean(obstacle(name))));
  };
  return { run, redraw };
}
