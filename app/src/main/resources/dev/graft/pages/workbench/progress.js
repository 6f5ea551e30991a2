// The progress view: scores on held-out sentences by round, and the effort behind them.
import { attempt, get, post } from "./api.js";
import { byId, counted, html, show, svg } from "../common/dom.js";
import { downloadModel } from "./files.js";

/** @typedef {{value: number, low: number, high: number}} Estimate */
/** @typedef {{round: number, score: Estimate, gain: Estimate}} Point */
/** @typedef {{measure: string, sentences: number, points: Point[], advice: string}} Curve */
/** @typedef {{round: number, sentences: number, words: number, corrections: number, millis: number}} Effort */
/** @typedef {{rounds: {number: number, sentences: number, words: number}[], unscored: number[], effort: Effort[], curves: Curve[], scoring: boolean}} Report */

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [480, 220, 36, 10, 36];

/** @param {number} value */
const signed = (value) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(1);

/** @type {(corrections: number, words: number) => string} */
const rate = (corrections, words) => (words ? ((100 * corrections) / words).toFixed(1) : "–");

/** @param {number} millis */
const minutes = (millis) => `${(millis / 60000).toFixed(1)} min`;

/** @param {Point[]} points */
function plot(points) {
  const lowest = Math.min(...points.map(({ score }) => score.low));
  const highest = Math.max(...points.map(({ score }) => score.high));
  const step = [1, 2, 5, 10].find((size) => highest - lowest <= 5 * size) ?? 20;
  const bottom = step * Math.floor(Math.min(lowest, 99) / step);
  const top = Math.max(bottom + step, step * Math.ceil(highest / step));
  const last = points[points.length - 1].round;
  /** @param {number} round */
  const x = (round) => LEFT + ((round + 0.5) * (WIDTH - LEFT)) / (last + 1);
  /** @param {number} score */
  const y = (score) => TOP + ((top - score) * (HEIGHT - TOP - BOTTOM)) / (top - bottom);
  const ticks = Array.from({ length: (top - bottom) / step + 1 }, (_, i) => bottom + i * step);
  return svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      class: "plot",
      role: "img",
      "aria-label": "Score by round",
    },
    ...ticks.flatMap((tick) => [
      svg("path", { d: `M${LEFT},${y(tick)}H${WIDTH}`, class: "grid" }),
      svg("text", { x: LEFT - 16, y: y(tick) + 4 }, String(tick)),
    ]),
    svg("polyline", {
      points: points.map(({ round, score }) => `${x(round)},${y(score.value)}`).join(" "),
    }),
    ...points.flatMap(({ round, score }) => [
      svg("path", { d: `M${x(round) - 4},${y(score.low)}h8h-4V${y(score.high)}h-4h8` }),
      svg("circle", { cx: x(round), cy: y(score.value), r: 3.5 }),
      round % Math.ceil((last + 1) / 15) === 0 &&
        svg("text", { x: x(round), y: HEIGHT - 20 }, String(round)),
    ]),
    svg("text", { x: (WIDTH + LEFT) / 2, y: HEIGHT - 3 }, "round"),
  );
}

/** @type {(curve: Curve, current: number) => HTMLElement} */
function figure({ measure, sentences, points, advice }, current) {
  const gain = current > 0 && points.find(({ round }) => round === current)?.gain;
  return html(
    "figure",
    {},
    html("h2", {}, measure),
    points.length > 0 &&
      html(
        "p",
        { class: "note" },
        `On ${counted(sentences, "held-out sentence")}, with 95% intervals`,
      ),
    points.length > 0 && plot(points),
    gain &&
      html(
        "p",
        {},
        html("b", {}, signed(gain.value)),
        ` since the start for round ${current}, which is in use (${signed(gain.low)} to ${signed(gain.high)})`,
      ),
    html("p", { class: "advice" }, `${advice[0].toUpperCase()}${advice.slice(1)}.`),
  );
}

/** @type {(report: Report, current: number) => HTMLElement} */
function table({ rounds, effort, curves }, current) {
  const titles = [
    "Round",
    "Learnt from",
    ...curves.map(({ measure }) => measure),
    "Words done with it",
    "Time",
    "Corrections per 100 words",
    "",
  ];
  const rows = rounds.map(({ number, sentences }) => {
    const own = effort.find(({ round }) => round === number);
    const cells = [
      String(number),
      number ? (sentences ? counted(sentences, "sentence") : "the raw text") : "starting model",
      ...curves.map(
        ({ points }) => points.find(({ round }) => round === number)?.score.value.toFixed(1) ?? "–",
      ),
      String(own?.words ?? 0),
      minutes(own?.millis ?? 0),
      rate(own?.corrections ?? 0, own?.words ?? 0),
    ];
    return html(
      "tr",
      {},
      ...cells.map((text) => html("td", {}, text)),
      html(
        "td",
        {},
        html(
          "button",
          {
            id: `use-${number}`,
            disabled: number === current,
            click: attempt(() => post(`rounds/${number}/use`, {}, Infinity)),
          },
          number === current ? "In use" : "Use",
        ),
        html("button", { click: attempt(() => downloadModel(number)) }, "Download"),
      ),
    );
  });
  return html(
    "table",
    {},
    html("tr", {}, ...titles.map((title) => html("th", {}, title))),
    ...rows,
  );
}

let shown = { key: "", scoring: true };

/**
 * @param {number} current the round whose model is in use
 * @param {string} key the view is fetched again only if this has changed
 * @param {boolean} facts whether the user sees no trees
 */
export async function showProgress(current, key, facts) {
  if (key === shown.key && !shown.scoring) return;
  /** @type {Report} */
  const report = await get("progress");
  shown = { key, scoring: report.scoring };
  if (facts) report.curves = report.curves.filter(({ points }) => points.length > 0);
  /** @param {keyof Effort} name */
  const total = (name) => report.effort.reduce((sum, effort) => sum + effort[name], 0);
  const totals = [
    [total("sentences").toLocaleString("en"), "sentences done"],
    [total("words").toLocaleString("en"), "words done"],
    [minutes(total("millis")), "spent"],
    [rate(total("corrections"), total("words")), "corrections per 100 words"],
  ];
  show(
    byId("rounds"),
    html(
      "div",
      { class: "row totals" },
      ...totals.map(([value, name]) => html("p", {}, html("b", {}, value), name)),
    ),
    report.scoring && html("p", { class: "note" }, "Scoring the models…"),
    report.curves.length > 0 &&
      html(
        "p",
        { class: "note" },
        "The starting model proposed the held-out sentences, so every error overlooked in them counts in its favour, and these scores understate the gain.",
      ),
    html("div", { class: "row figures" }, ...report.curves.map((curve) => figure(curve, current))),
    report.unscored.length > 0 &&
      html(
        "p",
        { class: "note" },
        `No score for round ${report.unscored.join(", ")}, which learnt from sentences that are now held out.`,
      ),
    table(report, current),
  );
}
