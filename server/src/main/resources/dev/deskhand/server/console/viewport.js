// Shows a desktop's frames, and turns what a person does on them into gestures. It knows nothing of how either
// travels and imports nothing, so any page can use it, together with viewport.css.

/**
 * Positions are fractions of the picture's width and height. With the pointer, `keys` are the held modifiers.
 * @typedef {{x: number, y: number}} Place
 * @typedef {"left" | "middle" | "right"} Button
 * @typedef {({kind: "move"} & Place)
 *   | ({kind: "click", button: Button, keys: string[]} & Place)
 *   | ({kind: "drag", to_x: number, to_y: number, button: Button, keys: string[]} & Place)
 *   | ({kind: "scroll", direction: "up" | "down" | "left" | "right", ticks: number} & Place)
 *   | {kind: "type", text: string}
 *   | {kind: "press", keys: string[]}} Gesture
 */

/** @type {Button[]} */
const BUTTONS = ["left", "middle", "right"];
const DRAG_PIXELS = 5;
const TICK_PIXELS = 100;
const MAX_TICKS = 30;
const MAX_TEXT = 20_000;

/** Keys that do nothing alone, or that belong to this computer's own way of making a character. */
const UNSENT = /^(Shift|Control|Alt|AltGraph|Meta|OS|Fn|CapsLock|NumLock|Dead|Compose|Process|Unidentified)$/;

/** @param {MouseEvent | KeyboardEvent} event */
function modifiersOf(event) {
  const held = { ctrl: event.ctrlKey, shift: event.shiftKey, alt: event.altKey, meta: event.metaKey };
  return Object.entries(held).flatMap(([name, down]) => (down ? [name] : []));
}

export class Viewport {
  /** Whether moving the pointer, with no button down, is sent too. */
  followsPointer = false;

  #frame = document.createElement("div");
  #canvas = document.createElement("canvas");
  /** Takes the keyboard, since only a text field receives composed and pasted text. */
  #keys = document.createElement("textarea");
  #notice = document.createElement("p");
  #send;
  /** @type {PointerEvent | null} */
  #pressed = null;
  /** @type {Place | null} */
  #hover = null;
  #moving = false;
  #wheel = { x: 0, y: 0 };
  #generation = 0;

  /**
   * @param {HTMLElement} host is filled as far as the picture's shape allows
   * @param {(gesture: Gesture) => Promise<unknown>} send must not reject
   */
  constructor(host, send) {
    this.#send = send;
    host.classList.add("viewport");
    this.#frame.className = "viewport-frame";
    this.#canvas.tabIndex = 0;
    this.#canvas.role = "button";
    this.#canvas.ariaLabel = "Live desktop. Press Enter to give it the keyboard.";
    this.#keys.tabIndex = -1;
    this.#keys.ariaLabel = "Keys go to the desktop. Press Shift and Escape to leave.";
    this.#keys.autocapitalize = "off";
    this.#keys.spellcheck = false;
    this.#frame.append(this.#canvas, this.#keys, this.#notice);
    host.append(this.#frame);
    this.#listenToPointer();
    this.#listenToKeys();
  }

  /** @param {Blob} picture */
  async show(picture) {
    const generation = this.#generation;
    const bitmap = await createImageBitmap(picture);
    if (generation === this.#generation) {
      if (this.#canvas.width !== bitmap.width || this.#canvas.height !== bitmap.height) {
        this.#canvas.width = bitmap.width;
        this.#canvas.height = bitmap.height;
        this.#frame.style.setProperty("--shape", String(bitmap.width / bitmap.height));
      }
      this.#canvas.getContext("2d", { alpha: false })?.drawImage(bitmap, 0, 0);
      this.#frame.dataset.live = "";
    }
    bitmap.close();
  }

  /**
   * Takes the picture away, so that an old one never passes for live.
   * @param {string} why
   */
  clear(why) {
    this.#generation++;
    this.#notice.textContent = why;
    delete this.#frame.dataset.live;
  }

  /**
   * Draws a ring that fades, such as where an agent clicked.
   * @param {Place} place
   */
  mark({ x, y }) {
    const ring = document.createElement("span");
    ring.className = "viewport-ring";
    ring.style.left = `${x * 100}%`;
    ring.style.top = `${y * 100}%`;
    this.#frame.append(ring);
    setTimeout(() => ring.remove(), 900);
  }

  #listenToPointer() {
    const canvas = this.#canvas;
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("mousedown", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pressed = event;
      this.#hover = null;
      this.#keys.focus({ preventScroll: true });
    });
    canvas.addEventListener("pointercancel", () => {
      this.#pressed = null;
    });
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointermove", (event) => {
      if (this.followsPointer && !this.#pressed) {
        this.#hover = this.#placeOf(event);
        this.#follow();
      }
    });
    canvas.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
  }

  /** @param {PointerEvent} up */
  #release(up) {
    const down = this.#pressed;
    const button = down && BUTTONS[down.button];
    this.#pressed = null;
    if (!down || !button) {
      return;
    }
    const press = { ...this.#placeOf(down), button, keys: modifiersOf(down) };
    const to = this.#placeOf(up);
    const dragged = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) >= DRAG_PIXELS;
    this.#send(dragged ? { kind: "drag", ...press, to_x: to.x, to_y: to.y } : { kind: "click", ...press });
  }

  /** One move travels at a time, and the newest place wins. */
  async #follow() {
    if (this.#moving) {
      return;
    }
    this.#moving = true;
    for (let place = this.#hover; place; place = this.#hover) {
      this.#hover = null;
      await this.#send({ kind: "move", ...place });
    }
    this.#moving = false;
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    // Someone who is only watching must not scroll the desktop by passing over it.
    if (!this.followsPointer && document.activeElement !== this.#keys) {
      return;
    }
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : TICK_PIXELS / 3;
    this.#wheel.x += event.deltaX * unit;
    this.#wheel.y += event.deltaY * unit;
    const axis = Math.abs(this.#wheel.x) > Math.abs(this.#wheel.y) ? "x" : "y";
    const ticks = Math.trunc(this.#wheel[axis] / TICK_PIXELS);
    if (ticks !== 0) {
      this.#wheel = { x: 0, y: 0 };
      const direction = axis === "x" ? (ticks < 0 ? "left" : "right") : ticks < 0 ? "up" : "down";
      this.#send({ kind: "scroll", ...this.#placeOf(event), direction, ticks: Math.min(Math.abs(ticks), MAX_TICKS) });
    }
  }

  #listenToKeys() {
    this.#canvas.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") {
        event.preventDefault();
        this.#keys.focus({ preventScroll: true });
      }
    });
    this.#keys.addEventListener("keydown", (event) => this.#press(event));
    this.#keys.addEventListener("compositionend", () => this.#type());
    this.#keys.addEventListener("input", (event) => {
      if (!(event instanceof InputEvent && event.isComposing)) {
        this.#type();
      }
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const character = [...event.key].length === 1;
    // On a Mac, Option makes characters as AltGr does elsewhere.
    const alt = event.altKey && /^[ -~]$/.test(event.key) && !navigator.platform.startsWith("Mac");
    const command = (event.ctrlKey || event.metaKey || alt) && !event.getModifierState("AltGraph");
    const pastes = command && event.shiftKey && event.key.toLowerCase() === "v";
    if (event.isComposing || UNSENT.test(event.key) || (character && !command) || pastes) {
      return;
    }
    event.preventDefault();
    if (event.key === "Escape" && event.shiftKey) {
      this.#canvas.focus();
    } else {
      this.#send({ kind: "press", keys: [...modifiersOf(event), event.key] });
    }
  }

  #type() {
    const characters = [...this.#keys.value];
    this.#keys.value = "";
    for (let at = 0; at < characters.length; at += MAX_TEXT) {
      this.#send({ kind: "type", text: characters.slice(at, at + MAX_TEXT).join("") });
    }
  }

  /** @param {MouseEvent} event */
  #placeOf(event) {
    const box = this.#canvas.getBoundingClientRect();
    const within = (/** @type {number} */ fraction) => Math.min(1, Math.max(0, fraction));
    return { x: within((event.clientX - box.left) / box.width), y: within((event.clientY - box.top) / box.height) };
  }
}
