// Keeps a viewport showing one session, and sends what a person does on it to `computer::act`.
import { Viewport } from "../../../../../../../../server/src/main/resources/dev/deskhand/server/console/viewport.js";

/**
 * What a console lends to a page for reaching the bus.
 * @typedef {object} Bus
 * @property {string} browserId
 * @property {(id: string, payload: object) => Promise<any>} trigger
 * @property {(localId: string, handler: (event: any) => unknown) => () => void} on
 * @property {(binding: {type: string, function_id: string, config: object}) => () => void} registerTrigger
 * @typedef {{session_id: string, endpoint: string, os: string, screen: {width: number, height: number}}} Session
 * @typedef {import("../../../../../../../../server/src/main/resources/dev/deskhand/server/console/viewport.js").Gesture} Gesture
 */

/** A notice can be lost with a connection, and another viewer can stop the screencast. */
export const RECHECK_MS = 3000;

/**
 * Binds a handler in this tab to a trigger type, and returns what undoes that.
 * @param {Bus} bus
 * @param {string} type
 * @param {object} config
 * @param {(event: any) => unknown} handler
 */
export function listen(bus, type, config, handler) {
  // The prefix keeps these calls out of the console's traces.
  const id = `iii::${type}::${Math.random().toString(36).slice(2)}`;
  const off = bus.on(id, handler);
  const unbind = bus.registerTrigger({ type, function_id: `${id}::${bus.browserId}`, config });
  return () => {
    unbind();
    off();
  };
}

/** @param {any} problem */
export function wordsOf(problem) {
  return String(problem?.message ?? problem).replace(/^(invocation_failed: )?handler error: /, "");
}

/**
 * The request for a gesture. The function takes neither held keys nor a middle click, so those are refused.
 * @param {Gesture} gesture
 * @param {Session["screen"]} screen
 */
function requestFor(gesture, { width, height }) {
  const pixel = (/** @type {number} */ share, /** @type {number} */ length) =>
    Math.min(length - 1, Math.floor(share * length));
  if (gesture.kind === "type") return { action: "type", text: gesture.text };
  if (gesture.kind === "press") return { action: "press", keys: gesture.keys };
  const at = { x: pixel(gesture.x, width), y: pixel(gesture.y, height) };
  if (gesture.kind === "move") return { action: "move", ...at };
  if (gesture.kind === "scroll") {
    const notches = gesture.ticks * (/up|left/.test(gesture.direction) ? -1 : 1);
    const across = /left|right/.test(gesture.direction);
    return { action: "scroll", ...at, scroll_x: across ? notches : 0, scroll_y: across ? 0 : notches };
  }
  if (gesture.keys.length > 0 || (gesture.kind === "click" && gesture.button === "middle")) {
    throw new Error("Middle clicks, and clicks with keys held, cannot be sent from this page.");
  }
  if (gesture.kind === "click") return { action: gesture.button === "right" ? "right_click" : "click", ...at };
  const to = { to_x: pixel(gesture.to_x, width), to_y: pixel(gesture.to_y, height) };
  return { action: "drag", ...at, ...to, button: gesture.button };
}

/**
 * Fills the element until the returned function is called.
 * @param {HTMLElement} element
 * @param {Bus} bus
 * @param {Pick<Session, "session_id" | "screen">} session
 * @param {(problem: string) => void} report is given an empty text once a gesture works again
 */
export function follow(element, bus, session, report) {
  const { session_id, screen } = session;
  let shown = { epoch: 0, frame_seq: 0 };
  let closed = false;
  let fetching = false;
  let again = false;

  // The bus keeps no order between calls, so each gesture waits for the one before.
  let sent = Promise.resolve();
  const viewport = new Viewport(element, (gesture) => {
    sent = sent
      .then(() => bus.trigger("computer::act", { session_id, ...requestFor(gesture, screen) }))
      .then(
        () => report(""),
        (problem) => report(wordsOf(problem)),
      );
    return sent;
  });

  async function fetchFrame() {
    const reply = await bus.trigger("computer::frame", { session_id, since_frame: shown.frame_seq });
    if (closed) return;
    // After a restart the same number names another frame.
    const renumbered = reply.epoch !== shown.epoch && !reply.frame && reply.frame_seq > 0;
    shown = renumbered ? { epoch: reply.epoch, frame_seq: 0 } : { epoch: reply.epoch, frame_seq: reply.frame_seq };
    again ||= renumbered;
    if (reply.frame) {
      const bytes = Uint8Array.from(atob(reply.frame), (character) => character.charCodeAt(0));
      await viewport.show(new Blob([bytes], { type: reply.mime }));
    } else if (reply.frame_seq === 0) {
      viewport.clear("Waiting for the first frame.");
    }
    if (!reply.active && !closed) await bus.trigger("computer::screencast::start", { session_id });
  }

  async function refresh() {
    again = true;
    if (fetching) return;
    fetching = true;
    while (again && !closed) {
      again = false;
      await fetchFrame().catch((problem) => {
        shown = { epoch: 0, frame_seq: 0 };
        viewport.clear(`No picture: ${wordsOf(problem)}`);
      });
    }
    fetching = false;
  }

  const unlisten = listen(bus, "computer::frame-changed", { session_id }, () => void refresh());
  const timer = setInterval(refresh, RECHECK_MS);
  const stopCasting = () => void bus.trigger("computer::screencast::stop", { session_id }).catch(() => {});
  addEventListener("pagehide", stopCasting);
  refresh();
  return () => {
    closed = true;
    clearInterval(timer);
    removeEventListener("pagehide", stopCasting);
    unlisten();
    stopCasting();
    element.replaceChildren();
  };
}
