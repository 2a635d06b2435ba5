// A page's content as Markdown, text, HTML, links or tables.
import { frames } from "./find.js";
import { visitRows } from "./grids.js";
import { hintOf } from "./hints.js";
import { childrenAsDrawn, partlyDrawn } from "./layout.js";
import { checkedState, contentName, givenName, isPassword, labelOf, roleOf, shownValue } from "./roles.js";
import { extentOf, layoutOf, TABLE_ROLES } from "./tables.js";
import { elementAt, holds, isInline, isVisible, queryAll, textOf, tidy, UNDRAWN } from "./tree.js";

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

/** A spanned cell's text is repeated in each of its places, if it is no longer than this. */
const LONGEST_REPEAT = 80;

/** @type {Element[]} The tables of the read under way. */
const tablesRead = [];

/**
 * A cell with no text may still say something, by a tick or an icon.
 * @param {Element} cell
 */
function signsIn(cell) {
  const parts = [cell, ...cell.querySelectorAll("*")].filter(isVisible);
  const checked = parts.find((part) => part.ariaChecked)?.ariaChecked;
  if (checked) return checked === "true" ? "[x]" : checked === "false" ? "[ ]" : "[-]";
  const inner = parts.slice(1).filter((part) => !part.matches("input,select,textarea"));
  const icons = inner.filter((part) => part.matches("svg,img,i,[role=img],[class*=icon i]"));
  const name = inner.map((part) => givenName(part)).find(Boolean);
  if (name) return `[${name}]`;
  return icons.length ? `[${icons.map((icon) => hintOf(icon, true)).find(Boolean) || "icon"}]` : "";
}

/**
 * @param {Element} cell
 * @param {boolean} markdown
 */
const shownIn = (cell, markdown) => tidy(render(cell, markdown).replace(/[\uE000-\uE002]/g, " ")) || signsIn(cell);

/** @param {Element} cell */
const cellText = (cell) => shownIn(cell, true);

/**
 * @param {import("./tables.js").TableLine} line
 * @param {(cell: Element) => string} textIn
 */
function textsOf({ element, cells }, textIn) {
  return Array.from(cells, (cell, i) => {
    if (!cell) return undefined;
    const text = textIn(cell);
    const [left, above] = [
      cells[i - 1] === cell,
      cell.parentElement !== element && cell instanceof HTMLTableCellElement,
    ];
    if (left && cells[0] === cells.at(-1)) return "";
    return text.length <= LONGEST_REPEAT ? text : left ? "(as on the left)" : above ? "(as above)" : text;
  });
}

/**
 * @param {Element} table
 * @param {(string | undefined)[][]} [chosen] the rows to show below the headings, if not all that are drawn
 */
function tableOf(table, chosen) {
  const layout = layoutOf(table);
  const headings = layout.lines.slice(0, layout.headings);
  const body = chosen ?? layout.lines.slice(layout.headings).map((line) => textsOf(line, cellText));
  const width = [...headings.map(({ cells }) => cells), ...body].reduce((most, row) => Math.max(most, row.length), 0);
  const columns = [...Array(width).keys()].filter(
    (i) => headings.some(({ cells }) => cells[i]) || body.some((row) => row[i] !== undefined),
  );
  if (!columns.length) return "";
  if (!chosen) tablesRead.push(table);
  const above = (/** @type {number} */ i) =>
    [...new Set(headings.map(({ cells }) => cells[i]))].filter((cell) => !!cell);
  const head = Array.from({ length: width }, (_, i) => above(i).map(cellText).filter(Boolean).join(" / "));
  const rows = headings.length ? [head, ...body] : body;
  rows.splice(1, 0, Array(width).fill("---"));
  const lines = rows.map((row) => `| ${columns.map((i) => (row[i] ?? "").replaceAll("|", "\\|")).join(" | ")} |`);
  const sorts = [...new Set(columns.flatMap(above))]
    .filter((cell) => /^(a|de)scending$/.test(cell.ariaSort ?? ""))
    .map((cell) => `${cellText(cell)} ${cell.ariaSort}`);
  const caption = table instanceof HTMLTableElement && table.caption ? tidy(textOf(table.caption)) : labelOf(table);
  const title = [caption, sorts.length ? `Sorted by ${sorts.join(", ")}.` : ""].filter(Boolean).join("\n");
  return (title ? `${title}\n\n` : "") + lines.join("\n");
}

/**
 * Empty for a table that reads rightly as it is written.
 * @param {Element} table
 */
function plainTable(table) {
  const { lines, spanned, count } = layoutOf(table);
  if (table instanceof HTMLTableElement && !spanned && !count) return "";
  tablesRead.push(table);
  const plain = (/** @type {Element} */ cell) => shownIn(cell, false);
  const caption = table instanceof HTMLTableElement && table.caption ? [plain(table.caption)] : [];
  return [...caption, ...lines.map((line) => textsOf(line, plain).join(TAB))].join("\n");
}

/** @param {Element} element */
function isGutter(element) {
  const lines = tidy(textOf(element)).match(/[\p{L}\d]+/gu) ?? [];
  const numbers = lines.map(Number).sort((a, b) => a - b);
  return numbers.length > 2 && numbers.every(Number.isInteger) && numbers[1] === numbers[0] + 1;
}

/**
 * What a field holds, as a page's text shows it; undefined for anything else.
 * @param {Element} element
 */
function fieldText(element) {
  if (!/^(input|select|textarea)$/.test(element.localName)) return undefined;
  if (element.ariaHidden === "true" || !isVisible(element)) return "";
  const checked = checkedState(element);
  if (checked) return checked === "true" ? " [x] " : " [ ] ";
  return element.localName === "textarea" ? `\n${preserve(shownValue(element))}\n` : ` ${shownValue(element)} `;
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
  if (UNDRAWN.has(element.localName) || style.display === "none") return "";
  // An editor's line numbers would all come before its first line.
  if (element.ariaHidden === "true" && isGutter(element)) return "";
  const field = fieldText(element);
  if (field !== undefined) return field;
  if (element.localName === "br") return "\n";
  // A table that holds tables lays a page out; it is no data.
  const role = element instanceof HTMLTableElement ? "table" : element.getAttribute("role");
  if (TABLE_ROLES.has(role ?? "") && (role !== "table" || !element.querySelector("table"))) {
    const text = markdown ? tableOf(element) : plainTable(element);
    if (text) return `\n\n${text}\n\n`;
  }
  /** @type {string[]} */
  const pieces = [];
  for (const child of childrenAsDrawn(element, style)) {
    let piece = "";
    if (child instanceof Element) piece = render(child, markdown);
    else if (child instanceof Text && style.visibility === "visible") {
      // Editors indent with spaces that do not break.
      const spaced = child.data
        .replace(/[^\S\u00a0]+/g, " ")
        .replace(/\u00a0{2,}/g, (run) => INDENT.repeat(run.length));
      piece = /^(pre|break-spaces)/.test(style.whiteSpace) ? preserve(child.data) : spaced;
      piece = piece.replaceAll("\u00a0", " ");
    }
    if (pieces.at(-1)?.endsWith("\n")) piece = piece.replace(/^ *\n(?!\n)|^ +$/, "");
    if (piece) pieces.push(piece);
  }
  const inner = pieces.join("");
  const marked = markdown && style.visibility === "visible" ? markUp(element, inner) : undefined;
  if (marked !== undefined) return marked;
  if (isInline(style)) return inner;
  if (style.display === "table-cell") return inner + TAB;
  if (style.display.startsWith("inline")) return style.whiteSpace === "pre" ? inner : ` ${inner} `;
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
 * @param {Element} table
 * @param {{first: number, last: number}} wanted
 */
async function rowsOfTable(table, { first, last }) {
  /** @type {(string | undefined)[][]} */
  const rows = [];
  const counted = await visitRows(table, first, last, (line) => rows.push(textsOf(line, cellText)));
  const layout = layoutOf(table);
  const drawn = rows.length ? `${first}-${first + rows.length - 1}` : "";
  const size = layout.count < 0 ? {} : { rows: layout.lines.length - layout.headings };
  const extent = { ...size, ...extentOf(table, layout), ...(counted && { rows: counted }), drawn };
  return { text: tableOf(table, rows), extent };
}

/**
 * @param {number[] | null} scope
 * @param {{format: string, rows?: {first: number, last: number}}} how
 */
export async function read(scope, { format, rows }) {
  const roots = scope?.map(elementAt) ?? [document.documentElement].filter(Boolean);
  const inScope = (/** @type {Element} */ one) => roots.some((root) => holds(root, one));
  /** @param {string} selector */
  const within = (selector) => queryAll(selector).filter((one) => isVisible(one) && inScope(one));
  const framed = frames().filter((id) => inScope(elementAt(id)));
  if (format === "html") {
    const apart = framed.length + queryAll("*").filter((one) => one.shadowRoot && inScope(one)).length;
    return { text: roots.map(htmlOf).join("\n"), frames: [], apart, partial: partlyDrawn(roots) };
  }
  const grids = [];
  const measured = [];
  const texts = [];
  tablesRead.length = 0;
  if (format === "links") {
    const links = within("a[href]").filter((anchor) => anchor instanceof HTMLAnchorElement);
    texts.push(links.map((anchor) => `- ${link(contentName(anchor) || givenName(anchor), anchor.href)}`).join("\n"));
  } else if (format === "table") {
    const tables = within("table,[role]").filter((one) => one.localName === "table" || TABLE_ROLES.has(roleOf(one)));
    const nested = (/** @type {Element} */ one) =>
      tables.some((grid) => grid !== one && grid.localName !== "table" && holds(grid, one));
    for (const table of tables.filter((one) => !nested(one))) {
      const chosen = rows && (await rowsOfTable(table, rows));
      if (chosen) {
        grids.push(chosen.extent);
        measured.push(table);
      }
      texts.push(chosen?.text ?? tableOf(table));
    }
  } else texts.push(squeeze(roots.map((root) => render(root, format === "markdown")).join("\n")));
  grids.push(...tablesRead.map((table) => extentOf(table, layoutOf(table))));
  const text = texts.filter(Boolean).join("\n\n");
  return {
    text: text.replaceAll(INDENT, " ").replaceAll(HARD_BREAK, "\n").replaceAll(TAB, "\t"),
    frames: framed,
    canvases:
      format !== "links" &&
      within("canvas").some(({ clientWidth, clientHeight }) => clientWidth >= 200 && clientHeight >= 100),
    partial: partlyDrawn(roots, [...measured, ...tablesRead.splice(0)]),
    grids: grids.filter(Boolean),
  };
}
