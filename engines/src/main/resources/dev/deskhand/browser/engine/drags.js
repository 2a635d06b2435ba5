// Watches a drag, to tell whether the page made anything of it.
import { elementAt, GONE, isFrame, numberOf, queryAll } from "./tree.js";

/**
 * @typedef {object} DragWatch
 * @property {Element | null} source
 * @property {Element | null} home its parent before the drag
 * @property {string} place
 * @property {string} before
 * @property {number} released when the button came up
 * @property {Map<Node, boolean>} rewritten the elements whose text changed, and whether it first did so right at the drop
 * @property {Map<string, {element: Element, name: string, first: string | null, atDrop: boolean}>} marks attributes that changed
 * @property {Set<string>} seen types of event; "reaction" if the page has drawn something for the drag, and "placed" if it
 *   has put the source somewhere at the drop
 * @property {AbortController} stop
 */

/** @type {DragWatch | null} */
let dragWatch = null;

/** What happens this soon after the button came up is taken to come of it. */
const AT_DROP_MS = 100;

/**
 * Libraries tell screen readers also of drags that they then call off.
 * @param {Element} element
 */
function isAnnouncement(element) {
  return element.closest("[aria-live]") !== null && element.clientWidth <= 1;
}

/** What a drop may change. Hovering changes classes and styles too, and clocks change digits, so those are left out. */
function layoutDigest() {
  const parts = queryAll("body *").flatMap((element) => {
    if (isAnnouncement(element)) return [];
    const own = [...element.childNodes].map((child) => (child instanceof Text ? child.data : "")).join("");
    const value = Reflect.get(element, "value") ?? element.ariaValueNow ?? "";
    const drawn = element instanceof SVGElement ? [...element.attributes].filter(({ name }) => name !== "class") : [];
    return `${element.localName} ${element.id} ${element.childElementCount} ${own.replace(/\d+/g, "0")} ${value} ${drawn.map((one) => one.value)}`;
  });
  return parts.join("\n");
}

/**
 * Where the element is laid out, whatever has been scrolled.
 * @param {Element} element
 */
function placeOnPage(element) {
  let { x, y, width, height } = element.getBoundingClientRect();
  for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) {
    if (at !== element) [x, y] = [x + at.scrollLeft, y + at.scrollTop];
    if (getComputedStyle(at).position === "fixed") break;
  }
  return [x, y, width, height].map((length) => Math.round(length / 4)).join();
}

/** @param {number | null} id of what is dragged, if it is in this document */
function watchDrag(id) {
  dragWatch?.stop.abort();
  const source = id === null ? null : elementAt(id);
  // A press on selected text would drag that text.
  if (source && getSelection()?.containsNode(source, true) && !source.isContentEditable) getSelection()?.empty();
  /** @type {DragWatch} */
  const current = {
    source,
    home: source?.parentElement ?? null,
    place: source ? placeOnPage(source) : "",
    before: layoutDigest(),
    released: Number.POSITIVE_INFINITY,
    rewritten: new Map(),
    marks: new Map(),
    seen: new Set(),
    stop: new AbortController(),
  };
  dragWatch = current;
  for (const type of ["dragstart", "drop", "pointerup", "dragend"]) {
    const note = () => {
      current.seen.add(type);
      if (type !== "dragstart") current.released = Math.min(current.released, performance.now());
    };
    addEventListener(type, note, { capture: true, signal: current.stop.signal });
  }
  const observer = new MutationObserver((changes) => {
    const released = Number.isFinite(current.released);
    for (const { type, target, addedNodes, attributeName: name, oldValue } of changes) {
      if (released && [...addedNodes].some((node) => node.contains(source))) current.seen.add("placed");
      if (name === "style" || [...addedNodes].some((node) => node instanceof Element)) current.seen.add("reaction");
      const holder = type === "characterData" ? target.parentElement : target;
      if (type !== "attributes" && holder instanceof Element && !current.rewritten.has(holder)) {
        const texts = type === "characterData" || [...addedNodes].some((node) => node instanceof Text);
        const atDrop = released && performance.now() - current.released < AT_DROP_MS;
        if (texts) current.rewritten.set(holder, atDrop && !isAnnouncement(holder));
      }
      if (!(target instanceof Element) || !name || !/^(class|style|hidden|data-)/.test(name)) continue;
      const key = `${numberOf(target)} ${name}`;
      const mark = current.marks.get(key) ?? { element: target, name, first: oldValue, atDrop: false };
      current.marks.set(key, { ...mark, atDrop: released && !source?.contains(target) && !target.contains(source) });
    }
  });
  observer.observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    attributeOldValue: true,
    characterData: true,
  });
  current.stop.signal.addEventListener("abort", () => observer.disconnect());
  setTimeout(() => current.stop.abort(), 120_000);
}

/** @param {number} millis */
const timePassed = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/** Answers once the short animations have ended with which lists make room and menus leave. */
async function animationsEnded() {
  const brief = document.getAnimations().filter((one) => Number(one.effect?.getComputedTiming().endTime) <= 600);
  if (!brief.length) return;
  await Promise.race([Promise.allSettled(brief.map((one) => one.finished)), timePassed(700)]);
  await timePassed(20);
}

async function dragAtRest() {
  // Some libraries look at what is under the pointer on a timer of 50 ms.
  await Promise.all([Promise.race([new Promise(requestAnimationFrame), timePassed(250)]), timePassed(60)]);
  await animationsEnded();
}

/** @param {{x: number, y: number} | null} end where it was let go, if that is known in this document */
function dragOutcome(end) {
  if (!dragWatch) throw GONE;
  const { source, home, place, before, released, rewritten, marks, seen } = dragWatch;
  const moved = source?.isConnected === true && placeOnPage(source) !== place;
  const marked = [...marks.values()].some(
    ({ element, name, first, atDrop }) =>
      atDrop && element.isConnected && (element.getAttribute(name) ?? "").trim() !== (first ?? "").trim(),
  );
  /** @param {Element} element */
  const gapTo = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return end ? Math.max(left - end.x, end.x - right, top - end.y, end.y - bottom) : 0;
  };
  const list = source?.parentElement;
  // Lists take a card as it passes over them, and keep it if it is then dropped where nothing takes it.
  const leftOnTheWay = !!list && list !== home && !seen.has("placed") && gapTo(list) > 80;
  const fellShort = !!source && list === home && gapTo(source) > Math.max(source.clientHeight, 24);
  return {
    changed: moved || marked || [...rewritten.values()].includes(true) || layoutDigest() !== before,
    astray: moved && (leftOnTheWay || fellShort),
    dropped:
      seen.has("drop") ||
      performance
        .getEntriesByType("resource")
        .some(({ startTime }) => startTime >= released && startTime < released + AT_DROP_MS),
    lifted: seen.has("dragstart") || seen.has("reaction"),
    refused: seen.has("dragstart") && !seen.has("drop") && !moved && source?.isConnected,
    unseen: source !== null && (isFrame(source) || source.matches("canvas,:has(canvas)")),
    selectedText: (getSelection()?.toString().trim() ?? "") !== "",
  };
}

/**
 * How far past the middle of an item of its own list the source must go to take that item's place.
 * @param {number} id
 */
function overshoot(id) {
  const goal = elementAt(id);
  const { source, home } = dragWatch ?? {};
  const item = [...(home?.children ?? [])].find((child) => child !== source && child.contains(goal));
  const alike = item && item.localName === source?.localName && home !== document.body;
  const { width, height } = goal.getBoundingClientRect();
  return alike ? { x: Math.min(width * 0.15, 10), y: Math.min(height * 0.15, 10) } : { x: 0, y: 0 };
}

export const dragRequests = {
  overshoot,
  animationsEnded,
  dragAtRest,
  dragOutcome,
  endDragWatch: () => dragWatch?.stop.abort(),
  watchDrag,
};
