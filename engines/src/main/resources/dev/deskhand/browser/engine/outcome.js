// Runs in the page's own world, and puts what a user's script gave or threw into words.

/**
 * @param {() => unknown} produce
 * @returns {Promise<string[]>} whether it "gave" or "threw", the value's type, and its text
 */
export async function outcomeOf(produce) {
  /** @param {unknown} value */
  const isError = (value) => value instanceof Error || /Error|Exception/.test(Object.prototype.toString.call(value));
  /** @param {unknown} value */
  const textOf = (value) => {
    if (typeof value !== "object" || value === null || isError(value)) return String(value);
    /** @type {unknown[]} */
    const path = [];
    return JSON.stringify(
      value,
      function (_, inner) {
        if (typeof inner === "bigint" || isError(inner)) return String(inner);
        if (typeof inner !== "object" || inner === null) return inner;
        if (inner instanceof Node) return `<${inner.nodeName.toLowerCase()}>`;
        if (inner === window) return "[Window]";
        path.length = path.indexOf(this) + 1;
        if (path.includes(inner)) return "[Circular]";
        const listed = inner instanceof Map || inner instanceof Set || inner instanceof NodeList;
        path.push(inner, listed ? Array.from(/** @type {Iterable<unknown>} */ (inner)) : inner);
        return path.at(-1);
      },
      2,
    );
  };
  try {
    let value = await produce();
    if (typeof value === "function") value = await value();
    return ["gave", value === null ? "null" : Array.isArray(value) ? "array" : typeof value, String(textOf(value))];
  } catch (thrown) {
    return ["threw", isError(thrown) ? "error" : typeof thrown, String(textOf(thrown))];
  }
}
