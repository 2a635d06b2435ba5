// Sliders that a page draws itself.
import { elementAt } from "./tree.js";

/**
 * The handle that the element is, or the only one that it holds.
 * @param {Element} element
 */
export function sliderFor(element) {
  const handles = element.matches("[role=slider]") ? [element] : [...element.querySelectorAll("[role=slider]")];
  const [handle] = handles;
  return handles.length === 1 && !(handle instanceof HTMLInputElement) && handle.ariaValueNow ? handle : null;
}

/** @param {number} id */
export function sliderState(id) {
  const handle = elementAt(id);
  return {
    now: Number(handle.ariaValueNow),
    least: Number(handle.ariaValueMin ?? Number.NaN),
    most: Number(handle.ariaValueMax ?? Number.NaN),
    upright: handle.ariaOrientation === "vertical",
  };
}
