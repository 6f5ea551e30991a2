// Downloads and uploads.
import { attempt, get, request } from "./api.js";
import { byId, counted, field, html, show } from "./dom.js";

/** Each format's extension. */
const FORMATS = {
  conllu: "conllu",
  "conllu-strict": "conllu",
  up1: "conllu",
  conllx: "conllx",
  conll08: "conll08",
  conll09: "conll09",
  jsonl: "jsonl",
  text: "txt",
  lines: "txt",
  tokens: "txt",
  pretty: "txt",
  svg: "svg",
};

/** @type {(name: string, content: Blob) => void} */
function save(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {number} round */
export async function downloadModel(round) {
  save(`round-${round}.graft`, await (await request(`rounds/${round}/model`)).blob());
}

/** @param {boolean} test */
async function download(test) {
  const format = /** @type {keyof FORMATS} */ (field("format").value);
  const { content, note } = await get("export", { format, test: String(test) });
  save(
    `${test ? "held-out" : "corrections"}.${FORMATS[format]}`,
    new Blob([content], { type: "application/octet-stream" }),
  );
  show(byId("outcome"), note);
}

/** @type {(path: string, input: string, query: Record<string, string>) => Promise<any>} */
async function upload(path, input, query) {
  const file = field(input).files?.[0];
  if (!file) throw new Error("choose a file first");
  show(byId("outcome"), "Reading…");
  try {
    const all = { name: file.name, encoding: field("encoding").value, ...query };
    return await (await request(path, all, { method: "POST", body: file })).json();
  } catch (error) {
    // The readers' messages name the command line's options.
    if (error instanceof Error)
      error.message = error.message
        .replace("--encoding", "the Encoding list")
        .replace("--from", "the list beside the file");
    throw error;
  } finally {
    show(byId("outcome"));
  }
}

async function addText() {
  const { added } = await upload("pool", "pool-file", { format: field("pool-format").value });
  show(byId("outcome"), added ? "Added to the pool." : "The pool already has this text.");
}

async function importFile() {
  const { added, replaced, kept, empty } = await upload("import", "import-file", {
    format: field("import-format").value,
    test: field("import-use").value,
    replace: String(field("replace").checked),
  });
  show(
    byId("outcome"),
    `Imported ${counted(added, "sentence")}.`,
    replaced > 0 && ` Replaced ${replaced}.`,
    kept > 0 && ` Left out ${kept} whose text is already annotated here.`,
    empty > 0 && ` Left out ${empty} with no checked annotation.`,
  );
}

/** @param {() => number} currentRound */
export function connectFiles(currentRound) {
  show(byId("format"), ...Object.keys(FORMATS).map((name) => html("option", {}, name)));
  const readable = Object.keys(FORMATS).filter((name) => /^(conll|up1|jsonl)/.test(name));
  byId("import-format").append(...readable.map((name) => html("option", {}, name)));
  const actions = {
    corrections: () => download(false),
    "held-out": () => download(true),
    model: () => downloadModel(currentRound()),
    add: addText,
    import: importFile,
  };
  for (const [id, action] of Object.entries(actions))
    byId(id).addEventListener("click", attempt(action));
}
