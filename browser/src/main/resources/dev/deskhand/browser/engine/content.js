// A page's content as Markdown, text, HTML, links or tables.
import { frames } from "./find.js";
import { contentName, givenName, isPassword } from "./roles.js";
import { childrenOf, elementAt, holds, isInline, isVisible, queryAll, textOf, tidy, UNDRAWN } from "./tree.js";

// Marks that survive the tidying of white space, and become white space at the end.
const INDENT = "\uE000";
const HARD_BREAK = "\uE001";
const TAB = "\uE002";

/** @param {string} text */
const preserve = (text) => text.replaceAll(" ", INDENT).replaceAll("\n", HARD_BREAK).replaceAll("\t", TAB);

/** @param {string} text */
const squeeze = (text) =>
  text
    .replace(/ +/g, " ")
    .replace(/ ?\n ?/g, "\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();

/**
 * @param {string} text
 * @param {string} address
 */
const link = (text, address) => `[${text.replace(/[[\]]/g, "\\$&")}](${address.replaceAll(")", "%29")})`;

/** @param {HTMLTableElement} table */
function tableOf(table) {
  const rows = [...table.rows].filter(isVisible).map((row) =>
    [...row.cells].flatMap((cell) => {
      const text = tidy(render(cell, true).replaceAll(HARD_BREAK, " ").replaceAll(TAB, " ")).replaceAll("|", "\\|");
      return [text, ...Array(cell.colSpan - 1).fill("")];
    }),
  );
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (!width) return "";
  rows.splice(1, 0, Array(width).fill("---"));
  const lines = rows.map((row) => `| ${[...row, ...Array(width - row.length).fill("")].join(" | ")} |`);
  return (table.caption ? `${tidy(textOf(table.caption))}\n\n` : "") + lines.join("\n");
}

/**
 * @param {Element} element
 * @param {string} inner
 * @returns {string | undefined}
 */
function markUp(element, inner) {
  const tag = element.localName;
  /** @param {string} mark */
  const wrap = (mark) => (inner.trim() ? inner.replace(inner.trim(), (words) => mark + words + mark) : inner);
  if (/^h[1-6]$/.test(tag)) return `\n\n${"#".repeat(Number(tag[1]))} ${tidy(inner)}\n\n`;
  if (element instanceof HTMLAnchorElement && element.href) {
    const name = tidy(textOf(element)) || givenName(element) || contentName(element);
    return /\n/.test(inner) ? `\n${link(name, element.href)}\n` : link(name, element.href);
  }
  if (element instanceof HTMLImageElement) {
    return element.alt ? `!${link(element.alt, element.src.startsWith("data:") ? "" : element.src)}` : "";
  }
  if (tag === "li") {
    const list = element.parentElement;
    const mark = list instanceof HTMLOListElement ? `${list.start + [...list.children].indexOf(element)}.` : "-";
    return `${mark} ${squeeze(inner).replace(/\n+/g, `\n${INDENT.repeat(mark.length + 1)}`)}\n`;
  }
  if (tag === "pre") return `\n\n\`\`\`\n${squeeze(inner)}\n\`\`\`\n\n`;
  if (tag === "blockquote") return `\n\n${squeeze(inner).replace(/^/gm, "> ")}\n\n`;
  if (tag === "strong" || tag === "b") return wrap("**");
  if (tag === "em" || tag === "i") return wrap("*");
  if (tag === "code") return wrap("`");
  return tag === "hr" ? "\n\n---\n\n" : undefined;
}

/**
 * @param {Element} element
 * @param {boolean} markdown
 * @returns {string}
 */
function render(element, markdown) {
  const style = getComputedStyle(element);
  if (UNDRAWN.has(element.localName) || style.display === "none" || element.localName === "select") return "";
  if (element.localName === "br") return "\n";
  // A table that holds tables lays a page out; it is no data.
  if (markdown && element instanceof HTMLTableElement && !element.querySelector("table")) {
    return `\n\n${tableOf(element)}\n\n`;
  }
  /** @type {string[]} */
  const pieces = [];
  for (const child of childrenOf(element)) {
    let piece = "";
    if (child instanceof Element) piece = render(child, markdown);
    else if (child instanceof Text && style.visibility === "visible") {
      piece = style.whiteSpace.startsWith("pre") ? preserve(child.data) : child.data.replace(/\s+/g, " ");
    }
    if (pieces.at(-1)?.endsWith("\n")) piece = piece.replace(/^ *\n(?!\n)|^ +$/, "");
    if (piece) pieces.push(piece);
  }
  const inner = pieces.join("");
  const marked = markdown && style.visibility === "visible" ? markUp(element, inner) : undefined;
  if (marked !== undefined) return marked;
  if (isInline(style)) return inner;
  if (style.display === "table-cell") return inner + TAB;
  if (style.display.startsWith("inline")) return ` ${inner} `;
  const gap = /^(p|ul|ol|h[1-6])$/.test(element.localName) ? "\n\n" : "\n";
  return gap + squeeze(inner).replace(/\uE002$/, "") + gap;
}

/**
 * Frameworks copy a field's value into its attribute, a password's too.
 * @param {Element} root
 */
function htmlOf(root) {
  const copy = document.implementation.createHTMLDocument().importNode(root, true);
  const copies = [copy, ...copy.querySelectorAll("input")];
  [root, ...root.querySelectorAll("input")].forEach((field, i) => {
    if (isPassword(field)) copies[i].removeAttribute("value");
  });
  return copy.outerHTML;
}

/**
 * @param {number[] | null} scope
 * @param {string} format
 */
export function read(scope, format) {
  const roots = scope?.map(elementAt) ?? [document.documentElement].filter(Boolean);
  const inScope = new Set(/** @type {Element[]} */ (roots));
  /** @param {string} selector */
  const within = (selector) =>
    queryAll(selector).filter((one) => isVisible(one) && (inScope.has(one) || roots.some((root) => holds(root, one))));
  if (format === "html") return { text: roots.map(htmlOf).join("\n"), frames: [] };
  let text;
  if (format === "links") {
    const links = within("a[href]").filter((anchor) => anchor instanceof HTMLAnchorElement);
    text = links.map((anchor) => `- ${link(contentName(anchor) || givenName(anchor), anchor.href)}`).join("\n");
  } else if (format === "table") {
    text = within("table")
      .map((table) => tableOf(/** @type {HTMLTableElement} */ (table)))
      .join("\n\n");
  } else text = squeeze(roots.map((root) => render(root, format === "markdown")).join("\n"));
  return {
    text: text.replaceAll(INDENT, " ").replaceAll(HARD_BREAK, "\n").replaceAll(TAB, "\t"),
    frames: frames().filter((id) => roots.some((root) => holds(root, elementAt(id)))),
  };
}
