// Combo boxes and lists that a page draws itself: their options, and what they show as chosen.
import { editedText } from "./editors.js";
import { givenName, isDisabled, roleOf } from "./roles.js";
import {
  childrenOf,
  elementAt,
  focusedElement,
  holds,
  isVisible,
  numberOf,
  parentOf,
  queryAll,
  textOf,
  tidy,
} from "./tree.js";

export const CHOOSERS =
  ":is([role=combobox],[role=listbox],[aria-haspopup=listbox],[aria-autocomplete=list],[aria-autocomplete=both]," +
  ".ui-autocomplete-input):not(select)";
const DECLARED_OPTIONS = "[role=option],[role=menuitem],[role=menuitemradio],[role=menuitemcheckbox],[role=treeitem]";
const LIKELY_OPTIONS = "li,[class*=option],[class*=item],[class*=suggestion]";
const WORDY = /[\p{L}\p{N}]/u;
const NO_OPTIONS = /^no (results|options|matches|choices|data)\b/i;
const STILL_LOADING = /^(loading|searching|please wait)\b/i;

/** @type {WeakSet<Element>} What looked like an option before the list was opened. */
let thereBefore = new WeakSet();

/** @param {string} text */
const plainLabel = (text) => tidy(text).toLowerCase();

/**
 * @param {Element | null} element
 * @returns {element is HTMLInputElement}
 */
function takesText(element) {
  const field = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  return field && !element.readOnly && element.ariaReadOnly !== "true" && element.inputMode !== "none";
}

/**
 * The box that a person sees as the control, with its chosen items.
 * @param {Element} control
 */
function widgetOf(control) {
  let widget = control;
  for (let level = 0, above = parentOf(widget); above && level < 4; level++, above = parentOf(widget)) {
    const own = widget.getBoundingClientRect();
    const others = [...above.querySelectorAll("input,textarea,select,[role=combobox],label")].some(
      (one) => !holds(one, control) && !holds(widget, one) && one.ariaHidden !== "true" && isVisible(one),
    );
    const drawn = own.width >= 40 && Number.parseFloat(getComputedStyle(widget).borderBottomWidth) > 0;
    if (others || drawn || above.matches("body,form") || above.getBoundingClientRect().height > own.height + 120) break;
    widget = above;
  }
  return widget;
}

/**
 * Each text in the element, without those of labels and lists of options.
 * @param {Element} element
 * @returns {string[]}
 */
function piecesIn(element) {
  return [...childrenOf(element)].flatMap((child) => {
    if (child instanceof Text) return WORDY.test(child.data) && element.localName !== "label" ? [tidy(child.data)] : [];
    const apart = "label,legend,select,style,script,[aria-live],[role=listbox]:has(>:not([aria-selected=true]))";
    return child instanceof Element && !child.matches(apart) && isVisible(child) ? piecesIn(child) : [];
  });
}

/**
 * The texts that label the control from beside it.
 * @param {Element} control
 */
function labelParts(control) {
  const root = /** @type {Document | ShadowRoot} */ (control.getRootNode());
  const labels = (control.getAttribute("aria-labelledby") ?? "").split(" ").map((id) => root.getElementById(id));
  return labels.flatMap((label) =>
    label && !holds(control, label) && holds(widgetOf(control), label) ? [tidy(textOf(label))] : [],
  );
}

/**
 * What the control shows as chosen: the text in its field, and the texts beside that.
 * @param {number} id
 */
function choiceShown(id) {
  const control = elementAt(id);
  const pieces =
    roleOf(control) === "listbox"
      ? [...control.querySelectorAll("[aria-selected=true],[aria-checked=true]")].map((one) => tidy(textOf(one)))
      : piecesIn(widgetOf(control)).filter((piece) => !labelParts(control).includes(piece));
  const field = control.matches("input,textarea") ? control : control.querySelector("input:not([type=hidden])");
  return { text: /** @type {HTMLInputElement | null} */ (field)?.value ?? "", pieces };
}

/** @param {Element} control */
function popupsOf(control) {
  const root = /** @type {Document | ShadowRoot} */ (control.getRootNode());
  const ids = [control, parentOf(control)?.closest("[role=combobox]"), control.querySelector("input")].flatMap((one) =>
    `${one?.getAttribute("aria-controls") ?? ""} ${one?.getAttribute("aria-owns") ?? ""}`.split(" "),
  );
  const named = ids.map((id) => (id ? root.getElementById(id) : null)).filter((popup) => popup !== null);
  return roleOf(control) === "listbox" ? [control] : named;
}

/**
 * @param {Element} element
 * @param {Element} control
 */
function floatsApart(element, control) {
  for (let at = parentOf(element); at && !holds(at, control); at = parentOf(at)) {
    if (/absolute|fixed/.test(getComputedStyle(at).position)) return true;
  }
  return false;
}

/**
 * Whether the element is in a list that floats right below or above the widget.
 * @param {Element} element
 * @param {Element} widget
 */
function hangsFrom(element, widget) {
  const own = widget.getBoundingClientRect();
  for (let at = parentOf(element); at && !holds(at, widget); at = parentOf(at)) {
    if (!/absolute|fixed/.test(getComputedStyle(at).position)) continue;
    const list = at.getBoundingClientRect();
    const gap = Math.min(Math.abs(list.top - own.bottom), Math.abs(own.top - list.bottom));
    if (gap <= 12 && Math.abs(list.left - own.left) <= 24) return true;
  }
  return false;
}

/**
 * The options on show: those that the control points to, or else those that have appeared since it was opened.
 * @param {Element} control
 */
function optionsOf(control) {
  const popups = popupsOf(control);
  const declared = queryAll(DECLARED_OPTIONS).filter(isVisible);
  const own = declared.filter((one) => popups.some((popup) => holds(popup, one)));
  if (own.length) return own;
  const fresh = declared.filter((one) => !thereBefore.has(one));
  if (fresh.length) return fresh;
  const likely = queryAll(LIKELY_OPTIONS).filter(
    (one) =>
      (popups.some((popup) => holds(popup, one)) || (!thereBefore.has(one) && floatsApart(one, control))) &&
      isVisible(one) &&
      WORDY.test(textOf(one)),
  );
  return likely.filter((one) => !likely.some((inner) => inner !== one && one.contains(inner)));
}

/**
 * 2 if the option is the wanted one, 1 if it is that with a flag before it or a detail after it, else 0.
 * @param {Element} option
 * @param {string} wanted
 */
function closeness(option, wanted) {
  const label = plainLabel(textOf(option));
  const names = [label, givenName(option), option.getAttribute("data-value") ?? option.getAttribute("value") ?? ""];
  if (names.some((name) => plainLabel(name) === wanted)) return 2;
  const bare = label.replace(/^[^\p{L}\p{N}]+/u, "");
  const lines = editedText(option).split("\n").map(plainLabel);
  const detailed = bare.startsWith(wanted) && /^($|,| [([<+·•|–—-])/.test(bare.slice(wanted.length));
  return detailed || lines.find((line) => WORDY.test(line)) === wanted ? 1 : 0;
}

/** @param {Element | undefined} option */
function listAround(option) {
  for (let at = option && parentOf(option); at && at !== document.body; at = parentOf(at)) {
    if (at.scrollHeight > at.clientHeight + 4 && getComputedStyle(at).overflowY !== "visible") return at;
    if (getComputedStyle(at).position === "fixed") break;
  }
  return null;
}

/**
 * @param {number} id
 * @param {string} value
 */
function offered(id, value) {
  const control = elementAt(id);
  const options = optionsOf(control);
  const ranks = options.map((option) => closeness(option, plainLabel(value)));
  const best = Math.max(1, ...ranks);
  const fitting = options.filter((_, index) => ranks[index] === best);
  const labelOfOption = (/** @type {Element} */ option) => tidy(textOf(option)) || givenName(option);
  const labels = options.map(labelOfOption);
  const busy =
    [control, ...popupsOf(control)].some((one) => one.ariaBusy === "true" || STILL_LOADING.test(tidy(textOf(one)))) ||
    [...widgetOf(control).querySelectorAll("[role=progressbar],[class*=loading i],[class*=spinner i]")].some(isVisible);
  const focused = focusedElement();
  const searchesHere = takesText(focused) && (holds(widgetOf(control), focused) || !thereBefore.has(focused));
  return {
    labels: labels.filter((label) => !NO_OPTIONS.test(label)).slice(0, 20),
    open: options.length > 0 || control.ariaExpanded === "true",
    loading: busy || labels.some((label) => STILL_LOADING.test(label)),
    search: searchesHere ? numberOf(focused) : null,
    exact: best === 2,
    matches: fitting.slice(0, 5).map((option) => ({
      id: numberOf(option),
      label: labelOfOption(option),
      disabled: isDisabled(option) || option.closest("[class*=option-disabled]") !== null,
      selected: option.closest("[aria-selected=true],[aria-checked=true],[class*=option-selected]") !== null,
    })),
  };
}

/**
 * Moves on in a list that draws only the options in view. Tells whether there was more.
 * @param {number} id
 * @param {boolean} fromTop
 */
async function turnList(id, fromTop) {
  const list = listAround(optionsOf(elementAt(id))[0]);
  if (!list || list.contains(elementAt(id)) !== (roleOf(elementAt(id)) === "listbox")) return false;
  const before = list.scrollTop;
  list.scrollTo({ top: fromTop ? 0 : before + list.clientHeight * 0.9, behavior: "instant" });
  await new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, 250);
  });
  return fromTop || list.scrollTop > before;
}

/**
 * The control that a library draws in place of a select element, which it hides and no longer watches.
 * @param {HTMLSelectElement} select
 */
export function standInFor(select) {
  const shown = isVisible(select) && select.ariaHidden !== "true" && select.getBoundingClientRect().width > 2;
  const after = shown ? null : select.nextElementSibling;
  const drawn = select.closest(CHOOSERS) ?? (after?.matches(CHOOSERS) ? after : after?.querySelector(CHOOSERS));
  return drawn && isVisible(drawn) ? drawn : null;
}

/**
 * The combo box or list that the element is, holds or is a part of.
 * @param {Element} element
 */
export function chooserFor(element) {
  const labelled =
    element instanceof HTMLLabelElement
      ? (element.control ?? document.getElementById(element.htmlFor) ?? element)
      : element;
  if (labelled instanceof HTMLSelectElement) return standInFor(labelled);
  if (labelled.matches(CHOOSERS)) return labelled;
  const inside = [...(labelled.shadowRoot ?? labelled).querySelectorAll(CHOOSERS)].filter(isVisible);
  const around = labelled.closest(CHOOSERS);
  if (inside.length === 1 || around) return inside.length === 1 ? inside[0] : around;
  // A placeholder or a label lies beside the control, and so does the hidden field that a form sends.
  if (labelled.matches("input:not([aria-hidden=true]),textarea,button,a")) return null;
  const beside = [...(parentOf(labelled)?.querySelectorAll(CHOOSERS) ?? [])];
  return beside.length === 1 && !parentOf(labelled)?.matches("body,form") ? beside[0] : null;
}

/**
 * @param {number} id
 * @param {string[]} values which a hidden select element turns into labels
 */
function beginChoosing(id, values) {
  const named = elementAt(id);
  const declared = chooserFor(named);
  // Many fields suggest without saying so.
  const field = named.closest("label")?.control ?? named;
  const control = declared ?? (field instanceof HTMLInputElement && /^(text|search)$/.test(field.type) ? field : null);
  if (!control) return { unfit: true };
  if (isDisabled(control)) return { obstacle: "is disabled" };
  const widget = widgetOf(control);
  if (!isVisible(widget)) return { obstacle: "is not visible" };
  const shown = queryAll(`${DECLARED_OPTIONS},${LIKELY_OPTIONS},input`).filter(isVisible);
  // An earlier click may have opened its list.
  const active = holds(widget, focusedElement());
  thereBefore = new WeakSet(shown.filter((one) => !(active && hangsFrom(one, widget))));
  const { width, height } = control.getBoundingClientRect();
  const bare = width < 20 || height < 8 || (control instanceof HTMLInputElement && !takesText(control));
  const select = field instanceof HTMLSelectElement ? field : null;
  return {
    labels: values.map((value) => [...(select?.options ?? [])].find((one) => one.value === value)?.label ?? value),
    id: numberOf(control),
    surface: numberOf(bare ? widget : control),
    editable: takesText(control),
    declared: declared !== null,
    list: roleOf(control) === "listbox",
  };
}

export const choiceRequests = {
  beginChoosing,
  choiceShown,
  isExpanded: (/** @type {number} */ id) => elementAt(id).ariaExpanded === "true",
  offered,
  turnList,
};
