// Runs in the page's own world. It calls no getter, since logging must not set anything off.

/**
 * @param {unknown} value
 * @param {number} depth
 * @returns {string}
 */
export function describeLogged(value, depth = 0) {
  // Half of a secret would not be recognised, so a long text is left out and never cut.
  if (typeof value === "string") return value.length > 200 ? "(long text)" : value;
  if (typeof value === "function") return "function";
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Error || value instanceof Date) return String(value);
  const list = Array.isArray(value);
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (depth >= 4 || (!list && kind !== "Object")) return kind;
  const most = 20 >> depth;
  const names = list ? value.slice(0, most + 1).map((_, at) => String(at)) : Object.keys(value);
  const shown = names.slice(0, most).map((name) => {
    const own = Object.getOwnPropertyDescriptor(value, name);
    return (list ? "" : `${name}: `) + (own?.get ? "(getter)" : describeLogged(own?.value, depth + 1));
  });
  if (names.length > most) shown.push("…");
  return list ? `[${shown.join(", ")}]` : `{${shown.join(", ")}}`;
}
