// Beside the diagram: the word under the cursor, and every predicate with its roles.
import { byId, classes, html, show } from "../common/dom.js";
import { BLANK, isLeftOut, isMarked, roleAt } from "../common/draft.js";
import { meaningOf } from "./glossary.js";

/** @typedef {import("../common/diagram.js").View} View */

/**
 * A frame's arguments, with the words that have no role but are in question or have just lost one.
 * @type {(draft: View["draft"], frame: import("../common/draft.js").Frame) => import("../common/draft.js").Role[]}
 */
const listedRoles = (draft, frame) =>
  draft.words
    .map(
      (_, i) =>
        roleAt(frame, i + 1) ?? {
          word: i + 1,
          role: BLANK,
          meaning: "",
          fixed: false,
          asked: false,
        },
    )
    .filter(({ word, role, asked, fixed }) =>
      role === BLANK
        ? (asked && !fixed) || isMarked(draft, "role", word, frame.word)
        : role !== "V",
    );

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
          html(
            "bdi",
            {
              class: classes({
                fixed: word.fixed.includes(name),
                mended:
                  isMarked(draft, name === "head" || name === "deprel" ? "arc" : name, cursor) &&
                  !word.fixed.includes(name),
                omitted: isLeftOut(draft, cursor, name),
              }),
            },
            value,
          ),
          html("span", { class: "note" }, ` ${meaningOf(name, value)}`),
        ),
        html("kbd", {}, key),
      ),
    ),
  );
  /** @type {(decision: {asked: boolean, fixed: boolean}, mended: boolean) => string} */
  const state = ({ asked, fixed }, mended) =>
    classes({
      label: true,
      asked: asked && !fixed,
      fixed,
      mended,
      omitted: draft.missing.includes("predicate"),
    });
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
          html(
            "bdi",
            {
              "data-do": "roleset",
              class: state(
                frame,
                ["roleset", "predicate"].some((kind) => isMarked(draft, kind, frame.word)),
              ),
            },
            frame.roleset,
          ),
          html("bdi", { class: "note" }, frame.meaning),
        ),
        ...listedRoles(draft, frame).map((role) =>
          html(
            "div",
            { "data-id": role.word },
            html(
              "bdi",
              {
                "data-do": "role",
                class: state(role, isMarked(draft, "role", role.word, frame.word)),
              },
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
