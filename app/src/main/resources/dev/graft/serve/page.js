/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

const form = element("form", HTMLFormElement);
const text = element("text", HTMLTextAreaElement);
const to = element("to", HTMLSelectElement);
const confidence = element("confidence", HTMLInputElement);
const token = element("token", HTMLInputElement);
const submit = element("submit", HTMLButtonElement);
const download = element("download", HTMLAnchorElement);
const notice = element("status", HTMLElement);
const result = element("result", HTMLElement);

/** @param {string} format */
async function annotate(format) {
  const response = await fetch("v1/annotate", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      Authorization: `Bearer ${encodeURIComponent(token.value.trim())}`,
    },
    body: JSON.stringify({ text: text.value, to: format, confidence: confidence.checked }),
  }).catch(() => {
    throw new Error("the server does not answer");
  });
  if (response.status === 401) {
    element("access", HTMLElement).hidden = false;
    token.focus();
  }
  if (!response.ok) throw new Error((await response.json()).error);
  return response.blob();
}

/**
 * @param {Blob} file
 * @param {string} format
 */
async function show(file, format) {
  URL.revokeObjectURL(download.href);
  download.href = URL.createObjectURL(file);
  download.download = `text.${format === "pretty" ? "txt" : format}`;
  download.hidden = false;
  if (format === "svg") {
    const alt = "The trees and roles; choose plain text to read them";
    result.replaceChildren(Object.assign(new Image(), { src: download.href, alt }));
  } else {
    const textContent = await file.text();
    result.replaceChildren(Object.assign(document.createElement("pre"), { textContent }));
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const format = to.value;
  submit.disabled = true;
  notice.className = "";
  notice.textContent = "Working…";
  try {
    await show(await annotate(format), format);
    notice.textContent = "";
  } catch (error) {
    result.replaceChildren();
    download.hidden = true;
    notice.className = "failed";
    notice.textContent = `Failed: ${error instanceof Error ? error.message : error}`;
  } finally {
    submit.disabled = false;
  }
});

for (const control of [to, confidence]) {
  control.addEventListener("change", () => form.requestSubmit());
}
