// The small conversions that every adapter needs.

/**
 * The text of a message or a result.
 * @param {string | any[] | undefined} content
 */
export function textOf(content = []) {
  if (typeof content === "string") return content;
  return content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}

/**
 * The name under which to register a tool: its own, else with `rb_` before it, else none.
 * @param {string} name
 * @param {(name: string) => unknown} taken
 * @param {(message: string) => void} warn
 */
export function freeName(name, taken, warn) {
  const free = [name, `rb_${name}`].find((candidate) => !taken(candidate));
  if (!free) warn(`Deskhand's ${name} is left out: that name and rb_${name} are both taken.`);
  return free;
}

/**
 * Splits `provider/model`.
 * @param {string} written
 * @param {string} provider Stands for one that is left out.
 */
export function modelOf(written, provider) {
  const slash = written.indexOf("/");
  return { provider: slash < 0 ? provider : written.slice(0, slash), model: written.slice(slash + 1) };
}

/**
 * Makes the arguments that a host is about to use equal to those that a hook wants.
 * @param {Record<string, unknown>} args
 * @param {Record<string, unknown> | undefined} wanted
 */
export function rewrite(args, wanted) {
  if (!wanted) return;
  for (const key of Object.keys(args)) delete args[key];
  Object.assign(args, wanted);
}

/**
 * The text with its middle left out, so that about that many characters stay.
 * @param {string} text
 * @param {number} chars
 */
export function shorten(text, chars) {
  const half = Math.floor(chars / 2);
  const short = `${text.slice(0, half)}\n[left out to fit the context]\n${text.slice(text.length - half)}`;
  // Some model APIs refuse half of a surrogate pair.
  return short.length < text.length ? short.replace(/\p{Surrogate}/gu, "") : text;
}
