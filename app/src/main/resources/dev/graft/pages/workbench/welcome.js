// The first visit: an empty project takes documents, and the first sentence explains itself.
import { byId, sentence, show } from "../common/dom.js";
import { forPage } from "../common/remedy.js";
import { warn } from "./banner.js";
import { addText, chosen } from "./files.js";

const EXPLAINED = "graft-explained";

/** @param {() => Promise<unknown>} changed */
export function connectWelcome(changed) {
  /** @param {File[]} files */
  async function take(files) {
    try {
      await addText(files, (done) =>
        show(byId("taking"), `Reading file ${done + 1} of ${files.length}…`),
      );
    } catch (error) {
      warn("error", sentence(forPage(/** @type {Error} */ (error).message)));
    }
    show(byId("taking"));
    await changed();
  }

  for (const id of ["first-files", "first-folder"]) {
    byId(id).addEventListener("change", () => take(chosen(id)));
    byId(`${id}-button`).addEventListener("click", () => byId(id).click());
  }
  const zone = byId("drop");
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    take([...(event.dataTransfer?.files ?? [])]);
  });
  byId("understood").addEventListener("click", () => {
    sessionStorage.setItem(EXPLAINED, "yes");
    byId("guide").hidden = true;
    byId("passage").focus();
  });
}

/** @param {number} finished the sentences that the project has */
export function explain(finished) {
  byId("guide").hidden = finished > 0 || sessionStorage.getItem(EXPLAINED) !== null;
}
