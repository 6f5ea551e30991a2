// The readers' messages end in advice for the command line, which a page has to give in its own words.

/** @type {Record<string, string>} */
const LISTS = { from: "format", stages: "format", encoding: "encoding" };

/**
 * A message without the clauses that name an option, and with the list to use instead.
 * @param {string} message
 */
export function forPage(message) {
  const flag = / --(from|stages|encoding)\b(?: (up1|conll[\w-]*|jsonl|text|tokens)\b)?/.exec(
    message,
  );
  if (!flag) return message;
  const start = message.slice(0, flag.index);
  const end = Math.max(...["; ", ". ", ", or "].map((joint) => start.lastIndexOf(joint)));
  const example = flag[2] ? `, such as ${flag[2]},` : "";
  return `${start.slice(0, Math.max(0, end))}. You can choose its ${LISTS[flag[1]]}${example} in the list.`;
}
