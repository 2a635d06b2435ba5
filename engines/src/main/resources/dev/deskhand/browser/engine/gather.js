// Boils a document down to the elements that have a role or a use, and the runs of text between them.
import { isIconFont } from "./hints.js";
import { childrenAsDrawn, sightOf } from "./layout.js";
import { CONTROL_ROLES, givenName, isEditingHost, NAMED_BY_CONTENT, roleOf } from "./roles.js";
import { isInline, isVisible, textOf, tidy, UNDRAWN } from "./tree.js";

/**
 * @typedef {{element: Element, role: string, usable: boolean, hinted: boolean, parts: Part[], veil?: Veil}} Branch
 * @typedef {{owner: Element, text: string, closed: boolean, pre: boolean, unspoken?: boolean, veil?: Veil}} Run
 * @typedef {"" | "faded" | "folded"} Veil why something that has its place on the page cannot be seen now
 * @typedef {Branch | Run} Part
 * @typedef {"brief" | "full" | "compared"} Mode the last keeps what is behind a dialog, which has not gone
 */

/** @type {WeakSet<EventTarget>} Elements that the page's scripts listen to for clicks. */
export const listenedTo = new WeakSet();

export const BLANK = /^[\s\u200b]*$/;

/** @param {CSSStyleDeclaration} style */
const keepsSpaces = (style) => /^(pre$|pre-wrap|break-spaces)/.test(style.whiteSpace);

/**
 * @param {string} blank
 * @param {CSSStyleDeclaration} style
 */
const isIndentation = (blank, style) => /^\u00a0+$/.test(blank) || (/^[ \t]+$/.test(blank) && keepsSpaces(style));

/** @param {Part[]} parts */
function endRun(parts) {
  const last = parts.at(-1);
  if (!last || !("text" in last) || last.closed) return;
  last.closed = true;
  if (BLANK.test(last.text)) parts.pop();
}

/**
 * @param {Part[]} parts
 * @returns {boolean}
 */
export function hasUsable(parts) {
  return parts.some((part) => "element" in part && (part.usable || hasUsable(part.parts)));
}

/**
 * @param {Part[]} parts
 * @returns {string}
 */
export function wordsIn(parts) {
  return tidy(
    parts.map((part) => ("text" in part ? part.text : givenName(part.element) || wordsIn(part.parts))).join(" "),
  );
}

/**
 * @param {Element} control
 * @param {Element} label
 */
function isNamedBy(control, label) {
  return !control.matches("[aria-label],[aria-labelledby]") || givenName(control).includes(tidy(textOf(label)));
}

/**
 * @param {Part[]} parts
 * @returns {boolean}
 */
function holdsRows(parts) {
  return parts.some((part) => "role" in part && (part.role === "row" || holdsRows(part.parts)));
}

/**
 * Messages fade out and panels fold to no height, and both stay in the document.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Veil} inherited
 * @returns {Veil}
 */
function veilOf(element, style, inherited) {
  if (inherited === "folded" && !/fixed|absolute/.test(style.position)) return inherited;
  const clips = style.overflowY !== "visible" && element !== document.body && element !== document.documentElement;
  if (clips && !isInline(style) && element.clientHeight === 0 && element.scrollHeight > 0) return "folded";
  return inherited === "faded" || style.opacity === "0" ? "faded" : "";
}

/**
 * A web component often has the name and the listeners of the one control inside it.
 * @param {Element} element
 * @param {Part[]} parts
 */
function wrapsItsLike(element, parts) {
  const [only] = parts;
  const sole = parts.length === 1 && "element" in only && only.usable && !only.hinted;
  return sole && element.getAttribute("draggable") !== "true" && ["", wordsIn(parts)].includes(givenName(element));
}

/**
 * Puts the contents of a clickable part with no role in its place, and tells whether there was one.
 * @param {Part[]} parts
 * @param {(words: string) => boolean} wanted
 */
function absorb(parts, wanted) {
  const inner = parts.find(
    (part) => "element" in part && part.role === "generic" && part.hinted && wanted(wordsIn(part.parts)),
  );
  if (inner && "element" in inner) parts.splice(parts.indexOf(inner), 1, ...inner.parts);
  return inner !== undefined;
}

/**
 * @param {Element} element
 * @param {Part[]} into
 * @param {{mode: Mode, behind: boolean}} walk
 * @param {object} above
 * @param {boolean} above.pointer whether the parent shows the hand cursor, which children inherit
 * @param {boolean} above.labels whether the text here is already some control's name
 * @param {boolean} above.unspoken whether this is hidden from screen readers, and so counts only if it can be seen
 * @param {Veil} above.veil
 */
export function gather(element, into, walk, above) {
  if (UNDRAWN.has(element.localName)) return;
  const style = getComputedStyle(element);
  if (style.display === "none") return;
  let unspoken = above.unspoken;
  if (element.ariaHidden === "true") {
    const sight = sightOf(element);
    walk.behind ||= sight === "behind";
    if (sight === "unseen" || (sight === "behind" && walk.mode !== "compared")) return;
    unspoken = sight === "seen";
  }
  if (unspoken && (style.opacity === "0" || isIconFont(style))) return;
  const shown = style.visibility === "visible";
  const veil = veilOf(element, style, above.veil);
  const pointer = style.cursor === "pointer";
  const control = element instanceof HTMLLabelElement ? element.control : null;
  const standsIn = control !== null && !isVisible(control);
  const labels = above.labels || (control !== null && !standsIn && isNamedBy(control, element));
  const role = shown ? roleOf(standsIn ? control : element) : "";
  const whole = element === document.body || element === document.documentElement;
  const focusable = element.hasAttribute("tabindex") && /** @type {HTMLElement} */ (element).tabIndex >= 0;
  const certain = CONTROL_ROLES.has(role) || focusable || isEditingHost(element) || element.localName === "summary";
  const obvious =
    (pointer && !above.pointer) ||
    element.getAttribute("draggable") === "true" ||
    (role === "canvas" && style.pointerEvents !== "none");
  const hinted = !whole && !labels && (obvious || listenedTo.has(element) || !!Reflect.get(element, "onclick"));

  // Of like parts only the current one may take the focus, yet each stays a part.
  const named = element.hasAttribute("tabindex") && element.hasAttribute("aria-label");
  const own = shown && (role !== "" || certain || hinted || named);
  /** @type {Part[]} */
  const parts = own ? [] : into;
  // A terminal draws each run of one colour as a block within the line.
  const inLine = isInline(style) || (style.display === "inline-block" && style.whiteSpace === "pre");
  const breaks = !inLine || element.localName === "br";
  if (breaks) endRun(into);
  if (element.localName !== "select" && style.contentVisibility !== "hidden") {
    const inherited = { pointer, labels, unspoken, veil };
    for (const child of childrenAsDrawn(element, style)) {
      if (child instanceof Element) gather(child, parts, walk, inherited);
      else if (child instanceof Text && shown && !labels) {
        const last = parts.at(-1);
        if (last && "text" in last && !last.closed) last.text += child.data;
        else if (child.data.trim() || isIndentation(child.data, style)) {
          parts.push({ owner: element, text: child.data, closed: false, pre: keepsSpaces(style), unspoken, veil });
        }
      }
    }
  }
  if (breaks) endRun(into);
  if (!own) return;
  endRun(parts);
  // What fills a button is its icon or its words, and no second control.
  if (parts.length === 1 && certain && NAMED_BY_CONTENT.has(role)) absorb(parts, () => true);
  const sorts = role === "columnheader" && absorb(parts, (words) => words !== "" && words === wordsIn(parts));
  // Dialogs keep the focus inside by means of empty elements at their ends, and menus let their separators take it.
  const filler = !hinted && /^(none|presentation)$/.test(element.getAttribute("role") ?? "");
  if (!role && !parts.length && (filler || !isVisible(element))) return;
  // A listener on something that holds controls is there for their sake, as a framework's root listener is.
  const usable = certain || sorts || (hinted && (obvious || !(hasUsable(parts) || holdsRows(parts))));
  if (role || ((usable || named) && !wrapsItsLike(element, parts)))
    into.push({ element, role: role || "generic", usable, hinted: !certain, parts, veil });
  else for (const part of parts) into.push(part);
}
