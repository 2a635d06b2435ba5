// Watches a drag, to tell whether the page made anything of it.
import { elementAt, GONE, isFrame, numberOf, queryAll } from "./tree.js";

/**
 * @typedef {object} DragWatch
 * @property {Element | null} source
 * @property {Element | null} home its parent before the drag
 * @property {string} place
 * @property {Map<Element, string>} before
 * @property {number} released when the button came up
 * @property {Map<Node, Set<Moment>>} rewritten when the content of each element has changed
 * @property {Set<Node>} texted those of them that got a new text
 * @property {Map<string, {element: Element, name: string, first: string | null, atDrop: boolean}>} marks attributes that changed
 * @property {Set<string>} seen types of event; "reaction" if the page has drawn something for the drag, and "placed" if it
 *   has put the source somewhere at the drop
 * @property {AbortController} stop
 */

/** @typedef {"in a handler" | "before the drop" | "at the drop" | "after the drop"} Moment */

/** @type {DragWatch | null} */
let dragWatch = null;

/** What happens this soon after the button came up is taken to come of it. */
const AT_DROP_MS = 100;

const DRAG_EVENTS = ["pointermove", "mousemove", "pointerup", "mouseup", "dragover", "drop", "dragend"];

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
    const part = `${element.localName} ${element.id} ${element.childElementCount} ${own.replace(/\d+/g, "0")} ${value} ${drawn.map((one) => one.value)}`;
    return [/** @type {const} */ ([element, part])];
  });
  return new Map(parts);
}

/**
 * Whether the page's content has changed because of the drag. Tickers, feeds and live charts change by themselves.
 * @param {DragWatch} watching
 * @param {Element | null} under what lies where it was let go
 * @returns {"surely" | "perhaps" | "no"}
 */
function contentChanged({ source, before, rewritten, texted }, under) {
  const now = layoutDigest();
  const same = [...now.values()].join("\n") === [...before.values()].join("\n");
  const differing = same ? [] : [...now.keys()].filter((element) => now.get(element) !== before.get(element));
  const zone = under?.closest("svg") ?? (under === document.body || under === document.documentElement ? null : under);
  let perhaps = false;
  for (const element of differing) {
    let holder = /** @type {Element | null} */ (element);
    while (holder && !before.has(holder) && holder !== document.body) holder = holder.parentElement;
    const moments = (holder && rewritten.get(holder)) || new Set();
    if (!moments.size || moments.has("in a handler")) return "surely";
    if (moments.has("before the drop") && moments.has("after the drop")) continue;
    if (source?.contains(element) || zone?.contains(element)) return "surely";
    perhaps = true;
  }
  const onlyAtDrop = [...rewritten].some(
    ([holder, moments]) => moments.has("at the drop") && !moments.has("before the drop") && texted.has(holder),
  );
  const removed = !same && (source?.isConnected === false || !differing.length);
  return onlyAtDrop || removed ? "surely" : perhaps ? "perhaps" : "no";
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
    texted: new Set(),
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
  /** @type {Event | null} */
  let handled = null;
  for (const type of DRAG_EVENTS) {
    const note = (/** @type {Event} */ event) => {
      handled = event;
    };
    addEventListener(type, note, { capture: true, signal: current.stop.signal });
  }
  const observer = new MutationObserver((changes) => {
    const released = Number.isFinite(current.released);
    const soon = performance.now() - current.released < AT_DROP_MS;
    const moment = !released ? "before the drop" : soon ? "at the drop" : "after the drop";
    for (const { type, target, addedNodes, attributeName: name, oldValue } of changes) {
      if (released && [...addedNodes].some((node) => node.contains(source))) current.seen.add("placed");
      if (name === "style" || [...addedNodes].some((node) => node instanceof Element)) current.seen.add("reaction");
      const holder = type === "characterData" ? target.parentElement : target;
      if (holder instanceof Element && (type !== "attributes" || holder instanceof SVGElement)) {
        const moments = current.rewritten.get(holder) ?? new Set();
        current.rewritten.set(holder, moments.add(moment));
        // An observer is called as soon as the handler that made the change returns.
        if (handled?.eventPhase) moments.add("in a handler");
        const texts = type === "characterData" || [...addedNodes].some((node) => node instanceof Text);
        if (texts && !isAnnouncement(holder)) current.texted.add(holder);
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
  const { source, home, place, released, marks, seen } = dragWatch;
  const content = contentChanged(dragWatch, end && document.elementFromPoint(end.x, end.y));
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
    changed: moved || marked || content === "surely",
    stirred: content === "perhaps",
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

/**
 * A cell's caption lies in its corner, and a page that goes by the middle of what is dragged would take the next cell.
 * @param {number} id
 */
function dropZoneOf(id) {
  const goal = elementAt(id);
  const cell = goal.closest("[role=gridcell],td");
  const labels = cell?.ariaLabelledByElements ?? [];
  const caption =
    labels.some((label) => label.contains(goal)) || cell?.textContent?.trim() === goal.textContent?.trim();
  return cell && caption && goal.textContent?.trim() ? numberOf(cell) : id;
}

export const dragRequests = {
  dropZoneOf,
  overshoot,
  animationsEnded,
  dragAtRest,
  dragOutcome,
  endDragWatch: () => dragWatch?.stop.abort(),
  watchDrag,
};
