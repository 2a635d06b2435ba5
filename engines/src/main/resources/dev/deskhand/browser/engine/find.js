// Finds the elements that a target names.
import { listenedTo } from "./gather.js";
import { outline } from "./outline.js";
import { CONTROL_ROLES, contentName, describe, givenName, labelOf, NAMED_BY_CONTENT, roleOf } from "./roles.js";
import { childrenOf, elementAt, isVisible, numberOf, outermost, parentOf, queryAll, tidy, UNDRAWN } from "./tree.js";

const DESCRIBED = 5;

/** What adds to a match's rank. Each outweighs all that follow it. */
const RANK = { visible: 8, exact: 4, controlText: 2, controlName: 1 };

/** The rank of a match that begins or ends inside a word or a number, and so names something else. */
const INSIDE_WORD = -1;

/** Two characters of one word or number, in the scripts that set their words apart. */
const UNBROKEN = /^(\d\d|[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}]{2})$/u;

/** @param {string} text */
const fold = (text) => tidy(text.replace(/[\u00ad\u200b]/g, "")).toLowerCase();

/**
 * A slot has no box of its own, and its text is pressed through what is around it.
 * @param {Element} element
 * @returns {Element}
 */
function boxOf(element) {
  const around = element.localName === "slot" && parentOf(element);
  return around ? boxOf(around) : element;
}

/**
 * The innermost elements whose text holds the wanted one, each with that text.
 * @param {string} wanted
 */
function holdersOf(wanted) {
  /** @type {[Element, string][]} */
  const found = [];
  /**
   * @param {Element} element
   * @returns {string}
   */
  const read = (element) => {
    if (UNDRAWN.has(element.localName)) return "";
    const before = found.length;
    const pressed = element instanceof HTMLInputElement && /^(button|submit|reset)$/.test(element.type);
    let text = pressed ? element.value : element.localName === "br" ? " " : "";
    for (const child of childrenOf(element)) {
      text += child instanceof Element ? read(child) : child instanceof Text ? child.data : "";
    }
    if (found.length === before && fold(text).includes(wanted)) found.push([boxOf(element), text]);
    return text;
  };
  if (document.documentElement) read(document.documentElement);
  return found;
}

/**
 * Each candidate with the text that must hold the wanted one.
 * @param {string} kind
 * @param {string} value
 * @returns {[Element, string][]}
 */
function candidates(kind, value) {
  switch (kind) {
    case "css":
      return queryAll(value).map((element) => [element, ""]);
    case "text":
      return holdersOf(fold(value));
    case "role":
      return queryAll("*")
        .filter((element) => roleOf(element) === value)
        .map((one) => [one, givenName(one) || (NAMED_BY_CONTENT.has(value) || isVisible(one) ? contentName(one) : "")]);
    case "label":
      return queryAll("input,select,textarea,button,meter,output,progress,[aria-label],[aria-labelledby]").map(
        (element) => [element, labelOf(element)],
      );
    case "testid":
      return queryAll(`[data-testid="${CSS.escape(value)}"]`).map((element) => [element, ""]);
    default:
      return queryAll(`[${kind}]`).map((element) => [element, element.getAttribute(kind) ?? ""]);
  }
}

export function frames() {
  return queryAll("iframe,frame").filter(isVisible).map(numberOf);
}

/** @param {Element} element */
function isInControl(element) {
  if (getComputedStyle(element).cursor === "pointer" || listenedTo.has(element)) return true;
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) {
    if (CONTROL_ROLES.has(roleOf(at)) || (at instanceof HTMLLabelElement && at.control)) return true;
  }
  return false;
}

/**
 * The visible control whose name the text is, or else the text's own element.
 * @param {Element} element
 * @param {string} wanted
 */
function controlNamedBy(element, wanted) {
  const label = element.closest("label,[id]");
  const own = element.closest("a[href],button,[role]");
  if (!label || (own && CONTROL_ROLES.has(roleOf(own)))) return element;
  const pointing = label.id ? queryAll(`[aria-labelledby~="${CSS.escape(label.id)}"]`) : [];
  const named = [...pointing, element.closest("label")?.control].filter((control) => !!control);
  // A box that is drawn by its label is pressed through that.
  const fits = (/** @type {Element} */ control) =>
    CONTROL_ROLES.has(roleOf(control)) && !/checkbox|radio|switch/.test(roleOf(control));
  return (
    named.find((control) => fits(control) && isVisible(control) && fold(labelOf(control)).includes(wanted)) ?? element
  );
}

/**
 * The elements that a snapshot prints with the wanted name, hint or placeholder.
 * @param {string | null} role
 * @param {string} wanted ends with an ellipsis if the snapshot cut it
 */
function printedAs(role, wanted) {
  const start = wanted.endsWith("…") ? wanted.slice(0, -1).trimEnd() : "";
  /** @param {unknown} printed */
  const fits = (printed) =>
    typeof printed === "string" && (fold(printed) === wanted || (start !== "" && fold(printed).startsWith(start)));
  /** @param {Record<string, unknown>} row */
  const cellsIn = (row) => /** @type {Record<string, unknown>[]} */ (row.cells ?? []);
  return outline(null, "brief")
    .rows.flatMap((row) => [row, ...cellsIn(row)])
    .filter((row) => role === null || row.role === role)
    .filter(
      (row) =>
        !wanted ||
        [
          row.name,
          row.hint,
          row.placeholder,
          role &&
            cellsIn(row)
              .map((cell) => cell.name)
              .join(" "),
        ].some(fits),
    )
    .map((row) => ({ element: boxOf(elementAt(Number(row.id))), usable: !!row.ref }));
}

/**
 * @param {string} text
 * @param {string} wanted
 * @param {boolean} stems whether the last word may go on, as "load" does in "loaded"
 */
function hasWholeWords(text, wanted, stems) {
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) {
    const edges = [at, at + wanted.length].map((edge) => text.slice(Math.max(0, edge - 1), edge + 1));
    if (stems && !/\d$/.test(wanted)) edges.pop();
    if (!edges.some((pair) => UNBROKEN.test(pair))) return true;
  }
  return false;
}

/**
 * An element's text with a space wherever another element begins or ends, since a style may set those apart.
 * @param {Element} element
 * @returns {string}
 */
function spacedText(element) {
  const pieces = [...childrenOf(element)].map((child) =>
    child instanceof Element ? ` ${spacedText(child)} ` : child instanceof Text ? child.data : "",
  );
  return pieces.join("");
}

/**
 * Gives each match with its rank.
 * @param {string} kind
 * @param {string} value
 * @param {string} text
 * @param {boolean} outerOnly
 * @param {boolean} named whether any name that a snapshot prints may match
 */
export function find(kind, value, text, outerOnly, named) {
  if (kind === "css" && !isSelector(value)) return { invalid: true };
  const wanted = fold(text);
  const whole = kind.startsWith("=");
  const sort = kind.slice(whole ? 1 : 0);
  const fits = (/** @type {string} */ has) => (whole ? has === wanted : has.includes(wanted));
  let found = candidates(sort, value).filter(([, has]) => fits(fold(has)));
  if (outerOnly) found = outermost(found.map(([element]) => element)).map((element) => [element, ""]);
  const sight = (/** @type {Element} */ element) => (isVisible(element) ? RANK.visible : 0);
  /** @type {Map<Element, number>} */
  const ranks = new Map(
    found.map(([element, has]) => [element, sight(element) + (fold(has) === wanted ? RANK.exact : 0)]),
  );
  /** @type {Set<Element>} Controls whose names say more than was asked for. */
  const longer = new Set();
  const wordsOf = (/** @type {string} */ some) => some.replace(/[^\p{L}\d]/gu, "");
  for (const [element, has] of wanted && !outerOnly ? found : []) {
    const holdsWords = (/** @type {string} */ some) => hasWholeWords(fold(some), wanted, !named);
    if (
      !holdsWords(has) &&
      !holdsWords(has.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")) &&
      !holdsWords(spacedText(element))
    ) {
      ranks.set(element, INSIDE_WORD);
    } else if (
      wordsOf(fold(has)) !== wordsOf(wanted) &&
      element.closest("a[href],button,[role=button],[role^=menuitem]")
    ) {
      longer.add(element);
    }
  }
  const best = [...ranks.keys()].filter((element) => ranks.get(element) === RANK.visible + RANK.exact);
  const controls = new Map(named && sort === "text" ? best.map((one) => [one, controlNamedBy(one, wanted)]) : []);
  for (const [element, control] of controls) {
    if (control !== element) ranks.delete(element);
    else if (!isInControl(element)) controls.delete(element);
  }
  for (const control of controls.values()) ranks.set(control, RANK.visible + RANK.exact + RANK.controlText);
  if (named && (sort === "text" ? !controls.size : sort === "role" && !best.length)) {
    for (const { element, usable } of printedAs(sort === "role" ? value : null, wanted)) {
      // The same words may be printed as the name of something around them.
      if (best.length && (!usable || best.some((inner) => element.contains(inner)))) continue;
      ranks.set(element, sight(element) + RANK.exact + (usable ? RANK.controlName : 0));
    }
  }
  const matches = [...ranks]
    .sort((a, b) => b[1] - a[1])
    .map(([element, rank], i) => ({
      id: numberOf(element),
      rank,
      what: i < DESCRIBED ? { ...describe(element), longer: longer.has(element) && !(rank & RANK.exact) } : null,
    }));
  return { matches, frames: frames() };
}

/** @param {string} selector */
function isSelector(selector) {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}
