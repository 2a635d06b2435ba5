// The chosen session: its live picture, and the buttons that work on it.
import { control } from "./control.js";
import { ask, byId, toast } from "./dom.js";
import { Refusal } from "./link.js";
import { nameOf } from "./rail.js";
import { Viewport } from "./viewport.js";

/** @typedef {import("./link.js").Card} Card */

const KEYS = "Shift+Esc takes the keyboard back; Ctrl+Shift+V pastes from this computer.";

export class Stage {
  #link;
  #viewport;
  /** @type {Card | undefined} */
  #card;
  #watched = "";
  /** How many changes of session the runtime has yet to confirm. Until then, frames are of the old one. */
  #switching = 0;
  #verifying = false;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
    this.#viewport = new Viewport(byId("screen", HTMLElement), (gesture) => this.#send(gesture).catch(toast));
    byId("take-over", HTMLButtonElement).addEventListener("click", () => this.#toggle().catch(toast));
    byId("stop", HTMLButtonElement).addEventListener("click", () => this.#stop().catch(toast));
    document.addEventListener("visibilitychange", () => this.#watch());
  }

  /** @param {Card | undefined} card */
  show(card) {
    this.#card = card;
    for (const id of ["toolbar", "screen", "hint"]) {
      byId(id, HTMLElement).hidden = !card;
    }
    this.#watch();
    if (!card) {
      return;
    }
    byId("stage", HTMLElement).toggleAttribute("data-taken", card.takenOver);
    byId("session-name", HTMLElement).textContent = nameOf(card);
    byId("window-title", HTMLElement).textContent = card.window;
    byId("take-over", HTMLElement).textContent = card.takenOver ? "Hand back" : "Take over";
    byId("hint", HTMLElement).textContent = card.takenOver
      ? `You have this desktop, and agents wait until you hand it back. ${KEYS}`
      : `Click the picture to use this desktop. ${KEYS}`;
    const onlyWatched = card.kind === "page";
    byId("screen", HTMLElement).inert = onlyWatched;
    for (const id of ["take-over", "stop", "hint"]) {
      byId(id, HTMLElement).hidden = onlyWatched;
    }
    this.#viewport.followsPointer = card.takenOver;
    if (card.trouble) {
      this.#viewport.clear(`No picture: ${card.trouble}.`);
    }
  }

  /** @param {Blob} frame */
  async draw(frame) {
    if (this.#switching === 0) {
      await this.#viewport.show(frame).finally(() => this.#link.nextFrame());
    }
  }

  /** @param {import("./timeline.js").Call} call */
  pointOut({ caller, outcome }) {
    const card = this.#card;
    if (card && outcome?.point && caller === card.caller && outcome.session === card.id) {
      const { x, y, w, h } = card.screen;
      this.#viewport.mark({ x: (outcome.point.x - x) / w, y: (outcome.point.y - y) / h });
    }
  }

  /** A hidden tab watches nothing, so it costs nothing and keeps no session from its idle stop. */
  async #watch() {
    const session = document.hidden ? "" : (this.#card?.key ?? "");
    if (session === this.#watched) {
      return;
    }
    this.#watched = session;
    this.#viewport.clear("Waiting for the picture…");
    this.#switching++;
    // A session that has just ended, or a broken link, shows in the next state.
    await this.#link.request("watch", session ? { session } : {}).catch(() => {});
    this.#switching--;
    this.#link.nextFrame();
  }

  /**
   * A refused gesture is never sent later: it may have been an agent's.
   * @param {import("./viewport.js").Gesture} gesture
   */
  async #send(gesture) {
    try {
      await this.#link.request("input", { session: this.#card?.key, with: gesture });
    } catch (problem) {
      if (gesture.kind === "move" || this.#verifying) {
        return;
      }
      if (!(problem instanceof Refusal && problem.unconfirmed)) {
        throw problem;
      }
      this.#verifying = true;
      await control(this.#link, "use this desktop", "verify").finally(() => {
        this.#verifying = false;
      });
    }
  }

  async #toggle() {
    const card = this.#card;
    if (card?.takenOver) {
      await control(this.#link, `hand back ${nameOf(card)}`, "hand_back", { session: card.key });
    } else if (card) {
      await control(this.#link, `take over ${nameOf(card)}`, "take_over", { session: card.key });
    }
  }

  async #stop() {
    const card = this.#card;
    if (card && (card.kind !== "sandbox" || (await ask(byId("stopping", HTMLDialogElement))))) {
      await control(this.#link, `stop ${nameOf(card)}`, "stop", { session: card.key });
    }
  }
}
