// The list of sessions.
import { byId, make } from "./dom.js";

/** @typedef {import("./link.js").Card} Card */

const KINDS = { sandbox: "Sandbox", native: "This computer", remote: "Remote desktop", page: "Browser page" };

/** @param {Card} card */
export function nameOf(card) {
  return card.id === "native" ? KINDS.native : `${KINDS[card.kind]} ${card.id}`;
}

export class Rail {
  #list = byId("sessions", HTMLUListElement);
  /** @type {Map<string, HTMLButtonElement>} Kept between updates, so that none loses the focus. */
  #buttons = new Map();
  #choose;

  /** @param {(key: string) => void} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /**
   * @param {Card[]} cards
   * @param {string} chosen
   */
  show(cards, chosen) {
    for (const [key, button] of this.#buttons) {
      if (!cards.some((card) => card.key === key)) {
        button.parentElement?.remove();
        this.#buttons.delete(key);
      }
    }
    for (const card of cards) {
      const button = this.#buttons.get(card.key) ?? this.#add(card);
      button.ariaCurrent = String(card.key === chosen);
      button.toggleAttribute("data-taken", card.takenOver);
    }
  }

  /** @param {Card} card */
  #add(card) {
    const owner = card.workspace || "Started here";
    const button = make(
      "button",
      `session ${card.kind}`,
      make("span", "glyph"),
      make("strong", "", nameOf(card)),
      make("small", "", card.kind === "page" ? owner : `${owner} · ${card.screen.w}×${card.screen.h}`),
    );
    button.type = "button";
    button.title = `Caller: ${card.caller}`;
    button.addEventListener("click", () => this.#choose(card.key));
    this.#list.append(make("li", "", button));
    this.#buttons.set(card.key, button);
    return button;
  }
}
