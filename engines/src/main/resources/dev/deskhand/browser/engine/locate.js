// Suggests targets by which a recording can find an element again.
import { contentName, givenName, isPassword, labelOf, NAMED_BY_CONTENT, roleOf } from "./roles.js";
import { elementAt } from "./tree.js";

const LONGEST_NAME = 200;

/** Ids that a framework numbers afresh on each visit. */
const GENERATED_ID = /\d{2}|^:|«/;

/** @param {Element} element */
function ownSelector(element) {
  return element.id && !GENERATED_ID.test(element.id) ? `#${CSS.escape(element.id)}` : "";
}

/**
 * @param {Element} element
 * @returns {string}
 */
function pathTo(element) {
  const parent = element.parentElement;
  const alike = [...(element.parentNode?.children ?? [])].filter((one) => one.localName === element.localName);
  const step = `${CSS.escape(element.localName)}:nth-of-type(${alike.indexOf(element) + 1})`;
  return (
    ownSelector(element) ||
    (parent && parent !== document.body ? `${pathTo(parent)} > ${step}` : parent ? `body > ${step}` : step)
  );
}

/**
 * The targets go from the most readable to the most fragile. Not each need match this element alone.
 * @param {number} id
 */
export function locate(id) {
  const element = elementAt(id);
  const role = roleOf(element);
  const label = givenName(element);
  const name = label || (NAMED_BY_CONTENT.has(role) ? contentName(element) : "");
  const typed = element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && element.isContentEditable);
  const fits = (/** @type {string} */ text) => text !== "" && text.length <= LONGEST_NAME;
  const quotable = (/** @type {string} */ text) => fits(text) && !text.includes('"');
  const field = element.getAttribute("name") ?? "";
  const targets = [
    role && fits(name) && `role=${role}[name="${name.replace(/["\\]/g, "\\$&")}"s]`,
    quotable(labelOf(element)) && `label="${labelOf(element)}"s`,
    quotable(element.getAttribute("data-testid") ?? "") && `testid="${element.getAttribute("data-testid")}"`,
    !typed && quotable(contentName(element)) && `text="${contentName(element)}"s`,
    fits(field) && `css=${CSS.escape(element.localName)}[name="${CSS.escape(field)}"]`,
    `css=${pathTo(element)}`,
  ];
  return { targets: targets.filter(Boolean), label: label || field, password: isPassword(element) };
}
