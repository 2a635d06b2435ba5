// Editors and terminals, which keep their text elsewhere than in the element that takes the keys.
import { childrenOf, elementAt, focusedElement, holds, parentOf, UNDRAWN } from "./tree.js";

const TERMINAL_ROOTS = ".xterm,.terminal,.wterm,x-screen";
export const EDITOR_ROOTS = ".monaco-editor,.cm-editor,.CodeMirror,.ace_editor,.xterm";
const FOR_PASTE_MS = 500;
const KEY_TAKERS = ".native-edit-context,.cm-content,textarea:not([aria-hidden=true])";

/**
 * The element that takes the keys for the code editor or terminal that this one is drawn in.
 * @param {Element} element
 * @returns {HTMLElement | null}
 */
export function keyTakerFor(element) {
  // An editor hides the text area that it was made from, and stands after it.
  const replaced = element.matches("textarea") && !element.checkVisibility() ? element.nextElementSibling : null;
  if (replaced) return keyTakerFor(replaced) ?? replaced.querySelector("[contenteditable=true],iframe");
  if (element.matches("input,textarea")) return null;
  const own = element.querySelectorAll(EDITOR_ROOTS);
  const root = element.closest(EDITOR_ROOTS) ?? (own.length === 1 ? own[0] : null);
  // Monaco's search box is a text area too, and comes later.
  return /** @type {HTMLElement | null} */ (root?.querySelector(KEY_TAKERS) ?? null);
}

/**
 * Whether the element only passes keys on to something that is drawn elsewhere.
 * @param {Element} field
 */
export function passesKeysOn(field) {
  if (Reflect.get(field, "editContext")) return true;
  if (field.matches(KEY_TAKERS) && field.closest(EDITOR_ROOTS)) return field === keyTakerFor(parentOf(field) ?? field);
  if (!(field instanceof HTMLTextAreaElement) || !field.checkVisibility()) return false;
  const { width, height } = field.getBoundingClientRect();
  return width < 12 || height < 6 || getComputedStyle(field).opacity === "0";
}

/** @param {Element} field */
export function isTerminalInput(field) {
  return passesKeysOn(field) && (field.closest(TERMINAL_ROOTS) !== null || /terminal/i.test(field.ariaLabel ?? ""));
}

/**
 * The text of an element with its line breaks. Placeholders and other parts that cannot be edited are left out.
 * @param {Element} element
 * @returns {string}
 */
export function editedText(element) {
  let text = "";
  for (const child of childrenOf(element)) {
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element && !UNDRAWN.has(child.localName)) {
      const { display } = getComputedStyle(child);
      if (display === "none" || child.getAttribute("contenteditable") === "false") continue;
      const ownLine = child.localName === "br" || !/^(inline|contents)/.test(display);
      text += ownLine ? `\n${editedText(child)}\n` : editedText(child);
    }
  }
  return text.replace(/[\u200b\ufeff]/g, "");
}

/**
 * Sends the focused element a clipboard event with a clipboard of its own, so the user's is neither read nor changed.
 * @param {"copy" | "paste"} type
 * @param {string | null} text
 */
function clipboardEvent(type, text) {
  const clipboardData = new DataTransfer();
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
  if (text !== null) event.clipboardData?.setData("text/plain", text);
  // Without a list of files, be it empty, Monaco looks for one on the real clipboard, and waits for leave to read that.
  if (text !== null && focusedElement()?.closest(".monaco-editor")) event.clipboardData?.setData("text/uri-list", "#");
  const taken = !(focusedElement() ?? document.body).dispatchEvent(event);
  return { taken, text: event.clipboardData?.getData("text/plain") ?? "" };
}

/** What a copy would give now; null if the page offers nothing. */
export function copiedText() {
  const copy = clipboardEvent("copy", null);
  if (copy.taken || copy.text) return copy.text;
  const field = focusedElement();
  const selected =
    field instanceof HTMLTextAreaElement ? field.value.slice(field.selectionStart, field.selectionEnd) : "";
  return selected || null;
}

/**
 * Where the page may draw what was typed into the field.
 * @param {Element} field
 */
function surroundings(field) {
  return field.closest(`${EDITOR_ROOTS},${TERMINAL_ROOTS}`) ?? parentOf(parentOf(field) ?? field) ?? field;
}

/**
 * How often the text is drawn around the field, and whether an element there holds just that text.
 * @param {number} id
 * @param {string} text
 */
function drawnNear(id, text) {
  const field = elementAt(id);
  const around = surroundings(field);
  // A terminal wraps lines anywhere.
  const bare = (/** @type {string} */ some) => some.replace(/\s+/g, "");
  const times = bare(text) ? bare(editedText(around)).split(bare(text)).length - 1 : 0;
  // The known editors draw only the lines in view.
  const near = field.closest(EDITOR_ROOTS)
    ? []
    : [...(parentOf(field)?.children ?? [])].filter((one) => !holds(one, field));
  return { times, whole: near.some((one) => one.textContent === text), drawsText: bare(editedText(around)) !== "" };
}

/**
 * Tells whether the page took the paste, once it has drawn something. An editor may apply a paste a moment later, and drop
 * it if a key comes first.
 * @param {string} text
 */
async function pasteText(text) {
  const around = surroundings(focusedElement() ?? document.body);
  const before = around.textContent;
  const { taken } = clipboardEvent("paste", text);
  for (const began = performance.now(); taken && performance.now() - began < FOR_PASTE_MS; ) {
    if (around.textContent !== before) break;
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return taken;
}

export const editorRequests = {
  copiedText,
  drawnNear,
  paste: pasteText,
};
