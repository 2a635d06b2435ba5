// Watches a document from before an action until the page has done what the action set off.
import { attention, canvasStates, needsScreenshot, noteMutation, redrawn, repainted } from "./drawing.js";
import {
  busySigns,
  forgetTimers,
  isAnimating,
  noticeUnreportedTimers,
  SHORT_TIMER_MS,
  setTimeout,
  timerEvent,
  timersDue,
  twoFrames,
} from "./pending.js";
import { describe } from "./roles.js";
import { GONE, holds, parentOf, queryAll } from "./tree.js";

/** The page is at rest when nothing has happened for this long. */
const CALM_MS = 40;

/** A page that never rests is waited for this long. */
const RESTLESS_MS = 1000;

/** What is on show for a shorter time is not worth a look. */
const NOTICEABLE_MS = 100;

/** A call that fails leaves its watch behind. */
const ABANDONED_MS = 600_000;
const MOST_WATCHES = 4;

const MUTATIONS = { subtree: true, childList: true, attributes: true, attributeOldValue: true, characterData: true };
const INPUT_EVENTS = ["pointermove", "pointerdown", "wheel", "keydown", "beforeinput", "input"];

/** @type {Map<number, ActionWatch>} */
const actionWatches = new Map();
let lastActionWatch = 0;

/** @param {Element} pane */
const scrollPlace = (pane) => `${Math.round(pane.scrollLeft)}, ${Math.round(pane.scrollTop)}`;

class ActionWatch {
  began = performance.now();
  roots = [document, ...queryAll("*").flatMap((element) => element.shadowRoot ?? [])];
  title = document.title;
  changed = 0;
  contentChanged = 0;
  fetched = 0;
  /** When it was first noticed that the page has set a timer of unknown length. */
  blindSince = 0;
  unseen = false;
  hadInput = false;
  hadKeys = false;
  stop = new AbortController();
  hasUnreportedTimer = noticeUnreportedTimers(this.stop.signal);
  /** @type {import("./drawing.js").Touched} */
  touched = { attributes: new Map(), added: new Set(), removed: new Map() };
  /** @type {Map<Element, string>} Where panes were when input first reached them, after we had scrolled to its target. */
  aimed = new Map();
  /** @type {Set<Element>} */
  scrolled = new Set();
  /** @type {Set<Element>} */
  invalid = new Set();
  /** @type {Element | null} What was last pressed or typed into, and so has the focus as a matter of course. */
  used = null;
  mutations = new MutationObserver((records) => this.note(records));
  resources = new PerformanceObserver(() => {
    this.fetched = performance.now();
  });

  /**
   * @param {boolean} compares
   * @param {boolean} late whether the document came after the action, so that all its work is the action's
   */
  constructor(compares, late) {
    this.canvases = compares ? canvasStates() : new Map();
    this.attention = attention();
    this.busy = new Set(late ? [] : busySigns());
    this.resources.observe({ type: "resource" });
    const options = { capture: true, passive: true, signal: this.stop.signal };
    for (const root of this.roots) {
      this.mutations.observe(root, MUTATIONS);
      for (const type of ["scroll", "invalid"]) root.addEventListener(type, (event) => this.hear(event), options);
    }
    for (const type of INPUT_EVENTS) addEventListener(type, (event) => this.hear(event), options);
  }

  /** @param {MutationRecord[]} records */
  note(records) {
    for (const record of records) {
      this.changed = performance.now();
      this.unseen = true;
      if (record.type !== "attributes" || record.attributeName === "aria-valuenow") this.contentChanged = this.changed;
      noteMutation(this.touched, record);
    }
  }

  /** @param {Event} event */
  hear(event) {
    const first = event.composedPath()[0];
    const target = first instanceof Element ? first : document.scrollingElement;
    if (!target) return;
    if (event.type === "invalid") this.invalid.add(target);
    else if (event.type === "scroll") {
      this.scrolled.add(target);
      this.changed = performance.now();
    } else {
      this.hadInput = true;
      this.hadKeys ||= event.type === "keydown";
      if (event.type === "pointerdown" || event.type === "input") this.used = target;
      for (let at = /** @type {Element | null} */ (target); at && event.type !== "wheel"; at = parentOf(at)) {
        if (!this.aimed.has(at)) this.aimed.set(at, scrollPlace(at));
      }
    }
  }

  /**
   * @param {number} limitMs
   * @param {boolean} pauses whether to answer early when there is something to see that may not last
   */
  async rest(limitMs, pauses) {
    const asked = performance.now();
    let framed = 0;
    for (;;) {
      const now = performance.now();
      if (this.resources.takeRecords().length) this.fetched = now;
      const due = timersDue(this.contentChanged);
      const active = Math.max(asked, this.changed, this.fetched, due.arrived);
      const late = now - asked >= limitMs;
      // Many pages draw what happened only in the next frame, which on a busy machine is far off.
      if (framed < active && (!framed || now - asked < RESTLESS_MS)) {
        framed = now;
        await twoFrames(document.hidden ? NOTICEABLE_MS : RESTLESS_MS);
        continue;
      }
      const calm = now - active >= CALM_MS;
      let nap = CALM_MS / 4;
      if (calm || late || now - asked >= RESTLESS_MS) {
        const sign = busySigns().find((element) => !this.busy.has(element));
        const working = due.short !== null || sign !== undefined;
        if (!this.blindSince && this.hasUnreportedTimer()) this.blindSince = now;
        const blind = this.contentChanged < this.blindSince && now - this.blindSince < SHORT_TIMER_MS;
        if (late || !(working || blind || isAnimating(this.roots, this.began))) {
          const changing = !calm && now - this.contentChanged < NOTICEABLE_MS;
          return { sign: sign && describe(sign), timer: due.short ?? due.long ?? (blind ? 0 : null), changing };
        }
        if (pauses && this.unseen && working && (due.short ?? NOTICEABLE_MS) >= NOTICEABLE_MS) {
          this.unseen = false;
          return { paused: true };
        }
        nap = CALM_MS;
      }
      await new Promise((resolve) => setTimeout(resolve, nap));
    }
  }

  effects() {
    const [was, now] = [this.attention, attention()];
    const { focused } = now;
    const expected =
      focused && this.used && (holds(focused, this.used) || holds(this.used.closest("label") ?? this.used, focused));
    const moved = focused && focused !== was.focused && focused !== document.body && !expected;
    const panes = [...this.scrolled].filter((pane) => pane.isConnected && this.aimed.get(pane) !== scrollPlace(pane));
    return {
      ...redrawn(this.touched),
      ...repainted(this.canvases),
      title: document.title === this.title ? null : document.title,
      selected: now.selected === was.selected ? null : now.selected,
      focused: moved ? describe(focused) : null,
      caret: this.hadKeys && !moved && !this.used && (now.node !== was.node || now.offset !== was.offset),
      scrolled: panes.slice(0, 3).map((pane) => ({
        tag: pane === document.scrollingElement ? "" : describe(pane).tag,
        place: scrollPlace(pane),
      })),
      invalid: [...this.invalid]
        .filter((field) => field.matches(":invalid"))
        .slice(0, 5)
        .map((field) => ({ ...describe(field), message: Reflect.get(field, "validationMessage") })),
    };
  }
}

/** @param {number} id */
function actionWatch(id) {
  const found = actionWatches.get(id);
  if (!found) throw GONE;
  return found;
}

/** @param {number} id */
function dropWatch(id) {
  const ended = actionWatches.get(id);
  ended?.stop.abort();
  ended?.mutations.disconnect();
  ended?.resources.disconnect();
  if (actionWatches.delete(id) && !actionWatches.size) forgetTimers();
}

/**
 * @param {boolean} compares
 * @param {boolean} late
 * @returns the event by which to report timers, unless that is being done
 */
export function beginWatch(compares, late) {
  if (actionWatches.size >= MOST_WATCHES) dropWatch(Math.min(...actionWatches.keys()));
  const id = ++lastActionWatch;
  const begun = new ActionWatch(compares, late);
  actionWatches.set(id, begun);
  const expiry = setTimeout(() => dropWatch(id), ABANDONED_MS);
  begun.stop.signal.addEventListener("abort", () => clearTimeout(expiry));
  const screenshot = [...begun.canvases.values()].some(needsScreenshot);
  return { id, screenshot, timerEvent: actionWatches.size === 1 ? timerEvent : null };
}

/**
 * Answers once the page is at rest or the time is up, with what it is still doing.
 * @param {number} id
 * @param {number} limitMs
 * @param {boolean} pauses
 * @param {boolean} framed a frame that had no input is left to itself, since it may well be an advertisement
 */
export function awaitRest(id, limitMs, pauses, framed) {
  const watching = actionWatch(id);
  return framed && !watching.hadInput ? {} : watching.rest(limitMs, pauses);
}

/**
 * Whether the document has changed since this was last asked.
 * @param {number} id
 */
export function hasNews(id) {
  const watching = actionWatch(id);
  const { unseen } = watching;
  watching.unseen = false;
  return unseen;
}

/** @param {number} id */
export function endWatch(id) {
  try {
    return actionWatch(id).effects();
  } finally {
    dropWatch(id);
  }
}
