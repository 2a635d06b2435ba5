// Runs in the page's own world, where the debugger's console can see the listeners that scripts have added.

/**
 * @param {string} eventName
 * @param {(target: Element) => Record<string, unknown>} listenersOf
 * @param {Document | ShadowRoot} root
 */
export function pointOutListeners(eventName, listenersOf, root = document) {
  for (const element of root.querySelectorAll(":not(a[href],button,input,select,textarea,option,svg *)")) {
    const heard = listenersOf(element);
    if (heard.click || heard.mousedown || heard.mouseup || heard.pointerdown || heard.dblclick || heard.drop) {
      element.dispatchEvent(new Event(eventName, { composed: true }));
    }
    if (element.shadowRoot) pointOutListeners(eventName, listenersOf, element.shadowRoot);
  }
}
