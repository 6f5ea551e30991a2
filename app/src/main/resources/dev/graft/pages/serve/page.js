// Sends the text to the server, one request at a time, and says how that went.
import { byId, counted, field, html, save, sentence, show } from "../common/dom.js";
import { forPage } from "../common/remedy.js";
import { showFile, showSentences } from "./result.js";

const TOKEN = "graft-token";

/** The request that is on its way. A newer one cancels it, so no late answer is shown. */
let latest = new AbortController();

/** @type {(message: string, failed?: boolean) => void} */
function say(message, failed = false) {
  show(byId("status"), message).className = failed ? "failed" : "";
}

/** @type {(path: string, init?: RequestInit) => Promise<Response>} */
async function call(path, init = {}) {
  const token = encodeURIComponent(sessionStorage.getItem(TOKEN) ?? "");
  // Without a token, the header is left to a proxy's own login.
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const response = await fetch(path, { ...init, headers }).catch(() => {
    throw new Error("the server does not answer");
  });
  if (response.status === 401) {
    byId("access").hidden = false;
    byId("token").focus();
    throw new Error(token ? "that token is wrong" : "enter the access token first");
  }
  if (response.ok) return response;
  // A proxy's answer is not Graft's JSON.
  const { error } = await response.json().catch(() => ({}));
  throw new Error(
    error ??
      `the server cannot be reached: the answer was ${response.status} ${response.statusText}`,
  );
}

async function describeModel() {
  const { name, language, stages, acknowledgements } = await (await call("v1/model")).json();
  byId("access").hidden = true;
  document.title = `${name} · Graft`;
  show(
    byId("model"),
    "The model is ",
    html("b", {}, name),
    `, ${language ? `for ${language}` : "whose language is not recorded"}, with the stages ${stages.join(", ")}.`,
  );
  show(byId("licence"), acknowledgements.join(" "));
}

/**
 * Annotates the text as it is now.
 * @template T
 * @param {string | undefined} to a format, or none for sentences in JSON
 * @param {(response: Response) => Promise<T>} read
 * @param {(answer: T) => string} use returns what to say
 */
async function annotate(to, read, use) {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const [text, from] = [field("text").value, field("from").value];
  show(byId("warnings"));
  say("Working…");
  byId("cancel").hidden = false;
  try {
    if (!text.trim()) throw new Error("there is no text to annotate");
    const body = JSON.stringify({ text, from, to, confidence: field("confidence").checked });
    const response = await call("v1/annotate", { method: "POST", body, signal });
    const answer = await read(response);
    if (signal.aborted) return;
    const warnings = response.headers.get("Graft-Warning")?.split(",") ?? [];
    show(
      byId("warnings"),
      ...warnings.map((one) => html("li", {}, decodeURIComponent(one.trim()))),
    );
    say(use(answer));
  } catch (error) {
    if (signal.aborted) return;
    showSentences([]);
    say(sentence(forPage(/** @type {Error} */ (error).message)), true);
  }
  byId("cancel").hidden = true;
}

/** @param {string} message */
function cancel(message) {
  latest.abort();
  byId("cancel").hidden = true;
  say(message);
}

byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const to = field("to").value;
  const pictures = to === "svg";
  annotate(
    pictures ? undefined : to,
    (response) => (pictures ? response.json() : response.text()),
    (answer) => {
      if (pictures) showSentences(answer.sentences);
      else showFile(answer);
      byId("result").classList.remove("stale");
      return pictures ? `${counted(answer.sentences.length, "sentence")}.` : "";
    },
  );
});
byId("download").addEventListener("click", () => {
  const to = field("to").value;
  const name = `text.${to === "pretty" ? "txt" : to}`;
  annotate(
    to,
    (response) => response.blob(),
    (file) => {
      save(name, file);
      return `Downloaded ${name}.`;
    },
  );
});
byId("cancel").addEventListener("click", () => cancel("Cancelled."));
byId("text").addEventListener("input", () => {
  byId("result").classList.add("stale");
  cancel(byId("result").hasChildNodes() ? "The result below is that of the earlier text." : "");
});
for (const id of ["from", "to", "confidence"])
  byId(id).addEventListener("change", () => byId("submit").click());
byId("access").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem(TOKEN, field("token").value.trim());
  start();
});

function start() {
  describeModel().then(
    () => say(""),
    (error) => say(sentence(error.message), true),
  );
}
start();
