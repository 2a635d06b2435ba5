// Reads the calendar that a date field has opened.
import { givenName, isDisabled } from "./roles.js";
import { elementAt, isVisible, numberOf, parentOf, queryAll, textOf, tidy } from "./tree.js";

const DAY_CELLS = "[aria-label],[title],[data-date],[data-day],[data-timestamp],td[data-year] > *";
const OTHER_MONTH = /(prev|next|other|outside|adjacent).?month|\b(old|new)\b/i;

/**
 * The day that a cell stands for, like 2024-12-31; empty if it does not say.
 * @param {Element} cell
 */
function dayOf(cell) {
  const number = Number(tidy(cell.textContent ?? ""));
  if (!(number >= 1 && number <= 31)) return "";
  const { year, month } = /** @type {HTMLElement} */ (parentOf(cell))?.dataset ?? {};
  const hints = ["data-date", "data-day", "data-timestamp", "title", "aria-label"].map((name) =>
    cell.getAttribute(name),
  );
  const dates = hints.map((hint) => {
    if (/^\d{12,}$/.test(hint ?? "")) return new Date(Number(hint) + 6 * 3600_000);
    const iso = /\d{4}-\d\d-\d\d/.exec(hint ?? "")?.[0];
    const worded = /[a-z]{3,}\.? \d\d?,? \d{4}|\d\d? [a-z]{3,}\.?,? \d{4}/i.exec(
      (hint ?? "").replace(/(\d)(st|nd|rd|th)/, "$1"),
    );
    return new Date(iso ? `${iso}T12:00` : (worded?.[0] ?? Number.NaN));
  });
  const date = [...dates, new Date(Number(year), Number(month), number)].find((one) => one.getDate() === number);
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return date ? `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(number)}` : "";
}

/**
 * The button nearest to the days that turns the calendar.
 * @param {Element} cell
 * @param {boolean} forward
 * @param {boolean} far whether a button that turns by years is of use
 */
function turnButton(cell, forward, far) {
  const about = (/** @type {Element} */ one) => `${givenName(one)} ${one.getAttribute("class")}`;
  for (let around = parentOf(cell); around && around !== document.body; around = parentOf(around)) {
    const buttons = [...around.querySelectorAll("button,a,span,th,div,[role=button]")].filter(
      (one) => (forward ? /next/i : /prev/i).test(about(one)) && !/\d/.test(textOf(one)) && isVisible(one),
    );
    const byYears = buttons.filter((one) => /year|super/i.test(about(one)));
    const byMonths = buttons.filter((one) => !byYears.some((years) => years.contains(one)));
    if (buttons.length) return (far && byYears[0]) || byMonths[0];
  }
  return undefined;
}

/**
 * What the calendar shows, and what to click next: the wanted day, or a button that turns towards it.
 * @param {number} id the field
 * @param {string} wanted like 2024-12-31
 */
function calendarPage(id, wanted) {
  const field = elementAt(id).getBoundingClientRect();
  const distance = (/** @type {Element} */ one) => Math.abs(one.getBoundingClientRect().y - field.y);
  const cells = queryAll(DAY_CELLS).filter((cell) => dayOf(cell) && isVisible(cell) && distance(cell) < 700);
  if (cells.length < 28) return {};
  const days = cells.map(dayOf).sort();
  const shows = `${days[0]} ${days.at(-1)}`;
  const fitting = cells.filter((cell) => dayOf(cell) === wanted);
  const day = fitting.find((cell) => !OTHER_MONTH.test(cell.getAttribute("class") ?? "")) ?? fitting[0];
  if (day) {
    const disabled = isDisabled(day) || /disabled/i.test(day.getAttribute("class") ?? "");
    return { shows, next: numberOf(day), isDay: true, disabled };
  }
  const middle = days[days.length >> 1];
  if (wanted > days[0] && wanted < (days.at(-1) ?? "")) return { shows, disabled: true };
  const far = Math.abs(Date.parse(wanted) - Date.parse(middle)) > 300 * 86_400_000;
  const button = turnButton(cells[0], wanted > middle, far);
  return button && !isDisabled(button) ? { shows, next: numberOf(button) } : { shows };
}

export const calendarRequests = { calendarPage };
