// Notices when the browser holds a form back, which it shows only in a bubble that is no part of the page.
import { describe } from "./roles.js";

const BROKEN_RULES = {
  valueMissing: "is required",
  typeMismatch: "is not of the right form",
  patternMismatch: "is not of the right form",
  tooShort: "is too short",
  tooLong: "is too long",
  rangeUnderflow: "is too low",
  rangeOverflow: "is too high",
  stepMismatch: "is between the allowed steps",
};

/** @type {{field: EventTarget | null} | null} An attempt to send a form that has not got through. */
let sending = null;

/** @param {Event} event */
function followSending(event) {
  // To look at the key of the probe for key handlers would make this one of them.
  if (event instanceof KeyboardEvent && !event.isTrusted) return;
  const { type, target } = event;
  const button = type === "click" && target instanceof Element ? target.closest("button,input") : null;
  if (type === "submit") sending = null;
  else if (type === "invalid" && sending) sending.field ??= target;
  else if ((button && Reflect.get(button, "type") === "submit") || Reflect.get(event, "key") === "Enter") {
    sending = { field: null };
  }
}
for (const type of ["click", "keypress", "invalid", "submit"]) addEventListener(type, followSending, true);

/** The field that has kept its form from being sent since this was last asked. The browser's own words may repeat its text. */
export function heldBackBy() {
  const field = sending?.field;
  sending = null;
  if (!(field instanceof Element) || !field.matches(":invalid")) return null;
  const validity = Reflect.get(field, "validity");
  return {
    ...describe(field),
    why: Object.entries(BROKEN_RULES).find(([rule]) => validity[rule])?.[1] ?? "is invalid",
  };
}
