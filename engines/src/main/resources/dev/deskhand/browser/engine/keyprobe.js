// Runs in the page's own world, where its handlers can be seen to look at an event.

const NO_KEY = { key: "Unidentified", code: "", keyCode: 0, which: 0, charCode: 0, ctrlKey: false, metaKey: false };

/**
 * Reports if no handler asks which key was pressed in the focused field. The events name no key, like those that a
 * browser sends when it fills a field itself.
 * @param {string} report the type of the event that says so
 */
export function probeKeys(report) {
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  let asked = false;
  for (const type of ["keydown", "keypress", "keyup"]) {
    const event = new KeyboardEvent(type, { bubbles: true, composed: true, cancelable: true });
    for (const [name, value] of Object.entries(NO_KEY)) {
      Object.defineProperty(event, name, {
        get() {
          asked = true;
          return value;
        },
      });
    }
    if (!asked) field?.dispatchEvent(event);
  }
  if (!asked) dispatchEvent(new Event(report));
}
