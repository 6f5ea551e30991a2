// Starts the page, switches its views, and follows the server's background work.
import { byId } from "../common/dom.js";
import { attempt, get, post, report } from "./api.js";
import { keyOf } from "./commands.js";
import { showComparison } from "./comparison.js";
import { connect } from "./controls.js";
import { Editor } from "./editor.js";
import { connectFiles } from "./files.js";
import { connectGestures } from "./gestures.js";
import { Highlighter } from "./highlighter.js";
import { connectOpinions } from "./opinions.js";
import { showProgress } from "./progress.js";
import { connectProject } from "./project.js";
import { reply } from "./prompt.js";
import { connectResults } from "./results.js";
import { connectReview } from "./review.js";
import { Session } from "./session.js";
import { drawStatus } from "./status.js";
import { connectWelcome, explain } from "./welcome.js";

/** In the order of their keys. */
const VIEWS = ["edit", "progress", "review", "files", "help", "results", "project"];

/** @type {import("./status.js").Status | undefined} */
let status;
let visits = 0;
let view = "edit";
/** @type {Record<string, number>} how far each view was scrolled when it was left */
const scrolled = {};

const session = new Session();
session.listen(layOut);
const editor = new Editor(session);
const highlighter = new Highlighter(session, (role) =>
  choose({ roles: [...(status?.choices.roles ?? []), role] }),
);
const changed = () => Promise.all([refreshStatus(), session.refresh()]);
const search = connectReview((id) => open(id, 0));
const listOpinions = connectOpinions(changed);
const listFiles = connectFiles(() => status?.round ?? 0, changed);
const showResults = connectResults(open);
const showProject = connectProject(choose);

/** @type {(id: number, word: number) => Promise<void>} */
async function open(id, word) {
  await session.open(id);
  location.hash = "edit";
  if (word) highlighter.show(word);
}

/** @param {Partial<import("./project.js").Choices>} changes */
async function choose(changes) {
  const old = (await get("status")).choices;
  const others =
    JSON.stringify([changes.view ?? old.view, changes.interests ?? old.interests]) !==
    JSON.stringify([old.view, old.interests]);
  if (others && session.unsaved) throw new Error("the sentence that is open is not saved yet");
  await post("choices", { ...old, ...changes });
  await refreshStatus();
  if (others) await session.leave();
}

/** Shows the editor that the sentence is for, or else why there is none. */
function layOut() {
  const { item } = session;
  const facts = item ? Boolean(item.sheet) : status?.choices.view === "facts";
  const bare = !item && status?.pool === 0 && !status.reading && status.finished === 0;
  const shown = {
    toolbar: !facts && !bare,
    finish: !facts && !bare,
    work: item && !facts,
    facts: item && facts,
    answers: facts && !bare,
    remarks: !bare,
    welcome: bare,
    empty: !item && !bare,
  };
  for (const [id, on] of Object.entries(shown)) byId(id).hidden = !on;
}

const focusDiagram = () =>
  byId(session.sheet ? "passage" : "diagram").focus({ preventScroll: true });

/** Brings the views up to date that follow the background work. */
async function refreshView() {
  if (!status) return;
  const { round, finished, adapting, model } = status;
  const facts = status.choices.view === "facts";
  if (view === "progress")
    await Promise.all([
      showComparison(facts),
      showProgress(round, [visits, model, round, finished, adapting].join(), facts),
    ]);
  if (view === "files") await listFiles();
  if (view === "results") await showResults(status, visits);
  if (view === "project") await showProject(status, visits);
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
  highlighter.draw();
  if (view === "edit") focusDiagram();
  if (view === "review") byId("query").focus({ preventScroll: true });
  await (view === "review" ? Promise.all([search(), listOpinions()]) : refreshView());
}

async function refreshStatus() {
  /** @type {import("./status.js").Status} */
  const fresh = await get("status");
  if (fresh.round !== status?.round || fresh.model !== status.model)
    editor.labels = await get("labels");
  // The first documents lead to the question of what matters in them.
  const first = fresh.pool > 0 && !status?.pool && fresh.choices.view === "facts";
  if (first && !fresh.choices.settled && !fresh.finished && !fresh.open && view === "edit")
    location.hash = "project";
  status = fresh;
  editor.roles = fresh.roles;
  editor.last = fresh.last;
  highlighter.roles = fresh.choices.roles;
  document.body.dataset.view = fresh.choices.view;
  byId("results-tab").hidden = !fresh.roles;
  drawStatus(fresh);
  explain(fresh.finished);
  layOut();
}

let started = false;

async function follow() {
  try {
    await refreshStatus();
    if (!started) {
      await session.start();
      started = true;
      await route();
    } else if (!session.item && view !== "project") {
      await session.next();
      if (session.item && view === "edit") focusDiagram();
    }
    await refreshView();
  } catch (error) {
    report(error);
  }
  setTimeout(follow, session.item ? 1000 : 250);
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
connectGestures(highlighter, () => editor.last);
connectWelcome(changed);
byId("adapt").addEventListener("click", adapt);
byId("offer").addEventListener("click", ({ detail }) => detail > 1 || switchModel());
addEventListener("hashchange", attempt(route));
addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
  const turning = view === "edit" && session.item && session.obstacle("edit");
  if (typing || turning || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (keyOf(event) === "g") adapt();
  if (/^[1-7]$/.test(event.key)) location.hash = VIEWS[Number(event.key) - 1];
  if (event.key === "?") location.hash = "help";
});
follow();
