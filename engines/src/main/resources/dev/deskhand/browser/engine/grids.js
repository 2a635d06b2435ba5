// Scrolls through a grid that draws only the rows in view, to read others.
import { twoFrames } from "./pending.js";
import { layoutOf } from "./tables.js";
import { parentOf } from "./tree.js";

/** How long a grid may take to draw a row that it was scrolled to. */
const FOR_ROW_MS = 5000;

/** How long a row may take to fill its cells. */
const FOR_CELLS_MS = 1000;
const FOR_ALL_ROWS_MS = 20_000;

/**
 * The pane that scrolls the rows. Some grids have it beside them, as a scroll bar.
 * @param {Element} table
 * @param {Element} row
 */
function rowScroller(table, row) {
  const scrolls = (/** @type {Element} */ pane) =>
    pane.scrollHeight > pane.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(pane).overflowY);
  /** @type {Element[]} */
  const around = [];
  for (let at = parentOf(row); at; at = parentOf(at)) around.push(at);
  const own = around.slice(0, around.indexOf(table) + 1);
  const nearby = (table.parentElement ?? table).querySelectorAll("*");
  return own.find(scrolls) ?? [...nearby].find(scrolls) ?? around.find(scrolls) ?? document.scrollingElement;
}

/**
 * @param {import("./tables.js").TableLine} line
 * @param {import("./tables.js").TableLine} first
 */
function isFilled({ cells }, first) {
  return cells.length >= first.cells.length && cells.some((cell) => cell?.textContent?.trim());
}

/**
 * Has each wanted row seen while it is drawn, and then scrolls back. It stops at a row that does not come.
 * @param {Element} table
 * @param {number} first counted from 1, below the headings
 * @param {number} last
 * @param {(line: import("./tables.js").TableLine) => void} see
 * @returns the number of rows, if the grid does not state it and they came to an end
 */
export async function visitRows(table, first, last, see) {
  let { lines, headings, count: stated } = layoutOf(table);
  const end = Math.min(last + headings, stated > 0 ? stated : stated < 0 ? Number.POSITIVE_INFINITY : lines.length);
  const scroller =
    lines.length > headings && lines[headings].index > 0 ? rowScroller(table, lines[headings].element) : null;
  const home = scroller?.scrollTop ?? 0;
  const began = performance.now();
  let progressed = began;
  let counted = 0;
  for (let next = first + headings; next <= end; ) {
    // A row that is still being drawn or fetched lacks cells, or has nothing in them.
    const patient = performance.now() - progressed < FOR_CELLS_MS;
    const line = lines.find(({ index }) => index === next);
    if (line && (!patient || !scroller || stated === 0 || isFilled(line, lines[0]))) {
      see(line);
      next++;
      progressed = performance.now();
      continue;
    }
    const now = performance.now();
    if (scroller && stated < 0 && now - progressed > FOR_ROW_MS) {
      const atEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 2;
      const highest = lines.at(-1)?.index ?? 0;
      if (atEnd && highest < next) counted = highest - headings;
    }
    if (!scroller || now - progressed > FOR_ROW_MS || now - began > FOR_ALL_ROWS_MS) break;
    if (!line) scrollToRow(scroller, lines.slice(headings), next, stated);
    await twoFrames(100);
    lines = layoutOf(table).lines;
  }
  scroller?.scrollTo({ top: home, behavior: "instant" });
  return counted > 0 ? counted : null;
}

/**
 * @param {Element} scroller
 * @param {import("./tables.js").TableLine[]} drawn
 * @param {number} index
 * @param {number} count of all rows, if it is above 0
 */
function scrollToRow(scroller, drawn, index, count) {
  const pane =
    scroller === document.scrollingElement ? new DOMRect(0, 0, 0, innerHeight) : scroller.getBoundingClientRect();
  const boxes = drawn.map((line) => ({ at: line.index, box: line.element.getBoundingClientRect() }));
  // With no row in view, the grid has not yet answered the last scroll.
  const top = boxes.find(({ box }) => box.bottom > pane.top && box.top < pane.bottom);
  if (!top) return;
  const pitch = count > 0 ? Math.min(top.box.height * 2, scroller.scrollHeight / count) : top.box.height;
  scroller.scrollBy({ top: (index - top.at) * pitch, behavior: "instant" });
}
