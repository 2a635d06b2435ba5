// Finds some words in an element's text, to point at them or select them.
import { copiedText, EDITOR_ROOTS, editedText, keyTakerFor, passesKeysOn } from "./editors.js";
import { givenName } from "./roles.js";
import { childrenOf, elementAt, focusedElement, isInline, tidy, UNDRAWN } from "./tree.js";

/** A click anywhere on these does the same. */
export const WHOLE_CONTROLS = "a[href],button,label,summary,[role=button],[role=option],[role=tab],[role=menuitem]";

/**
 * The places of the wanted words in a text. Whole words beat parts of words, and the same case beats another.
 * @param {string} text
 * @param {string} wanted
 */
function placesOf(text, wanted) {
  const words = tidy(wanted)
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replaceAll(" ", "\\s+");
  const whole = `(?<![\\p{L}\\p{N}])${words}(?![\\p{L}\\p{N}])`;
  for (const [pattern, flags] of [
    [whole, "gu"],
    [whole, "giu"],
    [words, "gu"],
    [words, "giu"],
  ]) {
    const found = words ? [...text.matchAll(new RegExp(pattern, flags))] : [];
    if (found.length) return found.map((match) => ({ start: match.index, end: match.index + match[0].length }));
  }
  return [];
}

/**
 * @param {Element} element
 * @param {string} wanted
 * @returns {{ranges: Range[], all: boolean}} `all` if the words name the whole element
 */
export function findWords(element, wanted) {
  let text = "";
  /** @type {{node: Text, start: number}[]} */
  const pieces = [];
  /** @param {Element} parent */
  const gather = (parent) => {
    for (const child of childrenOf(parent)) {
      if (child instanceof Text && child.data) {
        pieces.push({ node: child, start: text.length });
        text += child.data;
      } else if (child instanceof Element && !UNDRAWN.has(child.localName)) {
        const style = getComputedStyle(child);
        const gap = isInline(style) && child.localName !== "br" ? "" : " ";
        text += gap;
        if (style.display !== "none") gather(child);
        text += gap;
      }
    }
  };
  gather(element);
  const ranges = placesOf(text, wanted).map(({ start, end }) => {
    const first = pieces.findLast((piece) => piece.start <= start) ?? pieces[0];
    const last = pieces.findLast((piece) => piece.start < end) ?? first;
    const range = new Range();
    range.setStart(first.node, start - first.start);
    range.setEnd(last.node, end - last.start);
    return range;
  });
  const all = [text, givenName(element)].some((name) => tidy(name).toLowerCase() === tidy(wanted).toLowerCase());
  return { ranges, all };
}

/**
 * Scrolls every pane around the place until it is in the middle.
 * @param {Element} element
 * @param {() => {x: number, y: number}} place
 */
export function bringToMiddle(element, place) {
  for (let pane = /** @type {Element | null} */ (element); pane; pane = pane.parentElement) {
    if (pane === document.scrollingElement || !/auto|scroll/.test(getComputedStyle(pane).overflow)) continue;
    const box = pane.getBoundingClientRect();
    const [left, top] = [place().x - box.x - box.width / 2, place().y - box.y - box.height / 2];
    pane.scrollBy({ left, top, behavior: "instant" });
  }
  scrollBy({ left: place().x - innerWidth / 2, top: place().y - innerHeight / 2, behavior: "instant" });
}

/** @type {Range | null} The words that were last to be selected. */
export let wordsToSelect = null;

/**
 * Selects the words, unless they are not there once, or an editor draws them that only the pointer can select in.
 * @param {number} id
 * @param {string} wanted
 * @param {string} phrase that holds the words, where they stand more than once; may be empty
 */
function selectWords(id, wanted, phrase) {
  const element = elementAt(id);
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    const taker = keyTakerFor(element.parentElement ?? element);
    const places = taker === element || element.type === "password" ? [] : placesOf(element.value, wanted);
    if (places.length === 1) {
      element.focus();
      element.setSelectionRange(places[0].start, places[0].end);
    }
    if (taker !== element) return { times: places.length };
  }
  const drawn = drawingOf(element);
  const phrases = findWords(drawn, phrase).ranges;
  const all = findWords(drawn, wanted).ranges;
  const within = all.filter((one) =>
    phrases.some((around) => around.isPointInRange(one.startContainer, one.startOffset)),
  );
  const ranges = within.length ? within : all;
  if (ranges.length !== 1) return { times: ranges.length };
  wordsToSelect = ranges[0];
  const taker = keyTakerFor(drawn);
  if (taker && !taker.isContentEditable) return { times: 1, byPointer: true };
  const [{ startContainer, startOffset, endContainer, endOffset }] = ranges;
  const holder = startContainer.parentElement ?? element;
  const editor = /** @type {HTMLElement | null} */ (holder.closest("[contenteditable]:not([contenteditable=false])"));
  const focused = focusedElement();
  if (editor) editor.focus();
  else if (focused instanceof HTMLElement) focused.blur();
  bringToMiddle(holder, () => ranges[0].getBoundingClientRect());
  getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  return { times: 1 };
}

/**
 * The element that draws the text of a field, which for a code editor is not the field.
 * @param {Element} element
 */
export function drawingOf(element) {
  const root = element.closest(EDITOR_ROOTS);
  const lines = root?.querySelector(".view-lines,.CodeMirror-code,.ace_text-layer,.xterm-rows");
  return lines && keyTakerFor(lines) === element ? lines : element;
}

function selectedWords() {
  const field = focusedElement();
  if (field && passesKeysOn(field)) return copiedText() ?? "";
  const own = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  return (own && field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0)) || `${getSelection() ?? ""}`;
}

/**
 * The field's text as it will be once the selected words are replaced.
 * @param {number} id
 * @param {string} text
 */
function contentWithSelectionAs(id, text) {
  const field = elementAt(id);
  const words = wordsToSelect?.toString() ?? "";
  const before = new Range();
  before.selectNodeContents(field);
  if (wordsToSelect) before.setEnd(wordsToSelect.startContainer, wordsToSelect.startOffset);
  let earlier = before.toString().split(words).length - 1;
  return editedText(field).replaceAll(words, () => (earlier-- === 0 ? text : words));
}

export const wordRequests = {
  contentWithSelectionAs,
  selectWords,
  selectedWords,
  isPartOfText: (/** @type {number} */ id, /** @type {string} */ wanted) => {
    const { ranges, all } = findWords(elementAt(id), wanted);
    return ranges.length > 0 && !all && !elementAt(id).closest(WHOLE_CONTROLS);
  },
};
