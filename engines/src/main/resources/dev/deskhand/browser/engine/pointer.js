// Finds a point at which the pointer would reach an element, and watches that it did.
import { EDITOR_ROOTS } from "./editors.js";
import { checkedState, describe, isDisabled, labelsOf, roleOf } from "./roles.js";
import { elementAt, holds, isVisible, parentOf, queryAll } from "./tree.js";
import { bringToMiddle, drawingOf, findWords, WHOLE_CONTROLS, wordsToSelect } from "./words.js";

/** @typedef {{x: number, y: number}} Point */

const PRESS_EVENTS = "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu".split(" ");
const SPOTS = [0.5, 0.15, 0.85];

/** The part of the viewport that is on the screen, which on a phone or after a pinch may be less than all. */
export function onScreen() {
  // A scroll bar is in screenshots, and not in the visual viewport.
  const part =
    window === window.top && visualViewport && visualViewport.width < innerWidth - 40 ? visualViewport : null;
  return {
    x: part?.offsetLeft ?? 0,
    y: part?.offsetTop ?? 0,
    width: part?.width ?? innerWidth,
    height: part?.height ?? innerHeight,
  };
}

/**
 * Input counts from the corner of what is on the screen.
 * @param {Point} point
 */
export function forInput({ x, y }) {
  return { x: x - onScreen().x, y: y - onScreen().y };
}

/** @param {Point} point */
export function topAt({ x, y }) {
  let top = document.elementFromPoint(x, y);
  while (top?.shadowRoot) {
    const inner = top.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === top) break;
    top = inner;
  }
  return top;
}

/**
 * @param {Element} element
 * @param {Element | null} hit
 */
function reaches(element, hit) {
  if (holds(element, hit)) return true;
  // Editors lay their selection and caret over their text, or let the pointer through it.
  if (!element.closest(WHOLE_CONTROLS) && element.closest(EDITOR_ROOTS)?.contains(hit)) {
    return !hit?.closest("[role=listbox],[role=dialog],[role=menu]");
  }
  // Text that is slotted into a shadow tree is hit as its host.
  if (hit?.shadowRoot && holds(hit, element) && element.querySelector("slot")) return true;
  return !hit?.closest("a[href],button") && labelsOf(element).some((label) => holds(label, hit));
}

/**
 * Names the whole layer in the way, such as a banner, rather than the paragraph of it that was hit.
 * @param {Element} element
 * @param {Element | null} hit
 */
function obstacle(element, hit) {
  if (!hit) return { obstacle: "is outside the viewport and cannot be scrolled to" };
  let cover = hit;
  for (let at = parentOf(hit); at && !holds(at, element); at = parentOf(at)) {
    if (getComputedStyle(cover).position === "fixed" || cover.matches("dialog,[role*=dialog]")) break;
    cover = at;
  }
  return { obstacle: "is covered by", cover: describe(cover) };
}

/**
 * @param {Element} element
 * @param {Point | null} position
 * @returns {Point[]}
 */
function pointsOn(element, position) {
  if (position) {
    const box = element.getBoundingClientRect();
    return [{ x: box.x + element.clientLeft + position.x, y: box.y + element.clientTop + position.y }];
  }
  const range = new Range();
  range.selectNodeContents(element);
  const boxes = [...(element.getClientRects().length ? element : range).getClientRects()];
  return boxes.slice(0, 4).flatMap((box) => {
    const [x, y] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [w, h] = [Math.min(box.right, innerWidth) - x, Math.min(box.bottom, innerHeight) - y];
    return w > 0 && h > 0
      ? SPOTS.flatMap((down) => SPOTS.map((across) => ({ x: x + w * across, y: y + h * down })))
      : [];
  });
}

/** @param {Element} element */
function centre(element) {
  element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
}

/** @type {{seen: boolean, missed: Element | null, stop: AbortController} | null} */
let watch = null;

/**
 * The page may move between the aim and the press. A press that then lands elsewhere is swallowed whole.
 * @param {Element} element
 */
function watchPress(element) {
  const current = { seen: false, missed: /** @type {Element | null} */ (null), stop: new AbortController() };
  watch = current;
  // If the press never comes, one that a person makes later must not be judged.
  setTimeout(() => current.stop.abort(), 10_000);
  /** @param {Event} event */
  const inspect = (event) => {
    if (!event.isTrusted || (!current.seen && event.type !== "pointerdown")) return;
    const hit = event.composedPath().find((target) => target instanceof Element) ?? null;
    if (!current.seen && !reaches(element, hit)) current.missed = hit;
    current.seen = true;
    if (current.missed) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  for (const type of PRESS_EVENTS) addEventListener(type, inspect, { capture: true, signal: current.stop.signal });
}

/** Ends the watch and tells what it saw. */
export function pressed() {
  const ended = watch;
  watch = null;
  ended?.stop.abort();
  return { seen: ended?.seen ?? false, missed: ended?.missed ? describe(ended.missed) : null };
}

/**
 * @typedef {object} Aiming
 * @property {Point | null} position
 * @property {string} words of the element's text to point at, if they are only a part of it
 * @property {"start" | "end" | null} edge of the words that are being selected
 * @property {boolean} force
 * @property {boolean} press
 * @property {boolean} watch
 */

/**
 * @param {Element} element
 * @param {Range} words
 * @param {Aiming} how
 */
function aimAtWords(element, words, { edge, force, watch }) {
  const place = () => {
    const lines = [...words.getClientRects()].filter((line) => line.width > 0);
    const line = (edge === "end" ? lines.at(-1) : lines[0]) ?? words.getBoundingClientRect();
    const x = edge === "start" ? line.left + 1 : edge === "end" ? line.right - 1 : line.x + line.width / 2;
    return { x, y: line.y + line.height / 2 };
  };
  if (!reaches(element, topAt(place()))) bringToMiddle(words.startContainer.parentElement ?? element, place);
  if (!reaches(element, topAt(place())) && !(force && topAt(place()))) return obstacle(element, topAt(place()));
  if (watch) watchPress(element);
  return forInput(place());
}

/**
 * @param {number} id
 * @param {Aiming} how
 */
export function aim(id, how) {
  pressed();
  const named = drawingOf(elementAt(id));
  const own = getComputedStyle(named).pointerEvents === "none" ? (named.closest("a,button,label") ?? named) : named;
  if (how.press && !how.force && isDisabled(named)) return { obstacle: "is disabled" };
  const surfaces = [own, ...labelsOf(own)].filter((surface) => how.force || isVisible(surface));
  if (!surfaces.length) return { obstacle: "is not visible" };
  const inControl = named.closest(WHOLE_CONTROLS);
  if (how.edge && wordsToSelect) return aimAtWords(named, wordsToSelect, how);
  if (how.words && !how.position && !inControl) {
    const { ranges, all } = findWords(named, how.words);
    if (ranges.length > 1 && !all) return { times: ranges.length };
    const inText = named.closest(`[contenteditable],${EDITOR_ROOTS}`);
    if (ranges.length && (!all || inText)) return aimAtWords(named, ranges[0], how);
  }
  /** @type {Element | null} */
  let inTheWay = null;
  for (const surface of surfaces) {
    for (const scrolled of [false, true]) {
      if (scrolled && how.position) bringToMiddle(surface, () => pointsOn(surface, how.position)[0]);
      else if (scrolled) centre(surface);
      const points = pointsOn(surface, how.position);
      for (const point of scrolled ? points : points.slice(0, 1)) {
        const hit = topAt(point);
        if (reaches(own, hit) || (how.force && scrolled && hit)) {
          if (how.watch) watchPress(own);
          return forInput(point);
        }
        if (scrolled) inTheWay ??= hit;
      }
    }
  }
  return obstacle(own, inTheWay);
}

/**
 * Turns a point of a frame's document into one of this document.
 * @param {number} id the frame's element
 * @param {Point} inner
 * @param {boolean} force
 */
export function through(id, inner, force) {
  const frame = elementAt(id);
  const style = getComputedStyle(frame);
  const map = () => {
    const box = frame.getBoundingClientRect();
    const x = frame.clientLeft + Number.parseFloat(style.paddingLeft) + inner.x;
    const y = frame.clientTop + Number.parseFloat(style.paddingTop) + inner.y;
    return { x: box.x + (x * box.width) / frame.offsetWidth, y: box.y + (y * box.height) / frame.offsetHeight };
  };
  if (force || topAt(map()) === frame) return forInput(map());
  centre(frame);
  if (!topAt(map())) scrollBy({ left: map().x - innerWidth / 2, top: map().y - innerHeight / 2, behavior: "instant" });
  return topAt(map()) === frame ? forInput(map()) : obstacle(frame, topAt(map()));
}

/** @param {number} id */
export function isHovered(id) {
  const element = elementAt(id);
  return (element.closest("a,button,label") ?? element).matches(":hover");
}

/** @param {number} id */
export function checkable(id) {
  const named = elementAt(id);
  const element = checkedState(named) === null ? (named.closest("label,[aria-checked]") ?? named) : named;
  const box = (element instanceof HTMLLabelElement && element.control) || element;
  return { state: checkedState(box) ?? checkedState(element), radio: /radio$/.test(roleOf(box)) };
}

/**
 * Scrolls to the element and gives its box in the viewport.
 * @param {number} id
 */
export function reveal(id) {
  const element = elementAt(id);
  if (!isVisible(element)) return { obstacle: "is not visible" };
  centre(element);
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

/** The page's own scroller or, in an application that never scrolls as a whole, the pane in the middle. */
function mainScroller() {
  const page = document.scrollingElement ?? document.documentElement;
  if (page.scrollHeight > page.clientHeight + 1) return page;
  return scrollerAround(topAt({ x: innerWidth / 2, y: innerHeight / 2 })) ?? page;
}

/** @param {Element | null} element */
function scrollerAround(element) {
  for (let at = element; at && at !== document.documentElement; at = parentOf(at)) {
    const overflows = at.scrollHeight > at.clientHeight + 1 || at.scrollWidth > at.clientWidth + 1;
    if (overflows && /auto|scroll/.test(getComputedStyle(at).overflow)) return at;
  }
  return null;
}

function largestScroller() {
  const panes = queryAll("body *").filter(
    (pane) => pane.scrollHeight > pane.clientHeight + 1 && scrollerAround(pane) === pane && isVisible(pane),
  );
  return panes.sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight)[0];
}

/** @param {boolean} bottom */
export function scrollToEnd(bottom) {
  const main = mainScroller();
  const scroller = main.scrollHeight > main.clientHeight + 1 ? main : (largestScroller() ?? main);
  scroller.scrollTo({ top: bottom ? scroller.scrollHeight : 0, behavior: "instant" });
  return restingPlace(scroller);
}

/**
 * Where the pane around the element, or else the page, is scrolled to once it has come to rest.
 * @param {number | null} id
 */
export function scrolled(id) {
  return restingPlace(scrollerAround(id === null ? null : elementAt(id)) ?? mainScroller());
}

/** @param {Element} scroller */
async function restingPlace(scroller) {
  const place = () => ({ x: Math.round(scroller.scrollLeft), y: Math.round(scroller.scrollTop) });
  for (let still = 0, waited = 0; still < 3 && waited < 60; waited++) {
    const before = place();
    await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, 250);
    });
    still = place().x === before.x && place().y === before.y ? still + 1 : 0;
  }
  return { ...place(), end: scroller.scrollHeight - scroller.clientHeight };
}
