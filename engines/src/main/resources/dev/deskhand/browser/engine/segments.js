// Fields that are split: a code in several boxes, or a date in sections.
import { givenName, labelsOf, roleOf } from "./roles.js";
import { elementAt, isVisible, numberOf, parentOf, textOf, tidy } from "./tree.js";

const CODE_BOXES = "input:is(:not([type]),[type=text],[type=tel],[type=number],[type=password]):enabled";
/** @type {[string, RegExp][]} */
const DATE_UNITS = [
  ["meridiem", /meridiem|period|am.?pm/i],
  ["year", /year|yy/i],
  ["month", /month/i],
  ["weekday", /week/i],
  ["day", /day/i],
  ["hour", /hour/i],
  ["minute", /minute/i],
  ["second", /second/i],
];

/**
 * The members of the nearest group of at least two that the element is in, or is around.
 * @param {Element} element
 * @param {string} selector
 */
function groupAt(element, selector) {
  const isMember = element.matches(selector);
  let around = /** @type {Element | null} */ (element);
  for (let level = 0; around && level <= (isMember ? 3 : 0); level++, around = parentOf(around)) {
    const members = [...around.querySelectorAll(selector)].filter((one) => one.ariaHidden !== "true" && isVisible(one));
    // Groups of boxes may stand side by side, as in 123-456.
    const wider = [...(parentOf(around)?.querySelectorAll(selector) ?? [])].filter(isVisible);
    const alike = wider.every((one) => one instanceof HTMLInputElement && one.maxLength === 1);
    if (members.length > 1) return isMember && alike && wider.length <= 12 ? wider : members;
  }
  return [];
}

/**
 * How many characters a box of a code takes; 0 if it is an ordinary field.
 * @param {HTMLInputElement} box
 */
function roomIn(box) {
  if (box.maxLength > 0 && box.maxLength <= 5) return box.maxLength;
  const { width, height } = box.getBoundingClientRect();
  return width <= Math.min(height * 1.6, 90) ? 1 : 0;
}

/**
 * The boxes from this one on, if the code is meant for them together.
 * @param {Element} element
 * @param {number} length of the code
 */
export function codeBoxesFor(element, length) {
  const all = /** @type {HTMLInputElement[]} */ (groupAt(element, CODE_BOXES));
  const from = all.slice(Math.max(all.indexOf(/** @type {HTMLInputElement} */ (element)), 0));
  const end = from.findIndex((box) => roomIn(box) === 0);
  const boxes = end < 0 ? from : from.slice(0, end);
  if (boxes.length < 2 || (boxes[0] === element && length <= roomIn(boxes[0]))) return null;
  const room = boxes.reduce((sum, box) => sum + roomIn(box), 0);
  const named = boxes.slice(1).some((box) => labelsOf(box).some((label) => /^\D+$/.test(tidy(textOf(label)))));
  // Narrow fields that state no limit may as well be the cells of a table.
  const stated = boxes.every((box) => box.maxLength > 0);
  const fits = length === room && (stated || (room >= 4 && !element.closest("td,[role=gridcell]")));
  const together = room === boxes.length ? fits || (stated && !named) : fits && !named;
  return together ? boxes.map((box) => ({ id: numberOf(box), room: roomIn(box) })) : null;
}

/** @param {Element} section */
function unitOf(section) {
  const hints = `${section.getAttribute("data-type") ?? ""} ${givenName(section)}`;
  const most = Number(section.ariaValueMax);
  const byRange = most > 999 ? "year" : most >= 28 && most <= 31 ? "day" : most === 12 ? "month" : "";
  return DATE_UNITS.find(([, pattern]) => pattern.test(hints))?.[0] ?? byRange;
}

/**
 * The sections of the date or time that the element is, or is the first of.
 * @param {Element} element
 * @param {number} length of the text
 */
export function dateSectionsFor(element, length) {
  // Such a field keeps a hidden input for forms, and its label points there.
  const start = element.ariaHidden === "true" ? (parentOf(element) ?? element) : element;
  const sections = groupAt(start, "[role=spinbutton]").filter((one) => unitOf(one) !== "weekday");
  const alone = roleOf(start) === "spinbutton" && length <= 4;
  return sections.length && sections.every(unitOf) && !alone
    ? sections.map((one) => ({ id: numberOf(one), unit: unitOf(one) }))
    : null;
}

/** @param {number[]} ids */
function segmentValues(ids) {
  return ids.map(elementAt).map((one) => {
    if (one instanceof HTMLInputElement) return one.value;
    const shown = tidy(textOf(one)).replace(/[\u200b-\u200f\u2066-\u2069]/g, "");
    const empty = /empty/i.test(one.ariaValueText ?? "") || one.hasAttribute("data-placeholder");
    return empty ? "" : unitOf(one) === "month" ? (one.ariaValueNow ?? shown) : shown;
  });
}

export const segmentRequests = { segmentValues };
