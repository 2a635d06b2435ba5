// Maps the pixels of the last screenshot to points of the viewport.
import { forInput, onScreen, topAt } from "./pointer.js";
import { describe } from "./roles.js";
import { numberOf, queryAll } from "./tree.js";

/** @typedef {{x: number, y: number}} Pixel */
/** @typedef {{width: number, height: number}} Extent */

/** @type {{area: Pixel & Extent, image: Extent, ofViewport: boolean, width: number, panes: Map<Element, Pixel>} | null} */
let lastPicture = null;

function scrolledPanes() {
  const panes = queryAll("*").filter((pane) => pane.scrollTop || pane.scrollLeft);
  return new Map(panes.map((pane) => [pane, { x: pane.scrollLeft, y: pane.scrollTop }]));
}

/** @param {Map<Element, Pixel>} panes */
function scrollPanesAs(panes) {
  let moved = false;
  for (const pane of new Set([...scrolledPanes().keys(), ...panes.keys()])) {
    const { x, y } = panes.get(pane) ?? { x: 0, y: 0 };
    if (!pane.isConnected || (pane.scrollLeft === x && pane.scrollTop === y)) continue;
    pane.scrollTo({ left: x, top: y, behavior: "instant" });
    moved = true;
  }
  return moved;
}

/**
 * @param {(Pixel & Extent) | null} area of the page; null for the viewport
 * @param {Extent} image as the caller was shown it
 */
function notePicture(area, image) {
  lastPicture = { area: area ?? onScreen(), image, ofViewport: !area, width: innerWidth, panes: scrolledPanes() };
}

/**
 * The picture that a screenshot would give now.
 * @param {number} longestEdge
 */
function presentPicture(longestEdge) {
  const density = devicePixelRatio * (visualViewport?.scale ?? 1);
  const area = onScreen();
  const scale = Math.min(density, longestEdge / Math.max(area.width, area.height));
  const image = { width: Math.round(area.width * scale), height: Math.round(area.height * scale) };
  return { area, image, ofViewport: true, width: innerWidth, panes: null };
}

/**
 * The points that the pixels show. If the page has scrolled since, so that something else lies there, it is scrolled back.
 * @param {Pixel[]} pixels
 * @param {number} longestEdge
 * @param {boolean} scrollsBack
 */
function picturedPoints(pixels, longestEdge, scrollsBack) {
  const { area, image, ofViewport, width, panes } = lastPicture ?? presentPicture(longestEdge);
  if (width !== innerWidth) return { resized: true };
  const outside = pixels.find(({ x, y }) => x < 0 || y < 0 || x >= image.width || y >= image.height);
  if (outside) return { outside, image };
  let points = pixels.map(({ x, y }) => ({
    x: area.x + (x * area.width) / image.width,
    y: area.y + (y * area.height) / image.height,
  }));
  let scrolledBack = false;
  if (panes && scrollsBack) {
    const [now, there] = [scrolledPanes(), points.map(topAt)];
    scrolledBack = scrollPanesAs(panes);
    const same = points.every(
      (point, i) => topAt(point) === there[i] && !there[i]?.closest("canvas,img,svg,video,iframe"),
    );
    if (scrolledBack && ofViewport && same) scrolledBack = !scrollPanesAs(now);
  }
  if (!ofViewport) {
    const inView = () => points.map(({ x, y }) => ({ x: x - scrollX, y: y - scrollY }));
    const middle = (/** @type {number[]} */ all) => (Math.min(...all) + Math.max(...all)) / 2;
    if (!inView().every(topAt)) {
      const left = middle(inView().map(({ x }) => x)) - innerWidth / 2;
      scrollBy({ left, top: middle(inView().map(({ y }) => y)) - innerHeight / 2, behavior: "instant" });
    }
    points = inView();
    if (!points.every(topAt)) return { apart: true };
  }
  const ends = [points[0], points[points.length - 1]].map((point) => {
    const hit = topAt(point) ?? document.documentElement;
    const element = hit.closest("a[href],button,label,[role=button]") ?? hit;
    const box = element.getBoundingClientRect();
    // A position is never negative, which it would be on a border.
    const corner = {
      x: Math.min(box.x + element.clientLeft, point.x),
      y: Math.min(box.y + element.clientTop, point.y),
    };
    // The text of a whole layer says nothing about one point of it.
    const what = {
      ...describe(element),
      ...(element.childElementCount > 3 || element.matches("html,body") ? { name: element.ariaLabel ?? "" } : {}),
    };
    return { id: numberOf(element), corner: forInput(corner), what, disabled: element.matches(":disabled") };
  });
  return { points: points.map(forInput), ends, scrolledBack: scrolledBack && ofViewport };
}

export const pictureRequests = {
  notePicture,
  noteShrunk: (/** @type {Extent} */ image) => {
    if (lastPicture) lastPicture.image = image;
  },
  picturedPoints,
};
