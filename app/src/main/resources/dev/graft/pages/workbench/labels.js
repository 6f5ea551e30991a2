// What a prompt offers for typed text. A value that may be a slip is never taken by Enter alone.
import { BLANK } from "../common/draft.js";

/** @typedef {import("./prompt.js").Option} Option */
/** @typedef {import("./prompt.js").Completer} Completer */

const NEAR = 3;

/**
 * The options that match, the best first: the value itself, then by its start, then by any part.
 * @type {Completer}
 */
export function matching(options, typed) {
  const wanted = typed.toLowerCase();
  /** @param {Option} option */
  const grade = ({ value, meaning = "" }) => {
    const [own, gloss] = [value.toLowerCase(), meaning.toLowerCase()];
    return [
      value === typed,
      own === wanted,
      own.startsWith(wanted),
      gloss.startsWith(wanted),
      own.includes(wanted),
      gloss.includes(wanted),
    ].indexOf(true);
  };
  return options.filter((option) => grade(option) >= 0).sort((a, b) => grade(a) - grade(b));
}

/**
 * The options that share most letters with what was typed, in any order.
 * @type {Completer}
 */
function near(options, typed) {
  const letters = new Set(typed.toLowerCase());
  /** @param {Option} option */
  const likeness = ({ value }) => {
    const own = new Set(value.toLowerCase());
    return (
      [...own].filter((letter) => letters.has(letter)).length / new Set([...own, ...letters]).size
    );
  };
  return options
    .filter((option) => likeness(option) > 0.5)
    .sort((a, b) => likeness(b) - likeness(a))
    .slice(0, NEAR)
    .map((option) => ({ ...option, doubtful: true }));
}

/**
 * Completes a label, and offers a new one last.
 * @param {(typed: string) => boolean} isRegular whether a new one is surely meant, and comes first
 * @returns {Completer}
 */
export const labels =
  (isRegular = () => false) =>
  (options, typed) => {
    const found = matching(options, typed);
    if (found[0]?.value === typed || /\s/.test(typed)) return found;
    if (isRegular(typed)) return [{ value: typed }, ...found];
    const fresh = { value: typed, meaning: "new label", doubtful: true };
    return [...(found.length ? found : near(options, typed)), fresh];
  };

/**
 * Features may be typed in any order, with spaces or bars between them.
 * @type {Completer}
 */
export function features(options, typed) {
  const known = new Set([BLANK, ...options.flatMap(({ value }) => value.split("|"))]);
  const items = typed.split(/[\s|]+/).filter(Boolean);
  const spelt = items.map(
    (item) => [...known].find((own) => own.toLowerCase() === item.toLowerCase()) ?? item,
  );
  const joined = spelt.sort((a, b) => a.localeCompare(b, "en")).join("|");
  return labels(() => spelt.every((item) => known.has(item)))(options, joined);
}

/** @type {(form: string, parts: string) => boolean} */
export const spells = (form, parts) => form.replace(/\s/g, "") === parts.replace(/\s/g, "");

/**
 * Offers typed text first.
 * @param {(typed: string) => string} doubt what the text would do that may not be meant
 * @returns {Completer}
 */
export const text =
  (doubt = () => "") =>
  (options, typed) => [
    { value: typed, meaning: doubt(typed), doubtful: Boolean(doubt(typed)) },
    ...options.filter(({ value }) => value !== typed),
  ];
