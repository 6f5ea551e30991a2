// Downloads, uploads, and the files that have been taken in.
import { byId, counted, field, html, save, sentence, show } from "../common/dom.js";
import { forPage } from "../common/remedy.js";
import { Failure, attempt, get, post, request } from "./api.js";

/** Each format's extension. */
const FORMATS = {
  conllu: "conllu",
  "conllu-strict": "conllu",
  "conllu-roles": "conllu",
  conllup: "conllup",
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
  return note;
}

/** @type {(path: string, file: File, query: Record<string, string>) => Promise<any>} */
async function upload(path, file, query) {
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error(`${file.name} has changed since it was chosen; choose it again`);
    });
  const [encoding, format] = [field("encoding").value, field(`${path}-format`).value];
  const all = { name: file.webkitRelativePath || file.name, encoding, format, ...query };
  return (await request(path, all, { method: "POST", body: file })).json();
}

/**
 * A browser keeps a chosen file as it was when it was chosen, so each choice serves one upload.
 * @param {string} id
 */
export function chosen(id) {
  const files = [...(field(id).files ?? [])];
  if (!files.length) throw new Error("choose a file first");
  field(id).value = "";
  return files;
}

/**
 * Adds files to the pool. One that cannot be read does not stop the others, and is named at the end.
 * @param {File[]} files
 * @param {(done: number) => void} [progress]
 */
export async function addText(files, progress) {
  const shown = files.filter((file) => !/\/\./.test(file.webkitRelativePath));
  let [added, known] = [0, 0];
  /** @type {string[]} */
  const refused = [];
  for (const [i, file] of shown.entries()) {
    progress?.(i);
    try {
      const reply = await upload("pool", file, {});
      added += Number(reply.added);
      refused.push(...reply.notes.map(forPage));
      known += Number(!reply.added);
    } catch (error) {
      if (shown.length === 1 || (error instanceof Failure && error.status === 0)) throw error;
      refused.push(forPage(/** @type {Error} */ (error).message));
    }
  }
  if (shown.length === 1 && !refused.length)
    return added ? "Added to the pool." : "The pool already has this text.";

  const outcome = `Added ${counted(added, "file")}.${known ? ` The pool already had ${known}.` : ""}`;
  if (refused.length) throw new Error(`${outcome} Not all could be read:\n${refused.join("\n")}`);
  return outcome;
}

async function importFile() {
  const { added, replaced, kept, empty, compared, overlapping, notes } = await upload(
    "import",
    chosen("import-file")[0],
    {
      test: field("import-use").value,
      replace: String(field("replace").checked),
    },
  );
  return [
    `Imported ${counted(added + replaced, "sentence")}.`,
    replaced && `Of these, ${replaced} replaced your annotation.`,
    kept > compared && `Left out ${kept - compared} whose text is already annotated here.`,
    compared &&
      `${counted(compared, "sentence")} that you have annotated too can now be compared under Review.`,
    overlapping &&
      `Left out ${overlapping} that start or end inside a sentence that you have annotated; split or join that one first.`,
    empty && `Left out ${empty} with no checked annotation.`,
    ...notes.map(sentence),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {number} id */
async function remove(id) {
  const { removed, kept } = await post(`pool/${id}/remove`, {}, Infinity);
  return `Removed ${counted(removed, "sentence")}.${kept ? ` Kept ${kept} with annotation.` : ""}`;
}

/** @param {number} id */
async function undo(id) {
  const { undone, kept } = await post(`imports/${id}/undo`, {}, Infinity);
  return `Took back ${counted(undone, "sentence")}.${kept ? ` Kept ${kept} that changed since.` : ""}`;
}

/**
 * Returns the function that shows the view.
 * @param {() => number} currentRound
 * @param {() => Promise<unknown>} changed
 */
export function connectFiles(currentRound, changed) {
  const controls = /** @type {HTMLFieldSetElement} */ (byId("file-controls"));
  /**
   * A listener that does one thing at a time, and says how it went.
   * @type {(action: () => Promise<string | void>) => (event: MouseEvent) => Promise<void>}
   */
  const task = (action) => async (event) => {
    if (event.detail > 1) return;
    controls.disabled = true;
    show(byId("outcome"), "Working…").className = "";
    const outcome = await action().catch((error) => {
      byId("outcome").className = "failed";
      return sentence(forPage(error.message));
    });
    await attempt(() => changed().then(list))();
    show(byId("outcome"), outcome ?? "");
    controls.disabled = false;
  };
  /** @type {(name: string, note: string, title: string, action: () => Promise<string>) => HTMLElement} */
  const entry = (name, note, title, action) =>
    html(
      "li",
      {},
      html("bdi", {}, name),
      html("span", { class: "note" }, note),
      html("button", { click: task(action) }, title),
    );
  let shown = "";
  async function list() {
    /** @type {Record<"pool" | "imports", {id: number, name: string, sentences: number, test?: boolean}[]>} */
    const files = await get("files");
    if (shown === JSON.stringify(files)) return;
    shown = JSON.stringify(files);
    show(
      byId("pool-files"),
      ...files.pool.map(({ id, name, sentences }) =>
        entry(name, counted(sentences, "sentence"), "Remove", () => remove(id)),
      ),
    );
    show(
      byId("imports"),
      ...files.imports.map(({ id, name, sentences, test }) => {
        const note = `${counted(sentences, "sentence")} to ${test ? "score on" : "learn from"}`;
        return entry(name, note, "Undo", () => undo(id));
      }),
    );
  }

  show(byId("format"), ...Object.keys(FORMATS).map((name) => html("option", {}, name)));
  const readable = Object.keys(FORMATS).filter((name) => /^(conll|up1|jsonl)/.test(name));
  for (const id of ["pool-format", "import-format"])
    byId(id).append(...readable.map((name) => html("option", {}, name)));
  const actions = {
    corrections: () => download(false),
    "held-out": () => download(true),
    model: () => downloadModel(currentRound()),
    add: () => addText(chosen("pool-file")),
    import: importFile,
  };
  for (const [id, action] of Object.entries(actions))
    byId(id).addEventListener("click", task(action));
  return list;
}
