// The snapshot: one row per element that has a role or can be used, and per run of text.
import { BLANK, gather, hasUsable, wordsIn } from "./gather.js";
import { hintOf, iconHintOf, PRIVATE_GLYPHS } from "./hints.js";
import { partlyDrawn } from "./layout.js";
import {
  checkedState,
  contentName,
  givenName,
  isDisabled,
  isEditingHost,
  LONGEST_TEXT,
  labelOf,
  NAMED_BY_CONTENT,
  shownValue,
} from "./roles.js";
import { CELL_ROLES, extentOf, layoutOf, TABLE_ROLES } from "./tables.js";
import { elementAt, isFrame, numberOf, textOf, tidy } from "./tree.js";

/**
 * @typedef {import("./gather.js").Branch} Branch
 * @typedef {import("./gather.js").Run} Run
 * @typedef {import("./gather.js").Part} Part
 * @typedef {import("./gather.js").Mode} Mode
 * @typedef {Record<string, string | number | boolean | object[]>} Row
 * @typedef {object} Listing
 * @property {Mode} mode
 * @property {number} longest
 * @property {Row[]} rows
 * @property {Map<Element, Row>} runs the latest text of each element
 * @property {Map<Element, (Element | undefined)[]>} spanned the cell in each column, for the rows of tables with spans
 * @property {object[]} grids how much of each grid is there, for those that lack rows
 * @property {Element[]} tables all that were measured
 */

const NAME_LENGTH = 120;

/** Something clickable with more texts than this is a pane, and they are not its name. */
const NAME_RUNS = 4;
const LISTED_OPTIONS = 25;
const WRAPPERS = new Set(["cell", "gridcell", "paragraph", "generic", "figure", "rowgroup"]);
const PROSE_ROLES = new Set(["paragraph", "listitem", "blockquote"]);
const SEPARATORS = /^[|·•,./\p{Co}\s]+$/u;
const PROSE_LENGTH = 200;
const VALUE_LENGTH = 100;
const LONGEST_WHOLE_TEXT = 1_000_000;

let lastRun = 1;

/** @param {Branch} branch */
function holdsOneControl({ parts }) {
  return parts.length === 1 && "element" in parts[0] && parts[0].usable;
}

/**
 * @param {Branch} branch
 * @param {Row} row
 * @param {number} longest
 */
function addStates({ element, role, usable, parts, veil }, row, longest) {
  // A control is often clear on purpose, over a picture of itself or until the pointer comes.
  const wordless = parts.length > 0 && parts.every((part) => "text" in part && part.veil);
  if (usable ? veil === "folded" && role !== "textbox" : veil || wordless) row.hidden = true;
  if (role === "heading") row.level = Number(element.ariaLevel) || Number(element.localName[1]) || 2;
  const checked = checkedState(element);
  if (checked === "true" || checked === "mixed") row.checked = checked;
  if (usable && isDisabled(element)) row.disabled = true;
  if (element.ariaSelected === "true") row.selected = true;
  const unfolded = element.localName === "summary" && element.parentElement?.hasAttribute("open");
  if (element.ariaExpanded === "true" || unfolded) row.expanded = true;
  if (element.ariaInvalid === "true") row.invalid = true;
  if (element.ariaBusy === "true") row.busy = true;
  if (element instanceof HTMLMediaElement && !element.paused) row.playing = true;
  if (/^(a|de)scending$/.test(element.ariaSort ?? "")) row.sort = String(element.ariaSort);
  const own = isEditingHost(element) && holdsDocument(element) ? "" : shownValue(element);
  const value = own || (showsChoice(role, parts) ? wordsIn(parts) : "");
  if (value) row.value = value.slice(0, longest);
  const href = role === "link" && element.getAttribute("href");
  if (href) row.href = href.slice(0, LONGEST_TEXT);
  const placeholder = tidy(element.getAttribute("placeholder") ?? "");
  if (placeholder && placeholder !== row.name) row.placeholder = placeholder.slice(0, LONGEST_TEXT);
}

/**
 * @param {HTMLSelectElement} select
 * @param {number} depth
 * @param {boolean} full
 * @param {Row[]} rows
 */
function listOptions(select, depth, full, rows) {
  const options = [...select.options];
  const listed = full ? options : options.slice(0, LISTED_OPTIONS);
  for (const option of listed) {
    const { label: name, selected, disabled } = option;
    rows.push({ id: numberOf(option), depth, role: "option", name, selected, disabled });
  }
  const more = options.length - listed.length;
  if (more) rows.push({ id: numberOf(select), run: 1, depth, role: "text", name: `${more} more options` });
}

/**
 * @param {Part[]} parts
 * @returns {number}
 */
function runsIn(parts) {
  return parts.reduce((count, part) => count + ("text" in part ? 1 : runsIn(part.parts)), 0);
}

/**
 * @param {Part[]} parts
 * @returns {boolean}
 */
function isOnlyText(parts) {
  return parts.every((part) => "text" in part || (!part.usable && part.role === "paragraph" && isOnlyText(part.parts)));
}

/** @param {Part} part */
function isResizer(part) {
  if (!("role" in part) || part.role !== "generic" || part.parts.length) return false;
  return /resiz/.test(`${part.element.getAttribute("class")} ${getComputedStyle(part.element).cursor}`);
}

/**
 * A row's cells by column, with those that reach down into it. There are none if it holds anything else.
 * @param {Branch} row
 * @param {Listing} out
 * @returns {Branch[]}
 */
function cellsOf({ element, parts: all }, out) {
  // The handle that resizes a column is listed with its heading, and not again in every row.
  const heads = all.some((part) => "role" in part && part.role === "columnheader");
  const parts = heads ? all : all.filter((part) => !isResizer(part));
  const cells = parts.flatMap((part) => ("element" in part && CELL_ROLES.has(part.role) ? [part] : []));
  const places = cells.length === parts.length ? out.spanned.get(element) : undefined;
  if (!places) {
    out.spanned.delete(element);
    return cells.length === parts.length ? cells : [];
  }
  return Array.from(places, (cell) => {
    const text = { owner: element, text: cell ? textOf(cell) : "", closed: true, pre: false };
    const reaching = { element: cell ?? element, role: "cell", usable: false, hinted: true, parts: [text] };
    return cells.find((own) => own.element === cell) ?? reaching;
  });
}

/**
 * Whether the cell can share a line with its row. A heading that sorts keeps its role.
 * @param {Branch} cell
 */
function isPlainCell({ element, role, usable, parts }) {
  const sorts = role === "columnheader" && (usable || element.ariaSort !== null);
  return !sorts && isOnlyText(parts) && wordsIn(parts).length <= NAME_LENGTH;
}

/**
 * @param {Branch} cell
 * @param {Listing} out
 */
function cellRow(cell, out) {
  /** @type {Row} */
  const row = { id: numberOf(cell.element), role: cell.role, name: wordsIn(cell.parts) || givenName(cell.element) };
  if (cell.usable) row.ref = true;
  addStates(cell, row, out.longest);
  return row;
}

/**
 * @param {Element} table
 * @param {Listing} out
 */
function noteTable(table, out) {
  const plain = table instanceof HTMLTableElement && !table.ariaRowCount && !table.ariaColCount;
  if (plain && !table.querySelector("[rowspan],[colspan]")) return;
  out.tables.push(table);
  const layout = layoutOf(table);
  for (const { element, cells } of layout.spanned && !table.ariaColCount ? layout.lines : []) {
    if (cells[0] !== cells.at(-1)) out.spanned.set(element, cells);
  }
  const extent = extentOf(table, layout);
  if (extent) out.grids.push(extent);
  return extent && "rows" in extent && !extent.estimated ? extent.rows : undefined;
}

/**
 * @param {Branch} branch
 * @param {Listing} out
 * @returns {{name: string, saysText: boolean}} with whether the name stands for the text inside
 */
function nameOf({ element, role, usable, hinted, parts }, out) {
  const texts = parts.filter((inner) => "text" in inner).map((run) => tidy(run.text));
  const given = givenName(element) || (isFrame(element) ? (element.getAttribute("src") ?? "") : "");
  if (isEditingHost(element)) return { name: given, saysText: !holdsDocument(element) };
  if (showsChoice(role, parts)) return { name: given, saysText: true };
  if (given) {
    const words = NAMED_BY_CONTENT.has(role) && !hasUsable(parts) ? contentName(element) : "";
    const tooltip = given === tidy(element.getAttribute("title") ?? "") && !labelOf(element);
    if (tooltip && /\p{L}{2}/u.test(words) && words.length <= NAME_LENGTH) return { name: words, saysText: true };
    const text = texts.length === 1 ? texts[0] : texts.length ? "" : words;
    const glyph = usable && /^[^\p{L}\d]$/u.test(text);
    return { name: given, saysText: text !== "" && (glyph || given.includes(text)) };
  }
  if (NAMED_BY_CONTENT.has(role) || (usable && hinted && !hasUsable(parts) && runsIn(parts) <= NAME_RUNS)) {
    const name = contentName(element);
    if (PRIVATE_GLYPHS.test(name)) return { name: "", saysText: true };
    if (name && name.length <= NAME_LENGTH) return { name, saysText: true };
    if (NAMED_BY_CONTENT.has(role)) return { name, saysText: false };
  }
  const prose = PROSE_ROLES.has(role) || CELL_ROLES.has(role);
  // One text among the controls of a larger part is not that part's name.
  const speaks = prose || parts.length === 1 || (usable && "text" in (parts[0] ?? {}));
  const joins = prose && out.mode === "brief" && (role === "paragraph" || texts.join(" ").length <= PROSE_LENGTH);
  const saysText = joins || (speaks && texts.length === 1 && texts[0].length <= NAME_LENGTH);
  return { name: saysText ? texts.join(" ") : "", saysText };
}

/**
 * @param {string} role
 * @param {Part[]} parts
 */
function showsChoice(role, parts) {
  return role === "combobox" && parts.length === 1 && "text" in parts[0];
}

/**
 * A line of code keeps its indentation.
 * @param {Run} run
 */
function lineOf({ text, pre }) {
  const indentation = text.includes("\n") ? "" : (pre ? /^\s+/ : /^\u00a0{2,}/).exec(text)?.[0];
  return (indentation ?? "").replaceAll("\u00a0", " ") + tidy(text);
}

/**
 * Whether an editor has more in it than a value shows, so that its lines are listed.
 * @param {Element} element
 */
function holdsDocument(element) {
  return element.childElementCount > 1 || (element.textContent ?? "").length > VALUE_LENGTH;
}

/**
 * @param {Part[]} parts
 * @param {number} depth
 * @param {Listing} out
 * @param {boolean} said whether an ancestor's name already is this text
 */
function emit(parts, depth, out, said) {
  for (const part of parts) {
    if ("text" in part) {
      const name = lineOf(part);
      if (said || BLANK.test(name) || (out.mode === "brief" && SEPARATORS.test(name))) continue;
      // An editor's line numbers take one row.
      const last = out.rows.at(-1);
      const counted =
        part.unspoken && last?.role === "text" && last.depth === depth && /^\d+( \d+)*$/.test(String(last.name));
      if (counted && String(Number(String(last.name).split(" ").at(-1)) + 1) === name) {
        last.name += ` ${name}`;
        continue;
      }
      /** @type {Row} */
      const row = { id: numberOf(part.owner), run: 1, depth, role: "text", name: name.slice(0, out.longest) };
      if (part.veil) row.hidden = true;
      // Among several texts of one element, only its words tell which is which at the next reading.
      const earlier = out.runs.get(part.owner);
      for (const one of earlier ? [earlier, row] : []) one.run = ++lastRun;
      out.runs.set(part.owner, row);
      out.rows.push(row);
      continue;
    }
    const { element, role, usable } = part;
    if (said && !isFrame(element) && (!usable || (part.hinted && wordsIn(part.parts)))) {
      emit(part.parts, depth, out, true);
      continue;
    }
    const { name, saysText } = nameOf(part, out);
    if (
      !name &&
      !usable &&
      !element.ariaChecked &&
      (WRAPPERS.has(role) || (role === "listitem" && holdsOneControl(part)))
    ) {
      emit(part.parts, depth, out, false);
      continue;
    }
    /** @type {Row} */
    const row = { id: numberOf(element), depth, role, name: name.slice(0, out.longest) };
    if (usable) row.ref = true;
    if (isFrame(element)) row.frame = true;
    addStates(part, row, out.longest);
    const count = out.rows.push(row);
    const size = TABLE_ROLES.has(role) && noteTable(element, out);
    if (size) row.rows = size;
    const cells = role === "row" ? cellsOf(part, out) : [];
    if (cells.length && !givenName(element) && cells.every(isPlainCell) && wordsIn(cells)) {
      Object.assign(row, { name: "", cells: cells.map((cell) => cellRow(cell, out)) });
      if (cells.some((cell) => cell.usable)) Reflect.deleteProperty(row, "ref");
      continue;
    }
    const inner = cells.length && role === "row" ? [...new Set(cells)] : part.parts;
    if (element instanceof HTMLSelectElement) listOptions(element, depth + 1, out.mode !== "brief", out.rows);
    // Only a name made of all the content speaks for the elements inside as well.
    const inside =
      saysText &&
      (NAMED_BY_CONTENT.has(role) || isEditingHost(element) || (usable && name !== "" && name === wordsIn(inner)));
    emit(saysText ? inner.filter((one) => "element" in one) : inner, depth + 1, out, inside);
    const empty = out.rows.length === count;
    if (empty && !name && !usable && !row.frame && !row.value && !element.ariaChecked && role !== "progressbar")
      out.rows.pop();
    else if (usable && !/\p{L}/u.test(name) && (empty || role === "generic" || !wordsIn(part.parts))) {
      const hint = role === "canvas" ? element.id : /\d/.test(name) ? iconHintOf(element) : hintOf(element, empty);
      if (hint) row.hint = hint;
    }
  }
}

/**
 * @param {number[] | null} scope
 * @param {Mode} mode
 */
export function outline(scope, mode) {
  const roots = scope?.map(elementAt) ?? [document.documentElement].filter(Boolean);
  /** @type {Part[]} */
  const parts = [];
  const walk = { mode, behind: false };
  for (const root of roots) gather(root, parts, walk, { pointer: false, labels: false, unspoken: false, veil: "" });
  const longest = mode === "brief" ? LONGEST_TEXT : LONGEST_WHOLE_TEXT;
  /** @type {Listing} */
  const out = { mode, longest, rows: [], runs: new Map(), spanned: new Map(), grids: [], tables: [] };
  const [first] = parts;
  // A main part that is the whole page sets nothing apart.
  const bare = mode !== "compared" && parts.length === 1 && "role" in first && first.role === "main" && !first.usable;
  emit(bare ? first.parts : parts, 0, out, false);
  const { rows, grids } = out;
  return mode === "compared" ? { rows } : { rows, grids, partial: partlyDrawn(roots, out.tables), behind: walk.behind };
}
