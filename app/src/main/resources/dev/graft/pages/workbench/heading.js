// Around the diagram: the sentence's state, the question, the text in its context, and why it is shown.
import { byId, counted, html, show } from "../common/dom.js";
import { BLANK, frameAt, roleAt } from "../common/draft.js";
import { questions } from "./questions.js";
import { meaningOf } from "./glossary.js";

/** @typedef {import("../common/draft.js").Draft} Draft */
/** @typedef {import("./questions.js").Question} Question */

/** The most characters shown of a neighbouring sentence. */
const CONTEXT = 240;

/** @type {Record<string, string>} */
const LAYERS = {
  lemma: "lemmas",
  upos: "UPOS",
  xpos: "XPOS",
  feats: "features",
  predicate: "roles",
};

/** @param {Draft} draft */
function textOf({ words }) {
  let text = "";
  for (let i = 0; i < words.length; i += words[i].token?.words ?? 1) {
    const { form, misc } = words[i].token ?? words[i];
    text += form + (misc.split("|").includes("SpaceAfter=No") ? "" : " ");
  }
  return text.trimEnd();
}

/** @type {(draft: Draft, roles: boolean) => string} */
function omissions({ missing }, roles) {
  const layers = missing
    .filter((field) => roles || field !== "predicate")
    .map((field) => LAYERS[field]);
  if (!layers.length) return "";
  const how = layers.includes("roles")
    ? " Editing any predicate or role takes in all the roles."
    : "";
  return `The import had no ${layers.join(", ")}. Accept all leaves out these guesses, which are struck through.${how}`;
}

/** @type {(label: string, meaning: string | undefined) => string} */
const glossed = (label, meaning) => (meaning ? `${label} (${meaning})` : label);

/** @type {(draft: Draft, question: Question) => (string | HTMLElement)[]} */
function wording(draft, { word, predicate, kind }) {
  /** @param {number} id */
  const name = (id) => html("bdi", {}, `“${draft.words[id - 1].form}”`);
  const { head, deprel } = draft.words[word - 1];
  const frame = frameAt(draft, predicate);
  const role = roleAt(frame, word);
  if (kind === "roleset")
    return ["Is ", name(word), ` ${glossed(frame?.roleset ?? "", frame?.meaning)}?`];
  if (kind === "arc" && head <= 0) return ["Is ", name(word), " the root?"];
  if (kind === "arc")
    return [
      "Is ",
      name(word),
      ` ${glossed(deprel, meaningOf("deprel", deprel))} of `,
      name(head),
      "?",
    ];
  return !role || role.role === BLANK
    ? ["Is ", name(word), " without a role in ", name(predicate), "?"]
    : ["Is ", name(word), ` ${glossed(role.role, role.meaning)} of `, name(predicate), "?"];
}

/**
 * @param {import("./session.js").Item} item
 * @param {Question | undefined} question the open one at the cursor
 * @param {boolean} roles whether roles are annotated at all
 */
export function drawHeading({ draft, heldOut, reason, state, before, after }, question, roles) {
  const mended = draft.marks.length;
  const open = questions(draft).length;
  const finished = { done: "Accepted", partial: "Answered", skipped: "Skipped" }[state];
  const answered = !finished && !heldOut && !open && draft.words.some((word) => word.asked);
  show(
    byId("reason"),
    finished && html("b", { class: "label fixed" }, `${finished}; an edit reopens it`),
    heldOut && html("b", { class: "label held" }, "Held out: check every word"),
    open > 0 && html("b", { class: "label asked" }, counted(open, "question")),
    question && html("b", { id: "question" }, ...wording(draft, question)),
    answered &&
      html(
        "b",
        {},
        "No question is left. Read the rest and accept all, or keep only your answers.",
      ),
    mended > 0 &&
      html("b", { class: "label mended" }, `the parser changed ${counted(mended, "value")}`),
  );
  show(
    byId("context"),
    before.length > CONTEXT ? `…${before.slice(-CONTEXT)} ` : `${before} `,
    html("mark", {}, textOf(draft)),
    after.length > CONTEXT ? ` ${after.slice(0, CONTEXT)}…` : ` ${after}`,
  );
  show(byId("omissions"), omissions(draft, roles));
  show(byId("why"), reason && `Why this sentence: ${reason}.`);
}
