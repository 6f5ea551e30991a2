// The arc diagram. It wraps like text, and each relation stands over its dependent, so that labels
// never collide. A head's arcs to one side share a bar.
import { classes, html, show, svg } from "./dom.js";
import { BLANK, frameAt, isArcFixed, isLeftOut, isMarked, roleAt } from "./draft.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {{draft: Draft, cursor: number, predicate: number}} View the two are word ids, or 0 */
/** @typedef {{head: number, from: number, to: number, riser: number | null, words: number[], level: number}} Bar */

const LEVEL = 9;
const FOOT = 8;
const MARGIN = 26;
const RISER = 7;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu;

/** @param {Draft} draft */
export function isRightToLeft(draft) {
  const text = draft.words.map((word) => word.form).join("");
  return 2 * (text.match(RIGHT_TO_LEFT)?.length ?? 0) > (text.match(/\p{L}/gu)?.length ?? 0);
}

/** @type {(view: View, id: number) => Record<string, boolean>} */
function arcState({ draft, cursor }, id) {
  const word = draft.words[id - 1];
  const fixed = isArcFixed(word);
  return {
    asked: word.asked && !fixed,
    fixed,
    mended: isMarked(draft, "arc", id),
    current: id === cursor,
  };
}

/** @type {(view: View, id: number) => HTMLElement} */
function cell(view, id) {
  const { draft, cursor, predicate } = view;
  const word = draft.words[id - 1];
  const frame = frameAt(draft, predicate);
  const role = roleAt(frame, id);
  const own = id === predicate && (!role || role.role === "V" || role.role === BLANK);
  const decision = own ? frame : role;
  const label = own ? frame?.roleset : role?.role;
  const asked = decision?.asked && !decision.fixed;
  const mended = own ? isMarked(draft, "roleset", id) : isMarked(draft, "role", id, predicate);
  /** @type {(name: "lemma" | "upos" | "xpos") => HTMLElement | false} */
  const tag = (name) =>
    word[name] !== BLANK &&
    html(
      "bdi",
      {
        "data-do": name,
        class: classes({
          [name]: true,
          fixed: word.fixed.includes(name),
          mended: isMarked(draft, name, id),
          omitted: isLeftOut(draft, id, name),
        }),
      },
      word[name],
    );
  return html(
    "div",
    {
      class: classes({
        cell: true,
        cursor: id === cursor,
        head: draft.words[cursor - 1]?.head === id,
      }),
      "data-id": id,
    },
    html(
      "bdi",
      { "data-do": "deprel", class: classes({ deprel: true, ...arcState(view, id) }) },
      word.deprel,
    ),
    html(
      "span",
      {
        class: classes({
          form: true,
          predicate: frameAt(draft, id),
          mended: isMarked(draft, "predicate", id),
        }),
      },
      html("bdi", {}, word.form),
      html("sub", {}, String(id)),
    ),
    html(
      "span",
      { class: "tags" },
      tag("upos"),
      tag("xpos"),
      isMarked(draft, "feats", id) &&
        html("bdi", { "data-do": "feats", class: "mended" }, "features"),
    ),
    html(
      "span",
      {
        class: classes({
          tags: true,
          plain: word.lemma === word.form && !isMarked(draft, "lemma", id),
        }),
      },
      tag("lemma"),
    ),
    word.note && html("span", { class: "tags" }, word.note),
    frame &&
      html(
        "bdi",
        {
          "data-do": own ? "roleset" : "role",
          class: classes({
            role: true,
            own,
            asked,
            mended,
            omitted: draft.missing.includes("predicate"),
            fixed: decision?.fixed,
            none: !label || label === BLANK,
          }),
        },
        label && label !== BLANK ? label : asked || mended ? "none" : "+",
      ),
  );
}

/**
 * One line's bars. An arc to another line runs to the edge on the lines of both its ends.
 * @type {(draft: Draft, xs: Map<number, number>, width: number) => Bar[]}
 */
function bars(draft, xs, width) {
  const first = Math.min(...xs.keys());
  /** @type {(id: number) => number} */
  const place = (id) => xs.get(id) ?? (id < first ? MARGIN - 8 : width - MARGIN + 8);
  /** @type {Map<string, Bar>} */
  const found = new Map();
  draft.words.forEach(({ head }, i) => {
    if (head <= 0 || !(xs.has(head) || xs.has(i + 1))) return;
    const side = i + 1 < head ? -1 : 1;
    const riser = xs.has(head) ? place(head) + side * RISER : null;
    const start = riser ?? place(head);
    const bar = found.get(`${head}:${side}`) ?? {
      head,
      from: start,
      to: start,
      riser,
      words: [],
      level: 0,
    };
    bar.from = Math.min(bar.from, place(i + 1));
    bar.to = Math.max(bar.to, place(i + 1));
    bar.words.push(i + 1);
    found.set(`${head}:${side}`, bar);
  });
  const all = [...found.values()].sort((a, b) => a.to - a.from - (b.to - b.from));
  for (const bar of all) {
    const under = all.filter((other) => other.from <= bar.to && bar.from <= other.to);
    bar.level = 1 + Math.max(0, ...under.map((other) => other.level));
  }
  return all;
}

/**
 * @param {View} view
 * @param {Map<number, number>} xs each word's distance from the line's start
 * @param {number} width
 * @param {boolean} mirrored
 */
function arcs(view, xs, width, mirrored) {
  const all = bars(view.draft, xs, width);
  const height = FOOT + LEVEL * Math.max(1, ...all.map((bar) => bar.level)) + 7;
  /** @type {(distance: number) => number} */
  const x = (distance) => Math.round(mirrored ? width - distance : distance) + 0.5;
  /** @type {(at: number) => string} */
  const arrow = (at) => `V${height}M${at - 3},${height - 5}l3,5l3,-5`;
  /** @type {SVGElement[]} */
  const plain = [];
  /** @type {SVGElement[]} */
  const marked = [];
  /** @type {(id: number, d: string) => void} */
  const add = (id, d) => {
    const state = arcState(view, id);
    const path = svg("path", { d, class: classes(state), "data-arc": id });
    if (state.current) marked.push(path);
    else if (state.asked || state.mended) marked.unshift(path);
    else plain.push(path);
  };
  for (const { head, from, to, riser, words, level } of all) {
    const y = height - FOOT - LEVEL * level + 0.5;
    const forward = words[0] > head;
    const start = x(riser ?? (forward ? from : to));
    const turn = forward === mirrored ? -5 : 5;
    const out = riser === null ? `M${start},${y}` : `M${start},${height}V${y + 5}q0,-5 ${turn},-5`;
    for (const id of words) {
      const end = xs.get(id);
      add(
        id,
        out +
          (end === undefined
            ? `H${x(forward ? to : from)}`
            : `H${x(end) - turn}q${turn},0 ${turn},5${arrow(x(end))}`),
      );
    }
    const away = words.filter((id) => !xs.has(id));
    if (riser === null || away.length) {
      const atEnd = riser === null ? !forward : forward;
      const label = riser === null ? String(head) : away.length > 1 ? "…" : String(away[0]);
      plain.push(svg("text", { x: x(atEnd ? width - 8 : 8), y: y + 3 }, label));
    }
  }
  for (const [id, at] of xs) {
    if (view.draft.words[id - 1].head === 0) add(id, `M${x(at)},0${arrow(x(at))}`);
  }
  return svg("svg", { width, height, "aria-hidden": true }, ...plain, ...marked);
}

/** @type {(container: HTMLElement, view: View) => void} */
export function draw(container, view) {
  const mirrored = isRightToLeft(view.draft);
  container.dir = mirrored ? "rtl" : "ltr";
  const cells = view.draft.words.map((_, i) => cell(view, i + 1));
  // The old lines stay while the cells are measured, so that the page does not scroll.
  container.append(html("div", { class: "words" }, ...cells));
  const widths = cells.map((one) => one.getBoundingClientRect().width);
  const width = container.clientWidth;
  /** @type {Map<number, number>[]} */
  const lines = [];
  let used = Infinity;
  widths.forEach((own, i) => {
    if (used + own > width - MARGIN) {
      lines.push(new Map());
      used = MARGIN;
    }
    lines[lines.length - 1].set(i + 1, used + own / 2);
    used += own;
  });
  show(
    container,
    ...lines.map((xs) =>
      html(
        "div",
        { class: "line" },
        arcs(view, xs, width, mirrored),
        html("div", { class: "words" }, ...[...xs.keys()].map((id) => cells[id - 1])),
      ),
    ),
  );
}
