// Puts the cells of HTML tables and ARIA grids in their rows and columns.
import { roleOf } from "./roles.js";
import { childrenOf, isVisible } from "./tree.js";

/**
 * @typedef {{index: number, element: Element, cells: (Element | undefined)[]}} TableLine index counts from 1, with the headings
 * @typedef {{lines: TableLine[], headings: number, spanned: boolean}} TableLayout a cell is in each place that it spans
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
  /** @type {Map<number, TableLine>} A grid with pinned columns has each row in several pieces. */
  const byIndex = new Map();
  let last = 0;
  const placed = rows.map((element) => {
    const index = Number(element.ariaRowIndex) || last + 1;
    last = Math.max(last, index);
    const line = byIndex.get(index) ?? { index, element, cells: [] };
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
  const lines = [...byIndex.values()].filter((line) => line.cells.length).sort((a, b) => a.index - b.index);
  return { lines, headings: headingCount(lines), spanned };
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
export function extentOf(table, { lines, headings }) {
  const stated = Number(table.ariaRowCount);
  const body = lines.slice(headings).map(({ index }) => index - headings);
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
    ...(stated > 0 && { rows: stated - headings, headings }),
    ...(allColumns > columns && { columns, allColumns }),
  };
}
