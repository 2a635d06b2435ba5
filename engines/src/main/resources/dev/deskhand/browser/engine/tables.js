// Puts the cells of HTML tables and ARIA grids in their rows and columns.
import { shareDrawn } from "./layout.js";
import { roleOf } from "./roles.js";
import { childrenOf, isVisible } from "./tree.js";

/**
 * @typedef {{index: number, element: Element, cells: (Element | undefined)[]}} TableLine index counts from 1, with the headings
 * @typedef {{lines: TableLine[], headings: number, spanned: boolean, count: number}} TableLayout a cell is in each place
 * that it spans; the count is of all rows, drawn or not, with -1 for unknown and 0 for those that are there
 */

export const TABLE_ROLES = new Set(["table", "grid", "treegrid"]);
export const CELL_ROLES = new Set(["cell", "gridcell", "columnheader", "rowheader"]);
const MOST_COLUMNS = 1000;

/**
 * The outermost drawn elements with such a role, but for those in a table inside.
 * @param {Element} holder
 * @param {(role: string) => boolean} wanted
 * @param {Element[]} found
 */
function tableParts(holder, wanted, found = []) {
  for (const child of childrenOf(holder)) {
    if (!(child instanceof Element) || getComputedStyle(child).display === "none") continue;
    const role = roleOf(child);
    if (wanted(role) || (child instanceof HTMLTableCellElement && wanted("cell"))) found.push(child);
    else if (!TABLE_ROLES.has(role) || child.parentElement?.closest("[role=grid],[role=treegrid]") === holder) {
      tableParts(child, wanted, found);
    }
  }
  return found;
}

/**
 * @param {Element} cell
 * @param {"rowSpan" | "colSpan"} way
 */
function spanOf(cell, way) {
  const stated = Number(way === "rowSpan" ? cell.ariaRowSpan : cell.ariaColSpan);
  return stated || (cell instanceof HTMLTableCellElement ? cell[way] || Number.POSITIVE_INFINITY : 1);
}

/**
 * @param {Element} table
 * @returns {TableLayout}
 */
export function layoutOf(table) {
  const rows = tableParts(table, (role) => role === "row").filter((row) => isVisible(row) || !row.textContent?.trim());
  if (table instanceof HTMLTableElement) {
    const band = (/** @type {Element} */ row) => ({ thead: 0, tfoot: 2 })[row.parentElement?.localName ?? ""] ?? 1;
    rows.sort((a, b) => band(a) - band(b));
  }
  // Some grids number only the rows below their headings, and some count from 0.
  const unnumbered = rows.findIndex((row) => row.ariaRowIndex !== null);
  const lowest = rows.reduce((least, row) => Math.min(least, Number(row.ariaRowIndex ?? least)), rows.length + 1);
  const shift = Math.max(0, unnumbered + 1 - lowest);
  /** @type {Map<number, TableLine>} */
  const byIndex = new Map();
  let last = 0;
  const placed = rows.map((element) => {
    const index = element.ariaRowIndex === null ? last + 1 : Number(element.ariaRowIndex) + shift;
    last = Math.max(last, index);
    // A grid with pinned columns has each row in several pieces.
    const begun = byIndex.get(index);
    const line = begun && begun.element.parentElement !== element.parentElement ? begun : { index, element, cells: [] };
    byIndex.set(index, line);
    return { element, line };
  });
  let spanned = false;
  for (const { element, line } of placed) {
    let column = 0;
    for (const cell of tableParts(element, (role) => CELL_ROLES.has(role))) {
      if (Number(cell.ariaColIndex) > 0) column = Number(cell.ariaColIndex) - 1;
      else while (line.cells[column]) column++;
      const [down, across] = [spanOf(cell, "rowSpan"), spanOf(cell, "colSpan")];
      const end = Math.min(column + across, MOST_COLUMNS);
      spanned ||= down > 1 || across > 1;
      for (let step = 0; step < down; step++) {
        const below = byIndex.get(line.index + step);
        if (!below || below.element.parentElement !== line.element.parentElement) break;
        for (let at = column; at < end; at++) below.cells[at] = cell;
      }
      column = end;
    }
  }
  const lines = [...new Set(placed.map(({ line }) => line))]
    .filter((line) => line.cells.length)
    .sort((a, b) => a.index - b.index);
  const headings = headingCount(lines);
  const stated = Number(table.ariaRowCount);
  const count = stated > 0 && unnumbered > 0 ? stated + shift : stated;
  return { lines, headings, spanned, count: count || numberByPlace(lines.slice(headings), headings) };
}

/**
 * Numbers the rows of a grid that draws only some and does not say which, by the room that it keeps for the others.
 * @param {TableLine[]} body
 * @param {number} headings
 * @returns the count of all rows; 0 if all are there, and -1 if rows of unlike heights keep it from being told
 */
function numberByPlace(body, headings) {
  const list = body[0]?.element.parentElement;
  if (!list || body.length < 2 || shareDrawn(list) === 1) return 0;
  const boxes = body.map(({ element }) => element.getBoundingClientRect());
  const pitch = (boxes[body.length - 1].top - boxes[0].top) / (body.length - 1);
  const even = pitch > 0 && boxes.every((box, i) => Math.abs(box.top - boxes[0].top - i * pitch) < 1.5);
  const top = list.getBoundingClientRect().top - list.scrollTop;
  body.forEach((line, i) => {
    line.index = even ? headings + 1 + Math.round((boxes[i].top - top) / pitch) : Number.NaN;
  });
  return even ? headings + Math.round(list.scrollHeight / pitch) : -1;
}

/** @param {TableLine[]} lines */
function headingCount(lines) {
  const group = lines[0]?.element.parentElement;
  const apart = group !== lines.at(-1)?.element.parentElement;
  const count = lines.findIndex(({ element, cells }, i) => {
    if (group?.localName === "thead" || (i > 0 && apart && group?.localName !== "tbody"))
      return element.parentElement !== group;
    const heads = (/** @type {Element | undefined} */ cell) => !!cell && roleOf(cell) === "columnheader";
    // One cell across a later row is the title of a section.
    const title = i > 0 && cells.length > 1 && cells[0] === cells.at(-1);
    return title || !cells.some(heads) || !cells.every((cell) => heads(cell) || !cell?.textContent?.trim());
  });
  return count < 0 ? Math.min(lines.length, 1) : count;
}

/**
 * How much of a grid is there, if it says that it has more. Rows are counted from the first below the headings.
 * @param {Element} table
 * @param {TableLayout} layout
 */
export function extentOf(table, { lines, headings, count: stated }) {
  const body = lines.slice(headings).map(({ index }) => index - headings);
  if (body.some(Number.isNaN)) return { unnumbered: true };
  /** @type {[number, number][]} */
  const runs = [];
  for (const number of body) {
    const run = runs.at(-1);
    if (run && run[1] === number - 1) run[1] = number;
    else runs.push([number, number]);
  }
  const columns = new Set(lines.flatMap(({ cells }) => cells.flatMap((cell, i) => (cell ? [i] : [])))).size;
  const allColumns = Number(table.ariaColCount);
  const lacksRows = stated < 0 || stated > lines.length;
  if (!lacksRows && !(allColumns > columns)) return null;
  return {
    ...(lacksRows && { drawn: runs.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(", ") }),
    ...(stated > 0 && { rows: stated - headings, headings, estimated: !table.ariaRowCount }),
    ...(allColumns > columns && { columns, allColumns }),
  };
}
