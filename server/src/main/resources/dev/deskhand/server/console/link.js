// The WebSocket to the runtime: requests with replies, pushed news, and frames. It reconnects by itself.
import { signIn } from "./entry.js";

/**
 * @typedef {object} Card
 * @property {string} key
 * @property {string} id
 * @property {string} caller
 * @property {string} workspace
 * @property {"sandbox" | "native" | "remote" | "page"} kind
 * @property {{x: number, y: number, w: number, h: number}} screen
 * @property {boolean} takenOver
 * @property {string} window
 * @property {string} trouble
 *
 * @typedef {{paused: boolean, sessions: Card[], graphs: import("./graph.js").Graph[]}} State
 *
 * @typedef {object} Listener
 * @property {(online: boolean) => void} connection
 * @property {(state: State) => void} state
 * @property {(calls: import("./timeline.js").Call[]) => void} calls
 * @property {(frame: Blob) => void} frame
 *
 * @typedef {{session?: string, with?: object}} Details
 */

const RETRY_MS = 1000;
const PING_MS = 30_000;

export class Refusal extends Error {
  /** @param {{message: string, setting?: string, unconfirmed?: boolean}} error */
  constructor(error) {
    super(error.message);
    this.unconfirmed = error.unconfirmed;
    this.setting = error.setting;
  }
}

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (why: Error) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  #lastEventAt = performance.now();

  constructor() {
    for (const type of ["click", "keydown", "pointerup", "pointermove", "wheel"]) {
      addEventListener(type, (event) => this.#note(event), { capture: true, passive: true });
    }
    setInterval(() => this.request("ping").catch(() => {}), PING_MS);
  }

  /** @param {Listener} listener */
  async keepOpen(listener) {
    for (;;) {
      const key = await signIn().catch(() => null);
      if (key) {
        await this.#serve(key, listener);
      }
      listener.connection(false);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /**
   * @param {string} op
   * @param {Details} [details]
   * @returns {Promise<any>}
   */
  request(op, details) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) {
        throw new Error("the runtime is not connected, so nothing was done.");
      }
      const id = ++this.#lastId;
      const age = Math.max(0, Math.round(performance.now() - this.#lastEventAt));
      this.#waiting.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ id, op, age, ...details }));
    });
  }

  nextFrame() {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send("next");
    }
  }

  /**
   * A busy page handles events late, so the runtime is told when the cause of a request really happened.
   * @param {Event} event
   */
  #note(event) {
    this.#lastEventAt = event.timeStamp;
  }

  /**
   * @param {string} key
   * @param {Listener} listener
   */
  async #serve(key, listener) {
    const address = new URL(`console/socket?token=${key}`, location.href.replace(/^http/, "ws"));
    const socket = new WebSocket(address);
    this.#socket = socket;
    socket.onopen = () => listener.connection(true);
    socket.onmessage = ({ data }) =>
      data instanceof Blob ? listener.frame(data) : this.#receive(JSON.parse(data), listener);
    await new Promise((resolve) => socket.addEventListener("close", resolve));
    for (const { reject } of this.#waiting.values()) {
      reject(new Error("the connection broke before the runtime answered."));
    }
    this.#waiting.clear();
  }

  /**
   * @param {any} message
   * @param {Listener} listener
   */
  #receive(message, listener) {
    if (message.type === "state") {
      listener.state(message);
    } else if (message.type === "calls") {
      listener.calls(message.calls);
    } else {
      const waiting = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if (message.error) {
        waiting?.reject(new Refusal(message.error));
      } else {
        waiting?.resolve(message.value);
      }
    }
  }
}
