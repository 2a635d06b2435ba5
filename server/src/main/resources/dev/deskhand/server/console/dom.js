// Small ways to reach and build the page. Text only ever goes in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page lacks #${id}`);
  }
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Shows a modal dialog, and gives its return value once it has closed.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>}
 */
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** @param {unknown} problem an error or a clause */
export function sentence(problem) {
  const text = problem instanceof Error ? problem.message : String(problem);
  return /^\w+_/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

let toastTimer = 0;

/** @param {unknown} message */
export function toast(message) {
  const box = byId("toast", HTMLElement);
  box.textContent = sentence(message);
  box.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => box.togglePopover(false), 6000);
}
