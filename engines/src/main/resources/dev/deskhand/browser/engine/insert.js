// Inserts a text whole, as an input method would, in a browser whose protocol has only keys.

/**
 * @param {string} text
 * @returns {Window | null} the frame to ask instead, if the focus is in one
 */
export function insertText(text) {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (focused instanceof HTMLIFrameElement || focused instanceof HTMLFrameElement) return focused.contentWindow;
  // Editors that keep a document of their own take the text from this event, which the command does not send.
  const coming = { inputType: "insertText", data: text, bubbles: true, cancelable: true, composed: true };
  if (focused?.dispatchEvent(new InputEvent("beforeinput", coming))) document.execCommand("insertText", false, text);
  return null;
}
