// Where what is drawn differs from what the markup says: in order, in what is hidden, and in how much of it is there.
import { describe } from "./roles.js";
import { childrenOf, elementAt, holds, isVisible, numberOf, parentOf, queryAll, textOf, tidy } from "./tree.js";

const CONTROL_TAGS = "a[href],button,input,select,textarea";
const ICON_EDGE = 48;
const SHORTEST_VIRTUAL = 5;

/**
 * The children in the order in which they are read. Grids and editors reuse their rows, and only move them.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @returns {Iterable<Node>}
 */
export function childrenAsDrawn(element, style) {
  const nodes = childrenOf(element);
  const first = element.firstElementChild;
  if (!first?.nextElementSibling || nodes !== element.childNodes) return nodes;
  /** @type {(child: Element) => number} */
  let placeOf;
  if (first.hasAttribute("aria-rowindex") && element.lastElementChild?.hasAttribute("aria-rowindex")) {
    placeOf = (child) => Number(child.ariaRowIndex);
  } else if (first.hasAttribute("aria-colindex") && element.lastElementChild?.hasAttribute("aria-colindex")) {
    placeOf = (child) => Number(child.ariaColIndex);
  } else if (first.hasAttribute("style") && arePlacedAlike(element, first)) {
    placeOf = (child) => Math.round(child.getBoundingClientRect().top) * 1e5 + child.getBoundingClientRect().left;
  } else if (/flex|grid/.test(style.display)) {
    placeOf = (child) => Number(getComputedStyle(child).order);
  } else return nodes;
  const placed = [...element.children].map((child) => ({ child, place: placeOf(child) }));
  if (placed.every(({ place }, i) => !i || place >= placed[i - 1].place)) return nodes;
  const sorted = placed.sort((a, b) => a.place - b.place).values();
  return [...nodes].map((node) => (node instanceof Element ? (sorted.next().value?.child ?? node) : node));
}

/**
 * @param {Element} element
 * @param {Element} first
 */
function arePlacedAlike(element, first) {
  for (const child of element.children) {
    if (child.classList[0] !== first.classList[0] || getComputedStyle(child).position !== "absolute") return false;
  }
  return true;
}

/**
 * The part of the element's box that the panes around it let be seen.
 * @param {Element} element
 */
export function unclippedBox(element) {
  let { left, top, right, bottom } = element.getBoundingClientRect();
  let position = getComputedStyle(element).position;
  for (let at = parentOf(element); at && at !== document.documentElement && position !== "fixed"; at = parentOf(at)) {
    const style = getComputedStyle(at);
    if (position === "absolute" && style.position === "static") continue;
    position = style.position;
    if (at === document.body || style.display === "contents" || style.display === "inline") continue;
    const box = at.getBoundingClientRect();
    if (style.overflowX !== "visible") [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
    if (style.overflowY !== "visible") [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
  }
  return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
}

/**
 * What a part that is hidden from screen readers is to someone who looks. Editors and terminals hide all their text so.
 * @param {Element} element
 * @returns {"seen" | "behind" | "unseen"} behind a dialog, or unseen because it is out of sight or said beside it too
 */
export function sightOf(element) {
  if (element.matches(CONTROL_TAGS) || (element.localName === "svg" && element.clientWidth < ICON_EDGE))
    return "unseen";
  const controls = element.querySelector(CONTROL_TAGS) !== null;
  const text = tidy(element.textContent ?? "");
  if (!controls && (!/[\p{L}\d$#>]/u.test(text) || isEchoed(element, text))) return "unseen";
  if (element.parentElement === document.body && isUnderOverlay(element)) return "behind";
  const box = element.getBoundingClientRect();
  const shown = unclippedBox(element);
  const flat = !box.height && getComputedStyle(element).overflowY === "visible";
  if (box.right < 0 || (!flat && shown.width < 2) || (!flat && box.height < 2)) return "unseen";
  if (!controls) return "seen";
  // Controls are hidden so when they are not meant to be used now.
  return box.left < innerWidth && isUnderOverlay(element) ? "behind" : "unseen";
}

/**
 * @param {Element} element
 * @param {string} text
 */
function isEchoed(element, text) {
  const parent = element.parentElement;
  return (
    !!parent &&
    text.length < 200 &&
    parent.childElementCount < 5 &&
    `${parent.ariaLabel} ${tidy(textOf(parent))}`.includes(text)
  );
}

/** @param {Element} element */
function isUnderOverlay(element) {
  for (let at = document.elementFromPoint(innerWidth / 2, innerHeight / 2); at; at = parentOf(at)) {
    if (holds(at, element) || holds(element, at)) break;
    if (getComputedStyle(at).position === "fixed") return true;
  }
  return false;
}

/**
 * How high the opening is through which the element is seen.
 * @param {Element} element
 */
function openingOf(element) {
  let height = innerHeight;
  for (let at = parentOf(element); at && at !== document.body; at = parentOf(at)) {
    if (at.clientHeight && getComputedStyle(at).overflowY !== "visible") height = Math.min(height, at.clientHeight);
  }
  return height;
}

/** @param {Element} element */
function isSpacer(element) {
  return !element.textContent?.trim() && !element.matches("img,canvas,svg,video,iframe,:has(:not(td,div))");
}

/**
 * The share of a list's rows that exist, if it keeps room for others and makes them only when they are scrolled to.
 * @param {Element} list
 */
export function shareDrawn(list) {
  const height = list.scrollHeight;
  if (height < 400 || !list.textContent?.trim()) return 1;
  const style = getComputedStyle(list);
  const children = [...list.children];
  const placed = children.filter((child) => getComputedStyle(child).position === "absolute");
  let blank = Number.parseFloat(style.paddingTop) + Number.parseFloat(style.paddingBottom);
  if (placed.length >= Math.max(SHORTEST_VIRTUAL, children.length - 1)) {
    const kind = placed[1].classList[0];
    if (placed.filter((child) => child.classList[0] === kind).length < placed.length - 2) return 1;
    const boxes = placed.map((child) => child.getBoundingClientRect());
    blank = height - (Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top)));
  } else {
    for (const child of children) {
      const room = /** @type {HTMLElement} */ (child).offsetHeight;
      if (room > 200 && !placed.includes(child) && isSpacer(child)) blank += room;
    }
  }
  const opening = Math.min(openingOf(list), style.overflowY === "visible" ? innerHeight : list.clientHeight);
  return blank > opening && list !== document.body ? Math.max(0, 1 - blank / height) : 1;
}

/**
 * In xterm.js and Ace only a scroll bar tells of the lines that have scrolled away.
 * @param {Element} lines
 */
function shareByScrollBar(lines) {
  const whole = lines.matches(".xterm-rows,.ace_layer") ? lines.closest(".xterm,.ace_editor") : null;
  if (!whole) return undefined;
  const slider = whole.querySelector(".scrollbar.vertical > .slider");
  const pane = whole.querySelector(".xterm-viewport,.ace_scrollbar-v");
  const share = slider?.parentElement
    ? slider.clientHeight / slider.parentElement.clientHeight
    : (pane?.clientHeight ?? 1) / (pane?.scrollHeight ?? 1);
  return share > 0 && share < 0.99 ? share : 1;
}

/**
 * The lists and editors that hold only the rows near the view.
 * @param {Element[]} roots
 * @param {Element[]} tables those whose size is told in rows
 */
export function partlyDrawn(roots, tables = []) {
  const lists = queryAll(`:nth-child(${SHORTEST_VIRTUAL})`).flatMap((child) => child.parentElement ?? []);
  return lists
    .map((list) => ({ list, share: shareByScrollBar(list) ?? shareDrawn(list) }))
    .filter(({ list, share }) => share < 1 && roots.some((root) => holds(root, list)))
    .filter(({ list }) => !tables.some((table) => holds(table, list)))
    .map(({ list, share }) => ({ tag: describe(list).tag, percent: Math.ceil(share * 100) }));
}

/**
 * What a picture of the element, or else of the whole page, cannot hold.
 * @param {number | null} id
 */
export function outOfPicture(id) {
  const root = id === null ? document.documentElement : elementAt(id);
  const [box, shown] = [root.getBoundingClientRect(), unclippedBox(root)];
  const panes = queryAll("*").filter(
    (pane) =>
      pane !== document.scrollingElement &&
      (pane.scrollHeight > pane.clientHeight + 8 || pane.scrollWidth > pane.clientWidth + 8) &&
      pane.clientHeight > 20 &&
      /auto|scroll/.test(getComputedStyle(pane).overflow) &&
      holds(root, pane) &&
      isVisible(pane),
  );
  const inside = (/** @type {string} */ selector) =>
    queryAll(selector).filter((one) => holds(root, one) && isVisible(one));
  return {
    frames: inside("iframe,frame").map((frame) => ({ id: numberOf(frame), tag: describe(frame).tag })),
    unloaded: inside("img[loading=lazy]").filter((image) => !Reflect.get(image, "complete")).length,
    clipped: shown.width < box.width - 2 || shown.height < box.height - 2,
    panes: [
      ...panes.map((pane) => describe(pane).tag),
      ...(panes.length ? [] : partlyDrawn([root]).map(({ tag }) => tag)),
    ],
  };
}
