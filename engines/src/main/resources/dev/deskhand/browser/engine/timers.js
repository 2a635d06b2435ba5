// Runs in the page's own world while an action is watched, and tells our script of the work that the page puts off.

/**
 * Each fact is the detail of an event, which is all that passes between worlds.
 * @param {string | null} given the event's name; with "!" after it, it puts everything back. It is null in a document that
 *   is only now loading, which keeps its short timers until a later call hands the name over
 * @param {string} handover
 */
export function reportTimers(given, handover) {
  if (given && !dispatchEvent(new CustomEvent(handover, { detail: given, cancelable: true }))) return;
  const ANSWER_MS = 500;
  const KEPT_TIMER_MS = 1000;
  const UNCLAIMED_MS = 30_000;
  const stop = new AbortController();
  let eventName = given;
  /** @type {Map<unknown, {due: number, source: unknown}>} */
  const kept = new Map();
  /** @param {unknown[]} facts */
  const tell = (...facts) => {
    const [kind, id, delay, , source] = facts;
    if (stop.signal.aborted) return;
    if (eventName) dispatchEvent(new CustomEvent(eventName, { detail: JSON.stringify(facts) }));
    else if (kind === "setTimeout" && Number(delay) <= KEPT_TIMER_MS)
      kept.set(id, { due: performance.now() + Number(delay), source });
    else kept.delete(id);
  };
  const obeyEnd = () => addEventListener(`${eventName}!`, () => stop.abort(), { signal: stop.signal });
  if (given) obeyEnd();
  else {
    setTimeout(() => eventName || stop.abort(), UNCLAIMED_MS);
    /** @param {Event} event */
    const claim = (event) => {
      event.preventDefault();
      eventName = /** @type {CustomEvent} */ (event).detail;
      obeyEnd();
      for (const [id, { due, source }] of kept)
        tell("setTimeout", id, Math.max(0, due - performance.now()), "", source);
    };
    addEventListener(handover, claim, { once: true, signal: stop.signal });
  }
  const input = () => {
    const type = window.event?.type ?? "";
    return window.event instanceof UIEvent || /^(input|change|submit|paste|scroll)$/.test(type) ? type : "";
  };
  /**
   * @param {object} owner
   * @param {string} name
   * @param {(real: Function, self: unknown, values: unknown[]) => unknown} apply
   */
  const wrap = (owner, name, apply) => {
    const real = Reflect.get(owner, name);
    const proxy = new Proxy(real, { apply });
    Reflect.set(owner, name, proxy);
    stop.signal.addEventListener("abort", () => Reflect.get(owner, name) === proxy && Reflect.set(owner, name, real));
  };

  for (const name of ["setTimeout", "setInterval"]) {
    wrap(window, name, (real, self, [work, ...rest]) => {
      if (typeof work !== "function" || stop.signal.aborted) return Reflect.apply(real, self, [work, ...rest]);
      const reported = new Proxy(work, {
        apply(...call) {
          tell("fires", Number(id));
          try {
            return Reflect.apply(...call);
          } finally {
            tell("fired", Number(id));
          }
        },
      });
      /** @type {unknown} */
      const id = Reflect.apply(real, self, [reported, ...rest]);
      const source = Function.prototype.toString.call(work).slice(0, 200);
      tell(name, Number(id), Number(rest[0]) || 0, input(), source);
      return id;
    });
  }
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (real, self, values) => {
      tell("cleared", Number(values[0]));
      return Reflect.apply(real, self, values);
    });
  }

  let messages = 0;
  for (const [owner, name] of /** @type {const} */ ([
    [WebSocket.prototype, "send"],
    [Worker.prototype, "postMessage"],
  ])) {
    wrap(owner, name, (real, self, values) => {
      const result = Reflect.apply(real, self, values);
      const id = --messages;
      if (self instanceof EventTarget && !stop.signal.aborted) {
        tell("asked", id, ANSWER_MS, input(), name);
        self.addEventListener("message", () => tell("cleared", id), { once: true, signal: stop.signal });
      }
      return result;
    });
  }

  // Firefox tells its driver of a request only some time after the page has made it.
  if (!("mozInnerScreenX" in window)) return;
  for (const [owner, name] of /** @type {const} */ ([
    [window, "fetch"],
    [XMLHttpRequest.prototype, "send"],
  ])) {
    wrap(owner, name, (real, self, values) => {
      tell("asked", --messages, ANSWER_MS, input(), name);
      return Reflect.apply(real, self, values);
    });
  }
}
