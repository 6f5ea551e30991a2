// Starts the page, switches its views, and follows the server's background work.
import { attempt, get, post, report } from "./api.js";
import { connect, keyOf } from "./controls.js";
import { byId, calm, counted, warn } from "./dom.js";
import { Editor } from "./editor.js";
import { connectFiles } from "./files.js";
import { showProgress } from "./progress.js";
import { reply } from "./prompt.js";
import { connectReview } from "./review.js";

const VIEWS = ["edit", "progress", "review", "files", "help"];
/** @type {Record<string, [string, string]>} */
const OFFERS = {
  "en-large": ["Use the large model", "en-large makes fewer mistakes, and ranks a new pool slower"],
  en: ["Use the fast model", "en ranks a new pool faster, and makes more mistakes"],
};
const editor = new Editor();
let status = {
  round: -1,
  roles: false,
  pool: 0,
  finished: 0,
  open: 0,
  pending: 0,
  batch: 0,
  reading: false,
  adapting: false,
  ranking: false,
  percent: 0,
  offer: "",
  failures: /** @type {string[]} */ ([]),
};
let visits = 0;

const search = connectReview(async (id) => {
  await editor.session.open(id);
  location.hash = "edit";
});

const refreshProgress = () =>
  showProgress(status.round, [visits, status.round, status.finished, status.adapting].join());

async function route() {
  const view = VIEWS.find((name) => location.hash === `#${name}`) ?? "edit";
  reply(null);
  visits++;
  for (const name of VIEWS) {
    byId(name).hidden = name !== view;
    document
      .querySelector(`[href="#${name}"]`)
      ?.setAttribute("aria-current", String(name === view));
  }
  editor.draw();
  if (view === "edit") byId("diagram").focus({ preventScroll: true });
  if (view === "review") byId("query").focus();
  if (view === "review") await search();
  if (view === "progress") await refreshProgress();
}

async function refreshStatus() {
  const fresh = await get("status");
  if (fresh.round !== status.round || fresh.offer !== status.offer)
    editor.labels = await get("labels");
  status = fresh;
  editor.roles = status.roles;
  const { round, pending, batch, pool, open, reading, adapting, ranking, percent, failures } =
    status;
  const work = adapting
    ? "adapting…"
    : reading
      ? "reading the pool…"
      : ranking
        ? `ranking ${percent}%`
        : "";
  byId("status").textContent = [
    `Round ${round}`,
    `next after ${counted(Math.max(1, batch - pending), "more sentence")}`,
    `${counted(pool, "sentence")} in the pool`,
    work,
  ]
    .filter(Boolean)
    .join(" · ");
  byId("empty").textContent = work
    ? "Choosing the next sentence…"
    : `${pool ? "Nothing in the pool is left to annotate" : "The pool is empty"}. Add text under Files.`;
  byId("unfinished").textContent = open
    ? `Not in the download until finished: ${counted(open, "sentence")} with edits.`
    : "";
  const [label, reason] = OFFERS[status.offer] ?? ["", ""];
  const title = `${reason}. You can switch until the model first adapts.`;
  Object.assign(byId("offer"), { hidden: !label, textContent: label, title });
  if (failures.length) warn("job", failures.join("; "));
  else calm("job");
}

let started = false;

async function follow() {
  try {
    await refreshStatus();
    if (!started) {
      started = true;
      editor.session
        .start()
        .catch(report)
        .finally(() => route().catch(report));
    } else if (!editor.session.item) {
      await editor.session.next();
      if (editor.session.item && !byId("edit").hidden)
        byId("diagram").focus({ preventScroll: true });
    }
    if (!byId("progress").hidden) await refreshProgress();
  } catch (error) {
    report(error);
  }
  setTimeout(follow, editor.session.item ? 1000 : 250);
}

const adapt = attempt(async () => {
  byId("diagram").focus({ preventScroll: true });
  await post("rounds");
  await refreshStatus();
});

const takeOffer = attempt(async () => {
  byId("diagram").focus({ preventScroll: true });
  await post("offer");
  visits++;
  await refreshStatus();
});

connect(editor);
connectFiles(() => status.round);
byId("adapt").addEventListener("click", adapt);
byId("offer").addEventListener("click", takeOffer);
addEventListener("hashchange", attempt(route));
addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (keyOf(event) === "g") adapt();
  if (/^[1-5]$/.test(event.key)) location.hash = VIEWS[Number(event.key) - 1];
  if (event.key === "?") location.hash = "help";
});
follow();
