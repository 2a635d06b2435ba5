// What an element is, what it is called and what state it is in.
import { isFrame, parentOf, textOf, tidy } from "./tree.js";

/** @param {string} list */
const words = (list) => new Set(list.split(" "));

/** @param {string} pairs */
const table = (pairs) => new Map(pairs.split(" ").map((pair) => /** @type {[string, string]} */ (pair.split(":"))));

const TAG_ROLES = table(
  "button:button summary:button textarea:textbox option:option optgroup:group img:img nav:navigation main:main " +
    "aside:complementary form:form search:search article:article dialog:dialog fieldset:group details:group ul:list " +
    "ol:list menu:list li:listitem table:table tr:row td:cell th:columnheader p:paragraph blockquote:blockquote " +
    "output:status progress:progressbar meter:meter figure:figure canvas:canvas video:video audio:audio " +
    "h1:heading h2:heading h3:heading h4:heading h5:heading h6:heading",
);
const INPUT_ROLES = table(
  "button:button submit:button reset:button image:button file:button checkbox:checkbox radio:radio range:slider " +
    "number:spinbutton search:searchbox",
);
const LANDMARKS = table("header:banner footer:contentinfo");

export const CONTROL_ROLES = words(
  "button link checkbox radio switch textbox searchbox combobox listbox option menuitem menuitemcheckbox " +
    "menuitemradio tab treeitem slider spinbutton scrollbar",
);
export const NAMED_BY_CONTENT = words(
  "button link checkbox radio switch option menuitem menuitemcheckbox menuitemradio tab treeitem heading tooltip",
);

/** @param {Element} element */
export function isEditingHost(element) {
  return element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;
}

/** @param {Element} element */
export function roleOf(element) {
  const declared = /^\s*([a-z-]{1,30})/i.exec(element.getAttribute("role") ?? "")?.[1].toLowerCase();
  if (declared && declared !== "none" && declared !== "presentation") return declared;
  const tag = element.localName;
  if (element instanceof HTMLInputElement) return INPUT_ROLES.get(element.type) ?? "textbox";
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (tag === "a" || tag === "area") return element.hasAttribute("href") ? "link" : "";
  if (isFrame(element)) return "iframe";
  if (isEditingHost(element)) return "textbox";
  if (declared && tag !== "button" && tag !== "textarea") return "";
  if (tag === "th" && /^row/.test(element.getAttribute("scope") ?? "")) return "rowheader";
  if (tag === "section" || tag === "svg") return givenName(element) ? (tag === "svg" ? "img" : "region") : "";
  if (LANDMARKS.has(tag)) return element.closest("article,aside,main,nav,section") ? "" : (LANDMARKS.get(tag) ?? "");
  return TAG_ROLES.get(tag) ?? "";
}

/**
 * The name from ARIA or from a label element.
 * @param {Element} element
 */
export function labelOf(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const pointed = element.getAttribute("aria-labelledby")?.split(/\s+/);
  const sources = pointed?.map((id) => root.getElementById(id)).filter((source) => source !== null);
  return (
    tidy(sources?.map(textOf).join(" ") ?? "") ||
    tidy(element.getAttribute("aria-label") ?? "") ||
    tidy(labelsOf(element).map(textOf).join(" "))
  );
}

/** @type {Map<Node, Map<Element, HTMLLabelElement[]>>} */
const labelIndex = new Map();

/** The index holds for one request. An element's own `labels` would search the document once per control. */
export function forgetLabels() {
  labelIndex.clear();
}

/** @param {Element} element */
export function labelsOf(element) {
  if (!("labels" in element)) return [];
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  let index = labelIndex.get(root);
  if (!index) {
    index = new Map();
    for (const label of root.querySelectorAll("label")) {
      if (label.control) index.set(label.control, [...(index.get(label.control) ?? []), label]);
    }
    labelIndex.set(root, index);
  }
  return index.get(element) ?? [];
}

/**
 * The name from anything but the element's own text.
 * @param {Element} element
 */
export function givenName(element) {
  const caption = element instanceof HTMLTableElement ? element.caption : null;
  const pressed = element instanceof HTMLInputElement && /^(button|submit|reset)$/.test(element.type);
  return (
    labelOf(element) ||
    tidy(
      (pressed ? element.value || (element.type === "button" ? "" : element.type) : "") ||
        (caption ? textOf(caption) : "") ||
        element.getAttribute("alt") ||
        element.getAttribute("placeholder") ||
        element.getAttribute("title") ||
        "",
    )
  );
}

/** @param {Element} element */
export function contentName(element) {
  const text = tidy(textOf(element));
  if (text) return text;
  const picture = element.querySelector("img[alt]:not([alt='']), [aria-label], svg > title");
  return picture ? givenName(picture) || tidy(picture.textContent ?? "") : "";
}

/** @param {Element} element */
export function isDisabled(element) {
  if (element.matches(":disabled")) return true;
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) {
    if (at.ariaDisabled) return at.ariaDisabled === "true";
  }
  return false;
}

/**
 * "true", "false" or "mixed"; null if the element cannot be checked.
 * @param {Element} element
 */
export function checkedState(element) {
  const box = element instanceof HTMLLabelElement ? element.control : element;
  if (box instanceof HTMLInputElement && (box.type === "checkbox" || box.type === "radio")) {
    return box.indeterminate ? "mixed" : String(box.checked);
  }
  return element.ariaChecked ?? element.ariaPressed ?? null;
}

/** @type {WeakSet<Element>} Fields that were password fields, which a "show password" button does not undo. */
export const concealed = new WeakSet();

/** @param {Element} element */
export function isPassword(element) {
  if (element instanceof HTMLInputElement && (element.type === "password" || /password/.test(element.autocomplete))) {
    concealed.add(element);
  }
  return concealed.has(element);
}

/** @param {Element} element */
export function shownValue(element) {
  if (isPassword(element)) return "";
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map((one) => one.label).join(", ");
  if (element instanceof HTMLInputElement) {
    if (element.type === "file") return [...(element.files ?? [])].map((file) => file.name).join(", ");
    return /^(button|submit|reset|image|checkbox|radio)$/.test(element.type) ? "" : element.value;
  }
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) return String(element.value);
  return isEditingHost(element) ? tidy(textOf(element)) : (element.ariaValueText ?? element.ariaValueNow ?? "");
}

/** Java cuts texts only after it has masked secrets, so this cut is far beyond any of its own. */
export const LONGEST_TEXT = 6000;

/**
 * How a message names an element.
 * @param {Element} element
 */
export function describe(element) {
  const marker = element.id ? `#${element.id}` : element.classList.length ? `.${element.classList[0]}` : "";
  const name = givenName(element) || (isEditingHost(element) ? "" : contentName(element));
  return { tag: element.localName + marker, name: name.slice(0, LONGEST_TEXT) };
}
