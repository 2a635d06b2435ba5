// The recent calls, newest first, with their results and pictures.
import { byId, make, toast } from "./dom.js";

/**
 * @typedef {object} Outcome
 * @property {number} millis
 * @property {string | null} code
 * @property {string} text
 * @property {string | null} session
 * @property {{x: number, y: number} | null} point
 * @property {boolean} image
 *
 * @typedef {object} Call
 * @property {number} id
 * @property {string} caller
 * @property {string} tool
 * @property {Record<string, string>} arguments
 * @property {number} started
 * @property {Outcome | null} outcome
 */

const MAX_ROWS = 300;
const THUMBNAIL_WIDTH = 320;
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

/** @param {number} millis */
const duration = (millis) => (millis < 1000 ? `${millis} ms` : `${(millis / 1000).toFixed(1)} s`);

export class Timeline {
  #list = byId("calls", HTMLOListElement);
  #onlyChosen = byId("only-selected", HTMLInputElement);
  /** @type {Map<number, {call: Call, row: HTMLElement}>} */
  #rows = new Map();
  /** @type {import("./link.js").Card | undefined} */
  #chosen;
  #link;
  /** A picture is fetched when it first scrolls into view. */
  #sight = new IntersectionObserver((changes) => {
    for (const { target } of changes.filter((change) => change.isIntersecting)) {
      this.#sight.unobserve(target);
      if (target instanceof HTMLCanvasElement) {
        this.#paint(target, Number(target.dataset.call), THUMBNAIL_WIDTH).catch(() => target.parentElement?.remove());
      }
    }
  });

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
    this.#onlyChosen.addEventListener("change", () => this.choose(this.#chosen));
  }

  /** @param {Call[]} calls */
  add(calls) {
    for (const call of calls) {
      const row = this.#rowOf(call);
      const old = this.#rows.get(call.id);
      if (old) {
        old.row.replaceWith(row);
      } else {
        this.#list.prepend(row);
      }
      this.#rows.set(call.id, { call, row });
    }
    this.#keep(MAX_ROWS);
  }

  clear() {
    this.#keep(0);
  }

  /** @param {import("./link.js").Card | undefined} card */
  choose(card) {
    this.#chosen = card;
    for (const { call, row } of this.#rows.values()) {
      row.hidden = this.#hides(call);
    }
  }

  /** @param {number} count */
  #keep(count) {
    for (const [id, { row }] of [...this.#rows].slice(0, Math.max(0, this.#rows.size - count))) {
      for (const canvas of row.querySelectorAll("canvas")) {
        this.#sight.unobserve(canvas);
      }
      row.remove();
      this.#rows.delete(id);
    }
  }

  /** @param {Call} call */
  #hides({ caller, outcome }) {
    const card = this.#chosen;
    return this.#onlyChosen.checked && (caller !== card?.caller || (outcome?.session ?? card.id) !== card.id);
  }

  /** @param {Call} call */
  #rowOf(call) {
    const { outcome } = call;
    const when = CLOCK.format(call.started);
    const head = make("div", "call-head", make("strong", "", call.tool));
    head.append(make("small", "", `${outcome ? duration(outcome.millis) : "running"} · ${when}`));
    const row = make("li", `call ${outcome ? (outcome.code ? "failed" : "done") : "running"}`, head);
    row.title = `Caller: ${call.caller}`;
    row.hidden = this.#hides(call);
    const given = Object.entries(call.arguments).map(([name, value]) =>
      make("span", "", make("i", "", name), " ", value),
    );
    if (given.length > 0) {
      row.append(make("p", "arguments", ...given));
    }
    // The thumbnail says more than the line that announces it.
    if (outcome && (outcome.text || outcome.code) && !outcome.text.startsWith("[image")) {
      row.append(make("p", "result", outcome.text || `Error: ${outcome.code}`));
    }
    if (outcome?.image) {
      row.append(this.#thumbnailOf(call));
    }
    return row;
  }

  /** @param {Call} call */
  #thumbnailOf(call) {
    const canvas = make("canvas", "");
    canvas.dataset.call = String(call.id);
    this.#sight.observe(canvas);
    const button = make("button", "thumbnail", canvas);
    button.type = "button";
    button.ariaLabel = "Enlarge the picture";
    button.addEventListener("click", () =>
      this.#paint(byId("picture-canvas", HTMLCanvasElement), call.id, Infinity).then(
        () => byId("picture", HTMLDialogElement).showModal(),
        toast,
      ),
    );
    return button;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} call
   * @param {number} widest
   */
  async #paint(canvas, call, widest) {
    const { mime, data } = await this.#link.request("image", { with: { call } });
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    const bitmap = await createImageBitmap(new Blob([bytes], { type: mime }));
    canvas.width = Math.min(widest, bitmap.width);
    canvas.height = Math.ceil((bitmap.height * canvas.width) / bitmap.width);
    const context = canvas.getContext("2d");
    if (context) {
      context.imageSmoothingQuality = "high";
      context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    }
    bitmap.close();
    canvas.dataset.painted = "";
  }
}
