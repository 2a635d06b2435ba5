// Gets fields ready for input, and reads back what they took.
import { CHOOSERS, chooserFor, standInFor } from "./choices.js";
import { editedText, isTerminalInput, keyTakerFor, passesKeysOn } from "./editors.js";
import { concealed, contentName, givenName, isDisabled, isEditingHost, isPassword, roleOf } from "./roles.js";
import { codeBoxesFor, dateSectionsFor } from "./segments.js";
import { sliderFor } from "./sliders.js";
import { elementAt, focusedElement, holds, isFrame, isVisible, numberOf, queryAll, tidy } from "./tree.js";
import { findWords } from "./words.js";

const PICKED = /^(date|time|datetime-local|month|week|color|range)$/;
const CHECKABLE = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;
const TEXT_CONTROLS = "input:not([type=hidden]),textarea,[contenteditable]";
const UNTYPABLE = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;

/**
 * The control that an element stands for: itself, a label's, or the only one inside a wrapper.
 * @param {number} id
 * @param {string} selector
 */
function controlOf(id, selector) {
  const named = elementAt(id);
  // A label may point to the wrapper of a field, which for the browser is no control.
  const wrapper = named instanceof HTMLLabelElement && !named.control ? document.getElementById(named.htmlFor) : null;
  const element = wrapper ?? named;
  if (element.matches(selector) || element.isContentEditable) return element;
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  const inside = (element.shadowRoot ?? element).querySelectorAll(selector);
  if (inside.length === 1) return /** @type {HTMLElement} */ (inside[0]);
  const labelled = inside.length || element.matches("a,button") ? null : element.closest("label")?.control;
  return labelled ?? element;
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
 * The radio buttons of the group that the element is, or is the caption of.
 * @param {Element} element
 */
function radiosIn(element) {
  const labelled = element.id ? document.querySelector(`[aria-labelledby~="${CSS.escape(element.id)}"]`) : null;
  const group = labelled ?? element.closest("legend")?.parentElement ?? element;
  const radios = [...group.querySelectorAll("[role=radio]")];
  return radios.length ? radios : [...group.querySelectorAll("input[type=radio]")];
}

/**
 * @param {number} id
 * @param {string} value
 */
function radioFor(id, value) {
  const radios = radiosIn(elementAt(id));
  const labels = radios.map((radio) => givenName(radio) || contentName(radio));
  const radio =
    radios[labels.findIndex((label) => label.toLowerCase() === tidy(value).toLowerCase())] ??
    radios.find((one) => one.getAttribute("value") === value);
  return radio ? { id: numberOf(radio) } : { labels: labels.slice(0, 20) };
}

/**
 * Search boxes and date fields call themselves combo boxes too, and what they suggest is only a help.
 * @param {Element} control
 */
function isMeantForText(control) {
  const searches =
    "textarea,[role=search] *,search *,[name=q],[name=query],[aria-haspopup=dialog],[aria-haspopup=grid]";
  return (
    isField(control) &&
    (isPassword(control) || (control.matches(searches) && (!control.readOnly || control.ariaHasPopup === "dialog")))
  );
}

/**
 * Which tool fills the control.
 * @param {number} id
 */
export function kindOf(id) {
  const element = elementAt(id);
  if (keyTakerFor(element) || passesKeysOn(element) || element.isContentEditable) return "text";
  const control = controlOf(id, "input:not([type=hidden]),textarea,select,[contenteditable]");
  if (control instanceof HTMLSelectElement) return "select";
  if (CHECKABLE.test(roleOf(control))) return "box";
  if (radiosIn(element).length > 1) return "radios";
  if (isMeantForText(control)) return "text";
  if (chooserFor(control)) return "combo";
  return control.matches("input[autocomplete=off]:is(:not([type]),[type=text],[type=search])") ? "suggesting" : "text";
}

/**
 * @param {number} id
 * @param {{length: number, codeLength: number, words: string, anyFocusable: boolean, isDay: boolean, likeDate: boolean}} how
 */
export function fieldFor(id, how) {
  const named = elementAt(id);
  const control = controlOf(id, TEXT_CONTROLS);
  const field = keyTakerFor(named) ?? keyTakerFor(control) ?? control;
  if (isFrame(field)) return { frame: numberOf(field) };
  const slider = sliderFor(isField(field) && isVisible(field) ? field : named);
  if (slider) {
    if (!isVisible(slider)) return { obstacle: "is not visible" };
    return isDisabled(slider) ? { obstacle: "is disabled" } : { id: numberOf(slider), kind: "slider" };
  }
  const sections = dateSectionsFor(field, how.length);
  const boxes = sections ? null : codeBoxesFor(field, how.codeLength);
  const passing = passesKeysOn(field);
  const typable =
    field instanceof HTMLInputElement ? !UNTYPABLE.test(field.type) : isField(field) || field.isContentEditable;
  const other = !typable && !passing && !sections && !boxes;
  if (other && !((how.anyFocusable || roleOf(field) === "textbox") && field.tabIndex >= 0)) {
    return { unfit: true, cell: !!field.closest("[role=gridcell]") && !field.closest("a,button,input,select") };
  }
  if (!(passing || sections ? field.checkVisibility() : isVisible(field))) return { obstacle: "is not visible" };
  if (isDisabled(field)) return { obstacle: "is disabled" };
  const common = { id: numberOf(field), password: isPassword(field) };
  if (sections) return { ...common, kind: "sections", segments: sections };
  if (boxes) {
    return { ...common, kind: "boxes", segments: boxes, password: isPassword(elementAt(boxes[0].id)) };
  }
  if (field instanceof HTMLInputElement && field.readOnly && how.isDay) {
    return { ...common, kind: "calendar", content: field.value };
  } else if ((isField(field) && field.readOnly) || field.ariaReadOnly === "true") {
    return { obstacle: how.likeDate ? "is read-only, and its calendar needs a date like 2024-12-31" : "is read-only" };
  }
  if (passing || other) return { ...common, kind: isTerminalInput(field) || other ? "terminal" : "code" };
  const described = { ...common, content: contentOf(numberOf(field)) };
  if (!isField(field)) {
    const { ranges, all } = findWords(field, how.words);
    const words = ranges.length > 0 && !all;
    return {
      ...described,
      kind: "rich",
      whole: isEditingHost(field),
      words,
      indented: /monospace/.test(getComputedStyle(field).fontFamily),
    };
  }
  const picked = field instanceof HTMLInputElement && PICKED.test(field.type);
  const kind = picked ? "picked" : field instanceof HTMLTextAreaElement ? "area" : "line";
  return { ...described, kind, hint: field.placeholder, chooser: field.matches(CHOOSERS) && !isMeantForText(field) };
}

/** @param {number} id */
export function contentOf(id) {
  const field = elementAt(id);
  return isField(field) ? field.value : editedText(field);
}

/** @param {number} id */
export function focus(id) {
  const element = elementAt(id);
  let host = element;
  while (host.isContentEditable && host.parentElement?.isContentEditable) host = host.parentElement;
  // A frame remembers its focused element while the keys go to another frame.
  if (!document.hasFocus()) window.focus();
  if (!holds(host, focusedElement()) || !document.hasFocus() || host === document.body) host.focus();
  return holds(host, focusedElement()) ? {} : { obstacle: "does not take the keyboard's focus" };
}

/**
 * @typedef {object} TypingWatch
 * @property {boolean} heedsKeys
 * @property {boolean} strayed
 * @property {Event | null} chord the last press of the key A
 * @property {Set<Node>} drawn what the page has added or rewritten since
 * @property {AbortController} stop
 */

/** @type {TypingWatch | null} */
let typingWatch = null;

/**
 * The page may move the focus while keys are on their way. Those that would then land elsewhere are swallowed.
 * @param {Element} field
 * @returns {string} the type of the event by which the page's own world says that nothing there looks at keys
 */
function watchTyping(field) {
  endTyping();
  /** @type {TypingWatch} */
  const current = { heedsKeys: true, strayed: false, chord: null, drawn: new Set(), stop: new AbortController() };
  const observer = new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of current.drawn.size < 500 ? changes : []) {
      for (const node of type === "childList" ? addedNodes : [target]) current.drawn.add(node);
    }
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  current.stop.signal.addEventListener("abort", () => observer.disconnect());
  typingWatch = current;
  // If the call never ends the watch, what a person types later must not be judged.
  setTimeout(() => current.stop.abort(), 10_000);
  const listening = { capture: true, signal: current.stop.signal };
  /** @param {Event} event */
  const inspect = (event) => {
    const at = event.composedPath().find((target) => target instanceof Element) ?? null;
    if (!event.isTrusted) return;
    if (at && (holds(field, at) || (holds(at, field) && at instanceof HTMLElement && at.isContentEditable))) {
      if (event instanceof KeyboardEvent && event.type === "keydown" && event.code === "KeyA") current.chord = event;
    } else {
      current.strayed = true;
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  for (const type of ["keydown", "keypress", "beforeinput"]) addEventListener(type, inspect, listening);
  const report = `k${Math.random().toString(36).slice(2)}`;
  addEventListener(report, () => Object.assign(current, { heedsKeys: false }), listening);
  return report;
}

/**
 * Whether the page has drawn the text somewhere since the typing began, as a field does that makes tags of it.
 * @param {string} text
 */
function typedElsewhere(text) {
  const drawn = [...(typingWatch?.drawn ?? [])].map((node) => (node.isConnected ? node.textContent : "")).join(" ");
  const words = text.split(/[\s,;]+/).filter(Boolean);
  return words.join("").length > 2 && words.every((word) => drawn.includes(word));
}

function typingSeen() {
  const { heedsKeys, strayed, chord } = typingWatch ?? {};
  return { heedsKeys, strayed, ownSelection: chord?.defaultPrevented ?? false };
}

function endTyping() {
  const seen = typingSeen();
  typingWatch?.stop.abort();
  typingWatch = null;
  return seen;
}

/**
 * Focuses the field, and watches the keys until `endTyping`.
 * @param {number} id
 * @param {"all" | "end" | "kept"} selection
 * @param {boolean} secret
 */
export function beginTyping(id, selection, secret) {
  const field = elementAt(id);
  const focused = focus(id);
  if (focused.obstacle) return focused;
  if (secret && !isPassword(field)) {
    concealed.add(field);
    field.style.setProperty("-webkit-text-security", "disc");
  }
  const begun = { report: watchTyping(field) };
  if (selection === "kept") return begun;
  if (!isField(field)) {
    getSelection()?.selectAllChildren(field);
    if (selection === "end") getSelection()?.collapseToEnd();
  } else if (selection === "all") field.select();
  else if (field.selectionStart === null) return { ...begun, needsEndKey: true };
  else field.setSelectionRange(field.value.length, field.value.length);
  return begun;
}

/**
 * Takes the focus from its field, as a click on the element would, so that the page tidies up as it then does.
 * @param {number | null} id
 * @param {boolean} returning gives the focus back afterwards
 */
async function leaveField(id, returning) {
  const next = id === null ? null : elementAt(id);
  const left = focusedElement();
  // A list of suggestions closes when its field loses the focus.
  const keepsFocus =
    next &&
    (!/^(button|link)$/.test(roleOf(next.closest("a,button,[role=button]") ?? next)) ||
      next.closest("li,[role=listbox],[role=menu]"));
  if (keepsFocus || !(left instanceof HTMLElement) || left === document.body) return;
  left.blur();
  await new Promise((resolve) => setTimeout(resolve));
  if (returning && focusedElement() === document.body) left.focus({ preventScroll: true });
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
    const [least, most, step] = [field.min || "0", field.max || "100", field.step || "1"].map(Number);
    const range = `from ${least} to ${most}${step ? ` in steps of ${step}` : ""}`;
    return { refusedBy: field.type, range: field.type === "range" ? range : null };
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
  if (!(select instanceof HTMLSelectElement) || (standInFor(select) && chooserFor(elementAt(id))))
    return { unfit: true };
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

export const fieldRequests = {
  contentOfControl: (/** @type {number} */ id) => contentOf(numberOf(controlOf(id, TEXT_CONTROLS))),
  origin: () => window.origin,
  editableBody: () => (document.body?.isContentEditable ? numberOf(document.body) : null),
  radioFor,
  typedElsewhere,
  focusedNumber: () => numberOf(focusedElement() ?? document.body),
  endTyping,
  leaveField,
  typingSeen,
  selectedValues: (/** @type {number} */ id) =>
    [.../** @type {HTMLSelectElement} */ (controlOf(id, "select")).selectedOptions].map((option) => option.value),
};
