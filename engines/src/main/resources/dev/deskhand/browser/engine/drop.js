// Runs in the page's own world. Firefox begins a native drag for a driven mouse and never ends it, so the drag that the
// page agrees to is called off and carried on from here, with the mouse's events turned into those of a drag.

export function carryNextDrag() {
  const over = new AbortController();
  const first = { capture: true, signal: over.signal };
  /** @type {EventTarget | undefined} */
  let source;
  /** @type {EventTarget | undefined} */
  let under;
  let accepted = false;
  const dataTransfer = new DataTransfer();
  // These two keep no value on a transfer that a script made.
  Object.defineProperty(dataTransfer, "effectAllowed", { value: "all", writable: true });
  Object.defineProperty(dataTransfer, "dropEffect", { value: "none", writable: true });

  /**
   * @param {EventTarget | undefined} target
   * @param {string} type
   * @param {MouseEvent} mouse
   * @returns {boolean} whether the page called the event's default off
   */
  const fire = (target, type, mouse) => {
    const { clientX, clientY, screenX, screenY, ctrlKey, shiftKey, altKey, metaKey } = mouse;
    const place = { clientX, clientY, screenX, screenY, ctrlKey, shiftKey, altKey, metaKey };
    const event = new DragEvent(type, { ...place, bubbles: true, cancelable: true, composed: true, view: window });
    Object.defineProperty(event, "dataTransfer", { value: dataTransfer });
    return target?.dispatchEvent(event) === false;
  };

  /** @param {Event} event */
  const hide = (event) => {
    if (source) event.stopImmediatePropagation();
  };

  addEventListener(
    "dragstart",
    (event) => {
      if (!event.isTrusted) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      for (const type of event.dataTransfer?.types ?? []) {
        dataTransfer.setData(type, event.dataTransfer?.getData(type) ?? "");
      }
      const dragged = event.composedPath()[0];
      if (!source && !fire(dragged, "dragstart", event)) source = dragged;
    },
    first,
  );
  addEventListener(
    "mousemove",
    (event) => {
      if (!source) return;
      hide(event);
      const now = event.composedPath()[0];
      fire(source, "drag", event);
      if (now !== under) {
        fire(now, "dragenter", event);
        fire(under, "dragleave", event);
        under = now;
      }
      dataTransfer.dropEffect = dataTransfer.effectAllowed.startsWith("copy") ? "copy" : "move";
      accepted = fire(under, "dragover", event) && dataTransfer.dropEffect !== /** @type {string} */ ("none");
    },
    first,
  );
  addEventListener("pointermove", hide, first);
  addEventListener("pointerup", hide, first);
  addEventListener("click", hide, first);
  addEventListener(
    "mouseup",
    (event) => {
      setTimeout(() => over.abort());
      if (!source) return;
      hide(event);
      if (!accepted) dataTransfer.dropEffect = "none";
      fire(under, accepted ? "drop" : "dragleave", event);
      fire(source, "dragend", event);
    },
    first,
  );
}
