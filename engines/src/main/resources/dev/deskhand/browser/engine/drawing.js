// What changes on a page while its text and controls stay the same: pixels, styles, the selection and the focus.
import { describe, isPassword, LONGEST_TEXT } from "./roles.js";
import { focusedElement, isVisible, outermost, parentOf, queryAll, UNDRAWN } from "./tree.js";

/**
 * @typedef {object} Touched what mutations have been seen
 * @property {Map<Element, Map<string, string>>} attributes with the values that they had at first
 * @property {Set<Node>} added
 * @property {Map<Node, Node>} removed with the parents that they had
 * @typedef {{sum: number | null, box: DOMRect}} CanvasState the sum is null if the pixels are all alike or cannot be read
 */

const MOST_TOUCHED = 500;
const MOST_CANVASES = 24;
const SAMPLE_EDGE = 1024;

/** A smaller picture is an icon. */
const SMALLEST_PICTURE = 48;

/** Marks that the pointer or the focus leaves on whatever it passes. */
const PASSING_MARK = /focus|hover|ripple|touched|dirty|pristine/i;
const UNSEEN_ATTRIBUTE = /^(id|tabindex|value|aria-(describedby|owns|controls|activedescendant))$/;

/**
 * @param {Touched} touched
 * @param {MutationRecord} record
 */
export function noteMutation({ attributes, added, removed }, record) {
  const { target, attributeName: name } = record;
  if (name && target instanceof Element) {
    if (UNSEEN_ATTRIBUTE.test(name) || PASSING_MARK.test(name)) return;
    const values = attributes.get(target) ?? new Map();
    if (!values.has(name)) values.set(name, record.oldValue ?? "");
    if (attributes.size < MOST_TOUCHED) attributes.set(target, values);
  }
  for (const node of record.removedNodes)
    if (!added.delete(node) && removed.size < MOST_TOUCHED) removed.set(node, target);
  for (const node of record.addedNodes) if (added.size < MOST_TOUCHED) added.add(node);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} old
 */
function attributeChange(element, name, old) {
  const now = element.getAttribute(name) ?? "";
  if (name !== "class") return now === old ? "" : name;
  const [had, has] = [old, now].map((list) => list.split(/\s+/).filter((one) => one && !PASSING_MARK.test(one)));
  const signed = [
    ...has.filter((one) => !had.includes(one)).map((one) => `+${one}`),
    ...had.filter((one) => !has.includes(one)).map((one) => `-${one}`),
  ];
  return signed.length ? `class ${signed.slice(0, 3).join(" ")}` : "";
}

/** @param {Element} element */
function outerSvg(element) {
  let svg = element.closest("svg");
  while (svg?.ownerSVGElement) svg = svg.ownerSVGElement;
  return svg;
}

/** @param {Element} element */
function isPicture(element) {
  const { width, height } = element.getBoundingClientRect();
  return width >= SMALLEST_PICTURE && height >= SMALLEST_PICTURE;
}

/**
 * The drawings and the other elements that are not as they were, whatever came and went between.
 * @param {Touched} touched
 */
export function redrawn({ attributes, added, removed }) {
  /** @type {Map<Element, string>} */
  const changed = new Map();
  for (const [element, values] of attributes) {
    const how = [...values].map(([name, old]) => attributeChange(element, name, old)).filter(Boolean);
    const around = parentOf(element);
    const mayHaveGone = values.has("style") || values.has("class");
    if (
      how.length &&
      (isVisible(element) ||
        (element.childElementCount && element.checkVisibility?.()) ||
        (mayHaveGone && around && isVisible(around)))
    ) {
      changed.set(element, how.slice(0, 3).join(", "));
    }
  }
  const gone = [...removed].filter(([node]) => !node.isConnected);
  for (const [node, parent] of [...gone, ...[...added].map((one) => [one, one.parentNode])]) {
    const counts =
      node instanceof Element
        ? !UNDRAWN.has(node.localName) && (!node.isConnected || isVisible(node))
        : !!node?.textContent?.trim();
    const passing = [node, parent].some(
      (one) => one instanceof Element && /ripple/i.test(one.getAttribute("class") ?? ""),
    );
    if (counts && !passing && parent instanceof Element && parent.checkVisibility?.() && !changed.has(parent)) {
      changed.set(parent, "");
    }
  }
  const elements = [...changed.keys()].filter((element) => element.isConnected);
  const drawings = new Set(elements.map(outerSvg).filter((svg) => svg !== null && isPicture(svg)));
  const others = outermost(elements.filter((element) => !drawings.has(outerSvg(element))));
  return {
    drawings: [...drawings].filter((svg) => svg !== null).map(placeOf),
    looks: others.slice(0, 2).map((element) => ({ ...placeOf(element), how: changed.get(element) })),
    moreLooks: Math.max(0, others.length - 2),
  };
}

/**
 * Names an element, and what it is a part of if it has no id of its own.
 * @param {Element} element
 */
function placeOf(element) {
  const own = describe(element);
  const around = element.id || own.name ? null : element.closest("[id]");
  return { ...own, name: own.name.length > 80 ? "" : own.name, within: around ? describe(around).tag : "" };
}

/** @param {HTMLCanvasElement} canvas */
function pixelSum(canvas) {
  try {
    const [width, height] = [Math.min(canvas.width, SAMPLE_EDGE), Math.min(canvas.height, SAMPLE_EDGE)];
    const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!copy) return null;
    copy.drawImage(canvas, 0, 0, width, height);
    const pixels = new Int32Array(copy.getImageData(0, 0, width, height).data.buffer);
    let sum = 0;
    let differing = 0;
    for (let i = 0; i < pixels.length; i++) {
      sum = Math.imul(sum ^ pixels[i], 0x01000193) ^ (sum >>> 15);
      differing |= pixels[i] ^ pixels[0];
    }
    return differing ? sum : null;
  } catch {
    // It has no size, or holds another origin's picture.
    return null;
  }
}

/** @returns {Map<HTMLCanvasElement, CanvasState>} */
export function canvasStates() {
  const canvases = /** @type {HTMLCanvasElement[]} */ (queryAll("canvas")).filter(isVisible);
  const placed = canvases.map((canvas) => ({ canvas, box: canvas.getBoundingClientRect() }));
  const nearest = placed.sort((a, b) => Math.abs(a.box.y) - Math.abs(b.box.y)).slice(0, MOST_CANVASES);
  return new Map(nearest.map(({ canvas, box }) => [canvas, { sum: pixelSum(canvas), box }]));
}

/**
 * Whether only a screenshot can tell what the canvas shows, as with WebGL, which reads as blank once it is on screen.
 * @param {CanvasState} state
 */
export function needsScreenshot({ sum, box }) {
  const inView = box.bottom > 0 && box.right > 0 && box.top < innerHeight && box.left < innerWidth;
  return sum === null && inView && box.width >= SMALLEST_PICTURE && box.height >= SMALLEST_PICTURE;
}

/**
 * The canvases that have other pixels, and those whose pixels say nothing, with their boxes if they stayed in place.
 * @param {Map<HTMLCanvasElement, CanvasState>} before
 */
export function repainted(before) {
  const painted = [];
  const unread = [];
  for (const [canvas, was] of before) {
    if (!canvas.isConnected) continue;
    const now = { sum: pixelSum(canvas), box: canvas.getBoundingClientRect() };
    if (now.sum !== was.sum) painted.push(placeOf(canvas));
    else if (needsScreenshot(now)) {
      const { x, y, width, height } = now.box;
      const box = x === was.box.x && y === was.box.y ? { x, y, width, height, across: innerWidth } : null;
      unread.push({ ...placeOf(canvas), box });
    }
  }
  return { painted, unread };
}

/** The selected text, where the caret is, and what has the focus or stands for it in a list. */
export function attention() {
  const focused = focusedElement();
  const pointed = focused?.getAttribute("aria-activedescendant");
  const active = focused && pointed ? /** @type {Document} */ (focused.getRootNode()).getElementById(pointed) : null;
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    const [from, to] = [focused.selectionStart ?? 0, focused.selectionEnd ?? 0];
    const selected = isPassword(focused) ? "" : focused.value.slice(from, to).slice(0, LONGEST_TEXT);
    return { focused: active ?? focused, selected, node: focused, offset: to };
  }
  const selection = getSelection();
  const selected = String(selection ?? "").slice(0, LONGEST_TEXT);
  return { focused: active ?? focused, selected, node: selection?.focusNode, offset: selection?.focusOffset };
}
