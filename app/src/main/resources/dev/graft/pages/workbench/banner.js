// The message above the page.
import { byId, html, sentence, show } from "../common/dom.js";

/**
 * @param {string} kind what it is about, so that only its own end clears it
 * @param {string} message
 * @param {import("../common/dom.js").Child[]} buttons
 */
export function warn(kind, message, ...buttons) {
  const banner = byId("banner");
  if (banner.dataset.kind === "conflict" && !banner.hidden && kind !== "conflict") return;
  show(banner, html("span", {}, sentence(message)), ...buttons);
  banner.dataset.kind = kind;
  banner.hidden = false;
}

/** @param {string} kind */
export function calm(kind) {
  if (byId("banner").dataset.kind === kind) byId("banner").hidden = true;
}
