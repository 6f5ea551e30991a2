// Starts the page, switches its views, and follows the server's background work.
import { byId } from "../common/dom.js";
import { attempt, get, post, report } from "./api.js";
import { connect, keyOf } from "./controls.js";
import { Editor } from "./editor.js";
import { connectFiles } from "./files.js";
import { showProgress } from "./progress.js";
import { reply } from "./prompt.js";
import { connectReview } from "./review.js";
import { drawStatus } from "./status.js";

const VIEWS = ["edit", "progress", "review", "files", "help"];
const editor = new Editor();
/** @type {import("./status.js").Status | undefined} */
let status;
let visits = 0;
let view = "edit";
/** @type {Record<string, number>} how far each view was scrolled when it was left */
const scrolled = {};

const search = connectReview(async (id) => {
  await editor.session.open(id);
  location.hash = "edit";
});

const listFiles = connectFiles(
  () => status?.round ?? 0,
  () => Promise.all([refreshStatus(), editor.session.refresh()]),
);

const focusDiagram = () => byId("diagram").focus({ preventScroll: true });

/** Brings the views up to date that follow the background work. */
async function refreshView() {
  const { round = 0, finished, adapting, model } = status ?? {};
  if (view === "progress")
    await showProgress(round, [visits, model, round, finished, adapting].join());
  if (view === "files") await listFiles();
}

async function route() {
  scrolled[view] = byId("views").scrollTop;
  view = VIEWS.find((name) => location.hash === `#${name}`) ?? "edit";
  reply(null);
  visits++;
  for (const name of VIEWS) {
    byId(name).hidden = name !== view;
    document
      .querySelector(`[href="#${name}"]`)
      ?.setAttribute("aria-current", String(name === view));
  }
  byId("views").scrollTop = scrolled[view] ?? 0;
  editor.draw();
  if (view === "edit") focusDiagram();
  if (view === "review") byId("query").focus({ preventScroll: true });
  await (view === "review" ? search() : refreshView());
}

async function refreshStatus() {
  /** @type {import("./status.js").Status} */
  const fresh = await get("status");
  if (fresh.round !== status?.round || fresh.model !== status.model)
    editor.labels = await get("labels");
  status = fresh;
  editor.roles = fresh.roles;
  editor.last = fresh.last;
  drawStatus(fresh);
}

let started = false;

async function follow() {
  try {
    await refreshStatus();
    if (!started) {
      await editor.session.start();
      started = true;
      await route();
    } else if (!editor.session.item) {
      await editor.session.next();
      if (editor.session.item && view === "edit") focusDiagram();
    }
    await refreshView();
  } catch (error) {
    report(error);
  }
  setTimeout(follow, editor.session.item ? 1000 : 250);
}

const adapt = attempt(async () => {
  focusDiagram();
  await post("rounds");
  await refreshStatus();
});

const switchModel = attempt(async () => {
  const [button, model] = [byId("offer"), status?.offer ?? ""];
  Object.assign(button, { disabled: true, textContent: `Loading ${model}…` });
  focusDiagram();
  try {
    await post(`start/${model}`, {}, Infinity);
  } finally {
    button.removeAttribute("disabled");
    await refreshStatus();
  }
});

connect(editor);
byId("adapt").addEventListener("click", adapt);
byId("offer").addEventListener("click", ({ detail }) => detail > 1 || switchModel());
addEventListener("hashchange", attempt(route));
addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, select");
  const turning = view === "edit" && editor.session.item && editor.session.obstacle("edit");
  if (typing || turning || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (keyOf(event) === "g") adapt();
  if (/^[1-5]$/.test(event.key)) location.hash = VIEWS[Number(event.key) - 1];
  if (event.key === "?") location.hash = "help";
});
follow();
