// What a page has still to do: timers, answers that it awaits, animations, and the signs by which it says so itself.
import { isVisible, queryAll } from "./tree.js";

/**
 * @typedef {object} Timer
 * @property {string} kind
 * @property {string} signature
 * @property {number} delay
 * @property {number} due
 * @property {number} since when the timer that set it fired
 * @property {number} generation how many timers led to it
 * @property {boolean} caused whether input led to it
 * @property {boolean} awaited false for one that looks like a part of an endless loop
 */

/** Timers up to this long are waited for, and those up to the second length are told of. */
export const SHORT_TIMER_MS = 1000;
const TOLD_TIMER_MS = 5000;
const MOST_TIMERS = 1000;

/** A long timer that such an event sets only hides a scroll bar, or notes that the user is there. */
const PASSING_INPUT = /scroll|wheel|move|over|out|enter|leave|focus|blur/;

/** A timer that is set so soon after another has fired is its continuation. */
const CONTINUATION_MS = 4;

const nativeTimeout = window.setTimeout.bind(window);
let timersCounted = 0;

/**
 * All our scripts share one scope, so they all use this one. Where they run in the page's own world, theirs would otherwise
 * be taken for the page's timers.
 * @param {(value?: unknown) => void} work
 * @param {number} [delay]
 */
export function setTimeout(work, delay) {
  timersCounted++;
  return nativeTimeout(work, delay);
}

const timersUnaccounted = () => Number(setTimeout(() => {})) - timersCounted;

/**
 * Gives a test of whether the page has set a timer that was not reported, as when a library has kept its own copy of the
 * function. A window numbers all its timers one by one.
 * @param {AbortSignal} signal ends the counting
 */
export function noticeUnreportedTimers(signal) {
  let known = timersUnaccounted();
  let found = false;
  // Firefox's driver uses up numbers too, so there only those count that go while the page handles input.
  const always = !("mozInnerScreenX" in window);
  let first = true;
  const begin = () => {
    if (first || !always) known = timersUnaccounted();
    first = false;
  };
  const end = () => {
    found ||= timersUnaccounted() > known;
    return found;
  };
  for (const type of ["pointerdown", "click", "keydown", "keyup", "input", "change"]) {
    addEventListener(type, begin, { capture: true, signal });
    addEventListener(type, end, { signal });
  }
  return () => (always ? end() : found);
}

export const timerEvent = `t${Math.random().toString(36).slice(2)}`;

/** @type {Map<number, Timer>} */
const timers = new Map();
/** @type {Map<string, number>} How often each kind of timer has fired since the last input. */
const firings = new Map();
/** @type {{timer: Timer, began: number, ended: number} | null} */
let latestFiring = null;
let latestAnswer = 0;

addEventListener(timerEvent, (event) => {
  const [kind, id, delay, input, source] = JSON.parse(/** @type {CustomEvent} */ (event).detail);
  const now = performance.now();
  const byInput = Boolean(input);
  const known = timers.get(id);
  if (kind.startsWith("set")) timersCounted++;
  if (kind === "fires") {
    if (known) fire(id, known, now);
  } else if (kind === "fired") {
    if (latestFiring) latestFiring.ended = Math.min(latestFiring.ended, now);
  } else if (kind === "cleared") {
    if (known?.kind === "asked") latestAnswer = now;
    timers.delete(id);
  } else if (delay <= (PASSING_INPUT.test(input) ? SHORT_TIMER_MS : TOLD_TIMER_MS) && timers.size < MOST_TIMERS) {
    if (byInput) firings.clear();
    const parent = !byInput && latestFiring && now - latestFiring.ended < CONTINUATION_MS ? latestFiring : null;
    const caused = byInput || (parent ? parent.timer.caused : kind === "setInterval");
    const generation = parent ? parent.timer.generation + 1 : 0;
    const signature = `${delay} ${source}`;
    const repeats = firings.get(signature) ?? 0;
    // A debounce sets its timer once more for the time that is left.
    const awaited = caused ? generation < 4 && repeats < 2 : generation < 2 && repeats < 1;
    timers.set(id, {
      kind,
      signature,
      delay,
      due: now + delay,
      since: parent?.began ?? now,
      generation,
      caused,
      awaited,
    });
  }
});

/**
 * @param {number} id
 * @param {Timer} timer
 * @param {number} now
 */
function fire(id, timer, now) {
  latestFiring = { timer, began: now, ended: Number.POSITIVE_INFINITY };
  if (firings.size < MOST_TIMERS) firings.set(timer.signature, (firings.get(timer.signature) ?? 0) + 1);
  if (timer.kind === "setInterval") Object.assign(timer, { awaited: false, since: now, due: now + timer.delay });
  else timers.delete(id);
}

/** @param {number} atMostMs a page that is out of sight gets no frames */
export function twoFrames(atMostMs) {
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, atMostMs);
  });
}

export function forgetTimers() {
  dispatchEvent(new Event(`${timerEvent}!`));
  timers.clear();
  firings.clear();
  latestFiring = null;
}

/**
 * The milliseconds until the next short timer and the next longer one, where there is one, and when work last arrived.
 * @param {number} contentChanged when text or elements last changed; a loop counts for as long as each round changes some
 */
export function timersDue(contentChanged) {
  const now = performance.now();
  const live = [...timers.values()]
    .filter((timer) => timer.awaited || (timer.caused && contentChanged >= timer.since))
    .filter((timer) => timer.kind !== "asked" || timer.due > now);
  /** @param {Timer[]} some */
  const next = (some) => (some.length ? Math.max(0, Math.min(...some.map((timer) => timer.due)) - now) : null);
  return {
    short: next(live.filter((timer) => timer.delay <= SHORT_TIMER_MS)),
    long: next(live.filter((timer) => timer.delay > SHORT_TIMER_MS && timer.kind === "setTimeout")),
    arrived: Math.max(latestAnswer, latestFiring?.timer.awaited ? latestFiring.began : 0),
  };
}

/** Whether a short timer is still to fire that input has set. */
export function isInputPending() {
  return [...timers.values()].some(
    ({ kind, caused, awaited, delay }) => kind === "setTimeout" && caused && awaited && delay <= SHORT_TIMER_MS,
  );
}

/**
 * Whether something is sliding or fading in or out. A change of colour under the pointer is not waited for.
 * @param {(Document | ShadowRoot)[]} roots
 * @param {number} since
 */
export function isAnimating(roots, since) {
  return roots
    .flatMap((root) => root.getAnimations())
    .some((animation) => {
      const property = Reflect.get(animation, "transitionProperty") ?? "";
      return (
        animation.playState === "running" &&
        Number(animation.startTime ?? since) >= since &&
        Number(animation.effect?.getComputedTiming().endTime) <= SHORT_TIMER_MS &&
        !/color|background|shadow|border|outline|fill|stroke|filter|decoration/.test(property)
      );
    });
}

/** The elements by which a page says that it is at work. */
export function busySigns() {
  const signs = queryAll("[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:indeterminate");
  for (const { effect, playState } of document.getAnimations()) {
    const endless = playState === "running" && effect?.getComputedTiming().endTime === Number.POSITIVE_INFINITY;
    const frames = endless ? /** @type {KeyframeEffect} */ (effect) : null;
    if (frames?.target && /rotate/.test(JSON.stringify(frames.getKeyframes()))) signs.push(frames.target);
  }
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = /** @type {Text} */ (texts.currentNode);
    const says = data.length < 80 && /^\s*(\p{L}{3,}ing|please wait)\b[^.…]{0,30}(…|\.\.\.)\s*$/iu.test(data);
    if (says && parentElement && !parentElement.closest("a,li,[role^=menu],[contenteditable]"))
      signs.push(parentElement);
  }
  return signs.filter(isVisible);
}
