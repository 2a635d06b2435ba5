// Guesses what a control with no name is for, from what its makers called it or its icon.
import { childrenOf, tidy } from "./tree.js";

const HINT_ATTRIBUTES = "data-tooltip data-title data-icon data-command data-action data-testid icon name".split(" ");
const ICON_CLASS = /(^|[-_])icons?([-_]|$)|Icon|^(fa[srlb]?|bi|mdi|pi|ti|ri|ph|la|lucide|\w+icon)-/;

/** Words of class names that tell of a size, a style or a state, and not of a purpose. */
const STYLING_WORD = new RegExp(
  "^(.{0,2}|.*\\d.*|icons?|\\w+icon|btn|button|svg|img|css|mui|mdi|fa[srlb]|lucide|root|solid|regular|light|outlined?|" +
    "filled|small|medium|large|size|font|base|mod|widget|component|wrapper|container|inner|flex|inline|block|" +
    "pointer|cursor|rounded|primary|default|material|symbols|png|jpe?g|gif|webp)$",
);
const HINT_WORDS = 4;
const HINT_ELEMENTS = 12;

/** @param {string} text */
function meaningOf(text) {
  const parts = text.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  const telling = parts
    .split(/[^\p{L}\d]+/u)
    .filter((word) => !STYLING_WORD.test(word) || /^(up|ok|on|in)$/.test(word));
  return [...new Set(telling)].slice(-HINT_WORDS).join(" ");
}

/** @param {string | null} address */
function fileMeaning(address) {
  if (!address || /^(data|blob|javascript):/.test(address)) return "";
  const segments = address.replace(/\?[^#]*/, "").split(/[/#]/);
  return meaningOf(segments.findLast(Boolean) ?? "");
}

/** @param {CSSStyleDeclaration} style */
export function isIconFont(style) {
  return /^[^,]*(icon|symbols|awesome)/i.test(style.fontFamily);
}

/** Such characters have a meaning only in the font that draws them. */
export const PRIVATE_GLYPHS = /^[\p{Co}\s]+$/u;

/** @param {Element} element */
function classesOf(element) {
  // Generated names and variants such as hover:underline say nothing.
  return [...element.classList].filter((name) => !/^(css|sc|jss|svelte)-|[:[]/.test(name));
}

/**
 * What a style sheet writes into the element, if that has the wanted characters.
 * @param {Element} element
 * @param {RegExp} wanted
 */
function generatedText(element, wanted) {
  const texts = ["::before", "::after"].map((part) => /^"(.*)"$/.exec(getComputedStyle(element, part).content)?.[1]);
  return texts.find((text) => text && wanted.test(text));
}

/** @param {Element} element */
function iconClassMeaning(element) {
  const all = classesOf(element).filter((name) => ICON_CLASS.test(name));
  // Beside "fa-book", a class such as "menu-icon" only places it.
  const names = all.some((name) => !/icons?$/i.test(name) && meaningOf(name))
    ? all.filter((name) => !/icons?$/i.test(name))
    : all;
  // An icon's own name may be made of such words as "th-large".
  return (
    meaningOf(names.join(" ")) ||
    (names
      .at(-1)
      ?.split("-")
      .slice(1)
      .join(" ")
      .match(/^.* .*$/)?.[0] ??
      "")
  );
}

/** @typedef {(element: Element) => string | undefined} HintSource */

/** @type {HintSource[]} From the most telling to the least. */
const ICON_SOURCES = [
  (element) => tidy(element.getAttribute("title") ?? element.getAttribute("aria-label") ?? ""),
  (element) => generatedText(element, /\p{L}{2}/u),
  (element) => (isIconFont(getComputedStyle(element)) ? meaningOf(element.textContent ?? "") : ""),
  (element) => HINT_ATTRIBUTES.map((name) => meaningOf(element.getAttribute(name) ?? "")).find(Boolean),
  (element) =>
    element.localName === "use" ? fileMeaning(element.getAttribute("href") ?? element.getAttribute("xlink:href")) : "",
  iconClassMeaning,
  (element) => (element.localName === "img" ? fileMeaning(element.getAttribute("src")) : ""),
];

/** @type {HintSource[]} */
const OWN_SOURCES = [
  (element) => (/\d{2}|[:«]|^_/.test(element.id) ? "" : meaningOf(element.id)),
  (element) => meaningOf(classesOf(element).slice(0, 3).join(" ")),
  (element) => generatedText(element, /\p{S}/u),
  (element) => fileMeaning(/^url\("(.*?)"\)/.exec(getComputedStyle(element).backgroundImage)?.[1] ?? null),
];

/**
 * @param {HintSource[]} sources
 * @param {Element[]} elements
 */
function firstHint(sources, elements) {
  for (const source of sources) {
    for (const element of elements) {
      const hint = source(element);
      if (hint) return hint;
    }
  }
  return "";
}

/**
 * The element and the first ones drawn inside it.
 * @param {Element} element
 */
function withContents(element) {
  const found = [element];
  for (let i = 0; i < found.length && found.length < HINT_ELEMENTS; i++) {
    for (const child of childrenOf(found[i])) if (child instanceof Element) found.push(child);
  }
  return found.slice(0, HINT_ELEMENTS);
}

/**
 * A few words, or none.
 * @param {Element} element
 * @param {boolean} iconOnly whether what is inside is only its icon
 */
export function hintOf(element, iconOnly) {
  return firstHint([...ICON_SOURCES, ...OWN_SOURCES], iconOnly ? withContents(element) : [element]);
}

/**
 * For a control whose only words are a count, such as a bell with a badge.
 * @param {Element} element
 */
export function iconHintOf(element) {
  return firstHint(ICON_SOURCES, withContents(element).slice(1));
}
