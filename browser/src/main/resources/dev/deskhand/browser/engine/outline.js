// The snapshot: one row per element that has a role or can be used, and per run of text.
import {
  CONTROL_ROLES,
  checkedState,
  contentName,
  givenName,
  isDisabled,
  isEditingHost,
  LONGEST_TEXT,
  NAMED_BY_CONTENT,
  roleOf,
  shownValue,
} from "./roles.js";
import { childrenOf, elementAt, isFrame, isInline, isVisible, numberOf, tidy, UNDRAWN } from "./tree.js";

/**
 * @typedef {{element: Element, role: string, usable: boolean, hinted: boolean, parts: Part[]}} Branch
 * @typedef {{owner: Element, text: string, closed: boolean}} Run
 * @typedef {Branch | Run} Part
 * @typedef {Record<string, string | number | boolean>} Row
 */

/** @type {WeakSet<EventTarget>} Elements that the page's scripts listen to for clicks. */
export const listenedTo = new WeakSet();

const NAME_LENGTH = 120;
const LISTED_OPTIONS = 25;
const WRAPPERS = new Set(["cell", "gridcell", "paragraph", "generic", "figure"]);

/** @param {Part[]} parts */
function endRun(parts) {
  const last = parts.at(-1);
  if (last && "text" in last) last.closed = true;
}

/**
 * @param {Part[]} parts
 * @returns {boolean}
 */
function hasUsable(parts) {
  return parts.some((part) => "element" in part && (part.usable || hasUsable(part.parts)));
}

/** @param {Branch} branch */
function holdsOneControl({ parts }) {
  return parts.length === 1 && "element" in parts[0] && parts[0].usable;
}

/**
 * @param {Element} element
 * @param {Part[]} into
 * @param {boolean} underPointer whether the parent shows the hand cursor, which children inherit
 * @param {boolean} labelling whether the text here is already some control's name
 */
function gather(element, into, underPointer, labelling) {
  if (UNDRAWN.has(element.localName) || element.ariaHidden === "true") return;
  const style = getComputedStyle(element);
  if (style.display === "none") return;
  const shown = style.visibility === "visible";
  const pointer = style.cursor === "pointer";
  const control = element instanceof HTMLLabelElement ? element.control : null;
  const standsIn = control !== null && !isVisible(control);
  const labels = labelling || (control !== null && !standsIn);
  const role = shown ? roleOf(standsIn ? control : element) : "";
  const whole = element === document.body || element === document.documentElement;
  const focusable = element.hasAttribute("tabindex") && /** @type {HTMLElement} */ (element).tabIndex >= 0;
  const certain = CONTROL_ROLES.has(role) || focusable || isEditingHost(element) || element.localName === "summary";
  const obvious = (pointer && !underPointer) || element.getAttribute("draggable") === "true" || role === "canvas";
  const hinted = !whole && !labels && (obvious || listenedTo.has(element) || !!Reflect.get(element, "onclick"));

  const own = shown && (role !== "" || certain || hinted);
  /** @type {Part[]} */
  const parts = own ? [] : into;
  const breaks = !isInline(style) || element.localName === "br";
  if (breaks) endRun(into);
  if (element.localName !== "select" && style.contentVisibility !== "hidden") {
    for (const child of childrenOf(element)) {
      if (child instanceof Element) gather(child, parts, pointer, labels);
      else if (child instanceof Text && shown && !labels) {
        const last = parts.at(-1);
        if (last && "text" in last && !last.closed) last.text += child.data;
        else if (child.data.trim()) parts.push({ owner: element, text: child.data, closed: false });
      }
    }
  }
  if (breaks) endRun(into);
  if (!own) return;
  // A listener on something that holds controls is there for their sake, as a framework's root listener is.
  const usable = certain || (hinted && (obvious || !hasUsable(parts)));
  if (role || usable) into.push({ element, role: role || "generic", usable, hinted: !certain, parts });
  else for (const part of parts) into.push(part);
}

/**
 * @param {Branch} branch
 * @param {Row} row
 */
function addStates({ element, role, usable }, row) {
  if (role === "heading") row.level = Number(element.ariaLevel) || Number(element.localName[1]) || 2;
  const checked = checkedState(element);
  if (checked === "true" || checked === "mixed") row.checked = checked;
  if (usable && isDisabled(element)) row.disabled = true;
  if (element.ariaSelected === "true") row.selected = true;
  const unfolded = element.localName === "summary" && element.parentElement?.hasAttribute("open");
  if (element.ariaExpanded === "true" || unfolded) row.expanded = true;
  const value = shownValue(element);
  if (value) row.value = value.slice(0, LONGEST_TEXT);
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
 * @param {number} depth
 * @param {{full: boolean, rows: Row[], runs: Map<Element, number>}} out
 * @param {boolean} said whether an ancestor's name already is this text
 */
function emit(parts, depth, out, said) {
  for (const part of parts) {
    if ("text" in part) {
      if (!out.full || said) continue;
      const run = (out.runs.get(part.owner) ?? 0) + 1;
      out.runs.set(part.owner, run);
      const name = tidy(part.text).slice(0, LONGEST_TEXT);
      out.rows.push({ id: numberOf(part.owner), run, depth, role: "text", name });
      continue;
    }
    const { element, role, usable } = part;
    if (said && (!usable || part.hinted)) {
      emit(part.parts, depth, out, true);
      continue;
    }
    const texts = part.parts.filter((inner) => "text" in inner).map((run) => tidy(run.text));
    let name = givenName(element) || (isFrame(element) ? (element.getAttribute("src") ?? "") : "");
    let saysText = isEditingHost(element) || (texts.length === 1 && texts[0] === name);
    if (!name && !saysText && (NAMED_BY_CONTENT.has(role) || (usable && part.hinted && !hasUsable(part.parts)))) {
      name = contentName(element);
      saysText = name.length <= NAME_LENGTH;
    } else if (!name && !saysText && (!out.full || (texts.length === 1 && texts[0].length <= NAME_LENGTH))) {
      name = texts.join(" ");
      saysText = true;
    }
    if (!name && !usable && (WRAPPERS.has(role) || (role === "listitem" && holdsOneControl(part)))) {
      emit(part.parts, depth, out, false);
      continue;
    }
    /** @type {Row} */
    const row = { id: numberOf(element), depth, role, name: name.slice(0, LONGEST_TEXT) };
    if (usable) row.ref = true;
    if (isFrame(element)) row.frame = true;
    addStates(part, row);
    const count = out.rows.push(row);
    if (element instanceof HTMLSelectElement) listOptions(element, depth + 1, out.full, out.rows);
    // Only a name made of all the content speaks for the elements inside as well.
    const inside = saysText && NAMED_BY_CONTENT.has(role);
    emit(saysText ? part.parts.filter((inner) => "element" in inner) : part.parts, depth + 1, out, inside);
    if (out.rows.length === count && !name && !usable && !row.frame && !row.value) out.rows.pop();
  }
}

/**
 * @param {number[] | null} scope
 * @param {boolean} full
 */
export function outline(scope, full) {
  /** @type {Part[]} */
  const parts = [];
  for (const root of scope?.map(elementAt) ?? [document.documentElement]) if (root) gather(root, parts, false, false);
  /** @type {Row[]} */
  const rows = [];
  emit(parts, 0, { full, rows, runs: new Map() }, false);
  return rows;
}
