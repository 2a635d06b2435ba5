// The tree as it is drawn, through open shadow roots and slots, and the numbers by which Java names its elements.

/** @type {WeakMap<Element, number>} */
const numbers = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const numbered = new Map();
const forgetter = new FinalizationRegistry((/** @type {number} */ number) => numbered.delete(number));
let lastNumber = 0;

export const GONE = new Error("the element is gone");
export const UNDRAWN = new Set(["script", "style", "template", "noscript", "head"]);

/** @param {Element} element */
export function numberOf(element) {
  let number = numbers.get(element);
  if (number === undefined) {
    number = ++lastNumber;
    numbers.set(element, number);
    numbered.set(number, new WeakRef(element));
    forgetter.register(element, number);
  }
  return number;
}

/** @param {number} number */
export function elementAt(number) {
  const element = numbered.get(number)?.deref();
  if (!element?.isConnected) throw GONE;
  return /** @type {HTMLElement} */ (element);
}

/**
 * @param {Element} element
 * @returns {Iterable<Node>}
 */
export function childrenOf(element) {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  if (element instanceof HTMLSlotElement && element.assignedNodes().length) return element.assignedNodes();
  if (element instanceof HTMLDetailsElement && !element.open) return element.querySelectorAll(":scope > summary");
  return isFrame(element) || element.localName === "textarea" ? [] : element.childNodes;
}

/**
 * @param {Element} element
 * @returns {Element | null}
 */
export function parentOf(element) {
  const parent = element.assignedSlot ?? element.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/**
 * @param {Element} outer
 * @param {Element | null} inner
 */
export function holds(outer, inner) {
  for (let at = inner; at; at = parentOf(at)) if (at === outer) return true;
  return false;
}

/** @param {Element} element */
export function isFrame(element) {
  return element.localName === "iframe" || element.localName === "frame";
}

/**
 * Every match in the document and its open shadow roots.
 * @param {string} selector
 * @param {Document | ShadowRoot} root
 * @returns {Element[]}
 */
export function queryAll(selector, root = document) {
  let found = [...root.querySelectorAll(selector)];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const shadow = /** @type {Element} */ (walker.currentNode).shadowRoot;
    if (shadow) found = found.concat(queryAll(selector, shadow));
  }
  return found;
}

/** @param {Element[]} elements */
export function outermost(elements) {
  const all = new Set(elements);
  return elements.filter((element) => {
    for (let at = parentOf(element); at; at = parentOf(at)) if (all.has(at)) return false;
    return true;
  });
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
export function isVisible(element) {
  const style = getComputedStyle(element);
  if (style.visibility !== "visible") return false;
  if (style.display === "contents") {
    return [...childrenOf(element)].some((child) =>
      child instanceof Element ? isVisible(child) : child instanceof Text && child.data.trim() !== "",
    );
  }
  const box = element.getBoundingClientRect();
  return box.width > 0 && box.height > 0 && (element.checkVisibility?.() ?? true);
}

/** @param {string} text */
export function tidy(text) {
  return text.replace(/\s+/g, " ").trim();
}

/** @param {CSSStyleDeclaration} style */
export function isInline(style) {
  return style.display === "inline" || style.display === "contents";
}

/**
 * The words that a person sees in the element.
 * @param {Element} element
 * @returns {string}
 */
export function textOf(element) {
  let text = "";
  for (const child of childrenOf(element)) {
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element && !UNDRAWN.has(child.localName) && child.localName !== "select") {
      const style = getComputedStyle(child);
      if (style.display === "none" || style.visibility !== "visible" || child.ariaHidden === "true") continue;
      text += isInline(style) && child.localName !== "br" ? textOf(child) : ` ${textOf(child)} `;
    }
  }
  return text;
}

export function focusedElement() {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}
