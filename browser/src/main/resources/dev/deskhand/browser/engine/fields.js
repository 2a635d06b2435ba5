// Gets fields ready for input, and reads back what they took.
import { concealed, isDisabled, isPassword, roleOf } from "./roles.js";
import { elementAt, focusedElement, holds, isVisible, numberOf, queryAll, textOf, tidy } from "./tree.js";

const PICKED = /^(date|time|datetime-local|month|week|color|range)$/;
const CHECKABLE = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;
const UNTYPABLE = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;

/**
 * The control that an element stands for: itself, a label's, or the only one inside a wrapper.
 * @param {number} id
 * @param {string} selector
 */
function controlOf(id, selector) {
  const element = elementAt(id);
  if (element.matches(selector) || element.isContentEditable) return element;
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  const inside = (element.shadowRoot ?? element).querySelectorAll(selector);
  return inside.length === 1 ? /** @type {HTMLElement} */ (inside[0]) : element;
}

/** @param {Element} field */
function isField(field) {
  return field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
}

/** @param {Element} field */
function announce(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Which tool fills the control.
 * @param {number} id
 */
export function kindOf(id) {
  const control = controlOf(id, "input,textarea,select,[contenteditable]");
  if (control instanceof HTMLSelectElement) return "select";
  return CHECKABLE.test(roleOf(control)) ? "box" : "text";
}

/** @param {number} id */
export function fieldFor(id) {
  const field = controlOf(id, "input,textarea,[contenteditable]");
  if (field instanceof HTMLInputElement ? UNTYPABLE.test(field.type) : !isField(field) && !field.isContentEditable) {
    return { unfit: true };
  }
  if (!isVisible(field)) return { obstacle: "is not visible" };
  if (isDisabled(field)) return { obstacle: "is disabled" };
  if (isField(field) && field.readOnly) return { obstacle: "is read-only" };
  return {
    id: numberOf(field),
    picked: field instanceof HTMLInputElement && PICKED.test(field.type),
    password: isPassword(field),
    rich: !isField(field),
    content: contentOf(numberOf(field)),
    origin: window.origin,
  };
}

/** @param {number} id */
export function contentOf(id) {
  const field = elementAt(id);
  return isField(field) ? field.value : textOf(field);
}

/** @param {number} id */
export function focus(id) {
  const element = elementAt(id);
  let host = element;
  while (host.isContentEditable && host.parentElement?.isContentEditable) host = host.parentElement;
  if (!holds(host, focusedElement())) host.focus();
  return holds(host, focusedElement()) ? {} : { obstacle: "does not take the keyboard's focus" };
}

/**
 * Focuses the field and selects its text, or puts the caret after it.
 * @param {number} id
 * @param {boolean} clear
 * @param {boolean} secret
 */
export function beginTyping(id, clear, secret) {
  const field = elementAt(id);
  const focused = focus(id);
  if (focused.obstacle) return focused;
  if (secret && !isPassword(field)) {
    concealed.add(field);
    field.style.setProperty("-webkit-text-security", "disc");
  }
  if (!isField(field)) {
    getSelection()?.selectAllChildren(field);
    if (!clear) getSelection()?.collapseToEnd();
  } else if (clear) field.select();
  else if (field.selectionStart === null) return { needsEndKey: true };
  else field.setSelectionRange(field.value.length, field.value.length);
  return {};
}

/**
 * Sets a field that has a picker in place of a caret. The prototype's setter goes past a framework's own.
 * @param {number} id
 * @param {string} value
 */
export function pick(id, value) {
  const field = /** @type {HTMLInputElement} */ (elementAt(id));
  const before = field.value;
  Reflect.set(HTMLInputElement.prototype, "value", value, field);
  if (field.value.toLowerCase() !== value.toLowerCase()) {
    Reflect.set(HTMLInputElement.prototype, "value", before, field);
    return { refusedBy: field.type };
  }
  announce(field);
  return {};
}

/**
 * @param {number} id
 * @param {string[]} values
 * @param {boolean} apply false only checks that it could be done
 */
export function choose(id, values, apply) {
  const select = controlOf(id, "select");
  if (!(select instanceof HTMLSelectElement)) return { unfit: true };
  if (isDisabled(select)) return { obstacle: "is disabled" };
  if (values.length > 1 && !select.multiple) return { single: true };
  const options = [...select.options];
  const chosen = values.map(
    (value) =>
      options.find((option) => option.value === value) ??
      options.find((option) => tidy(option.label).toLowerCase() === tidy(value).toLowerCase()),
  );
  const missing = chosen.indexOf(undefined);
  if (missing >= 0) return { missing, labels: options.slice(0, 20).map((option) => option.label) };
  if (chosen.some((option) => option?.matches(":disabled"))) return { obstacle: "has that option disabled" };
  if (!apply) return {};
  for (const option of options) option.selected = chosen.includes(option);
  announce(select);
  const selected = [...select.selectedOptions];
  const kept = chosen.every((option) => option?.selected);
  return { kept, values: selected.map((option) => option.value) };
}

/** @param {number} id */
export function fileInputFor(id) {
  const input = controlOf(id, "input[type=file]");
  if (!(input instanceof HTMLInputElement) || input.type !== "file") return {};
  return isDisabled(input) ? { obstacle: "is disabled" } : { id: numberOf(input), multiple: input.multiple };
}

export function passwords() {
  return queryAll("input").flatMap((field) => (isField(field) && isPassword(field) ? [field.value] : []));
}
