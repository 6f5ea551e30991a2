// Beside the diagram: the word under the cursor, and every predicate with its roles.
import { byId, classes, html, show } from "./dom.js";
import { BLANK } from "./draft.js";
import { meaningOf } from "./glossary.js";

/** @typedef {import("./diagram.js").View} View */

/** @type {(view: View, roles: boolean) => void} */
export function drawPanel({ draft, cursor, predicate }, roles) {
  const word = draft.words[cursor - 1];
  const head =
    word.head > 0
      ? `${draft.words[word.head - 1].form} (word ${word.head})`
      : word.head
        ? "none"
        : "root";
  const values = [
    ["head", "Head", "h", head],
    ["deprel", "Relation", "r", word.deprel],
    ["upos", "UPOS", "t", word.upos],
    ["xpos", "XPOS", "T", word.xpos],
    ["lemma", "Lemma", "l", word.lemma],
    ["feats", "Features", "f", word.feats.replaceAll("|", " ")],
  ];
  show(
    byId("word"),
    html(
      "h2",
      { "aria-live": "polite" },
      html("bdi", {}, word.form),
      word.token && html("bdi", { class: "note" }, ` in ${word.token.form}`),
    ),
    ...values.map(([name, title, key, value]) =>
      html(
        "div",
        { class: "entry", "data-do": name },
        html("span", { class: "note" }, title),
        html(
          "span",
          {},
          html("bdi", { class: classes({ fixed: word.fixed.includes(name) }) }, value),
          html("span", { class: "note" }, ` ${meaningOf(name, value)}`),
        ),
        html("kbd", {}, key),
      ),
    ),
  );
  /** @type {(decision: {asked: boolean, fixed: boolean}) => string} */
  const state = ({ asked, fixed }) => classes({ label: true, asked: asked && !fixed, fixed });
  show(
    byId("frames"),
    ...(roles ? draft.frames : []).map((frame) =>
      html(
        "div",
        {
          class: classes({ frame: true, active: frame.word === predicate }),
          "data-predicate": frame.word,
        },
        html(
          "div",
          { "data-id": frame.word },
          html("bdi", { "data-do": "roleset", class: state(frame) }, frame.roleset),
          html("bdi", { class: "note" }, frame.meaning),
        ),
        ...frame.roles
          .filter(({ role, asked, fixed }) => role !== "V" && (role !== BLANK || (asked && !fixed)))
          .map((role) =>
            html(
              "div",
              { "data-id": role.word },
              html(
                "bdi",
                { "data-do": "role", class: state(role) },
                role.role === BLANK ? "none" : role.role,
              ),
              html("bdi", {}, draft.words[role.word - 1].form),
              html("bdi", { class: "note" }, role.meaning),
            ),
          ),
      ),
    ),
  );
}
