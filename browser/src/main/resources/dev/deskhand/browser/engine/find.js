// Finds the elements that a target names.
import { contentName, describe, givenName, labelOf, NAMED_BY_CONTENT, roleOf } from "./roles.js";
import { childrenOf, isVisible, numberOf, outermost, queryAll, tidy, UNDRAWN } from "./tree.js";

const DESCRIBED = 5;

/** @param {string} text */
const fold = (text) => tidy(text).toLowerCase();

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
    if (found.length === before && fold(text).includes(wanted)) found.push([element, text]);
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

/**
 * Ranks each match: 2 for being visible, 1 for having exactly the wanted text.
 * @param {string} kind
 * @param {string} value
 * @param {string} text
 * @param {boolean} outerOnly
 */
export function find(kind, value, text, outerOnly) {
  if (kind === "css" && !isSelector(value)) return { invalid: true };
  const wanted = fold(text);
  const whole = kind.startsWith("=");
  const fits = (/** @type {string} */ has) => (whole ? has === wanted : has.includes(wanted));
  let found = candidates(kind.slice(whole ? 1 : 0), value).filter(([, has]) => fits(fold(has)));
  if (outerOnly) found = outermost(found.map(([element]) => element)).map((element) => [element, ""]);
  const matches = found
    .map(([element, has]) => ({ element, rank: (isVisible(element) ? 2 : 0) + (fold(has) === wanted ? 1 : 0) }))
    .sort((a, b) => b.rank - a.rank)
    .map(({ element, rank }, i) => ({ id: numberOf(element), rank, what: i < DESCRIBED ? describe(element) : null }));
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
