// What Java may ask of a document. Nothing here is stored in the page or seen by its scripts.
import { calendarRequests } from "./calendar.js";
import { choiceRequests } from "./choices.js";
import { read } from "./content.js";
import { dragRequests } from "./drags.js";
import { editorRequests } from "./editors.js";
import {
  beginTyping,
  choose,
  contentOf,
  fieldFor,
  fieldRequests,
  fileInputFor,
  focus,
  kindOf,
  passwords,
  pick,
} from "./fields.js";
import { find } from "./find.js";
import { listenedTo } from "./gather.js";
import { outOfPicture } from "./layout.js";
import { locate } from "./locate.js";
import { outline } from "./outline.js";
import { isInputPending } from "./pending.js";
import { pictureRequests } from "./pictures.js";
import { aim, checkable, isHovered, pressed, reveal, scrolled, scrollToEnd, through } from "./pointer.js";
import { forgetLabels } from "./roles.js";
import { segmentRequests } from "./segments.js";
import { sliderState } from "./sliders.js";
import { elementAt, GONE, isVisible } from "./tree.js";
import { heldBackBy } from "./validity.js";
import { awaitRest, beginWatch, endWatch, hasNews } from "./watch.js";
import { wordRequests } from "./words.js";

/** The event by which the page's own world points out an element that has a click listener. */
const listenerEvent = `e${Math.random().toString(36).slice(2)}`;
addEventListener(listenerEvent, (event) => listenedTo.add(event.composedPath()[0]), true);

let downloadsAsked = 0;
Reflect.get(window, "navigation")?.addEventListener("navigate", (/** @type {{downloadRequest: ?string}} */ event) => {
  if (typeof event.downloadRequest === "string") downloadsAsked++;
});

/** Answers after the tasks that an input has already queued, such as a form's submission or a zero timer. */
async function afterInput() {
  const press = pressed();
  await new Promise((resolve) => setTimeout(resolve));
  const downloads = downloadsAsked;
  downloadsAsked = 0;
  return { ...press, downloads, heldBack: heldBackBy() };
}

function about() {
  const page = document.scrollingElement ?? document.documentElement;
  const view = { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight };
  const whole = { width: Math.max(page?.scrollWidth ?? 0, 1), height: Math.max(page?.scrollHeight ?? 0, innerHeight) };
  return { view, whole };
}

/** @type {Record<string, Function>} */
const requests = {
  ...calendarRequests,
  ...choiceRequests,
  ...dragRequests,
  ...editorRequests,
  ...fieldRequests,
  ...pictureRequests,
  ...segmentRequests,
  ...wordRequests,
  about,
  afterInput,
  aim,
  awaitRest,
  beginTyping,
  beginWatch,
  checkable,
  choose,
  contentOf,
  endWatch,

  fieldFor,
  fileInputFor,
  find,
  focus,
  hasNews,
  isHovered,
  isInputPending,
  isShown: (/** @type {number} */ id) => isVisible(elementAt(id)),
  kindOf,
  locate,
  outline,
  outOfPicture,
  passwords,
  pick,
  read,
  reveal,
  scrolled,
  scrollToEnd,
  sliderState,
  through,
  title: () => document.title,
  url: () => location.href,
};

export const agent = {
  listenerEvent,
  elementAt,
  /** @param {string} request a JSON array: the request's name, then its arguments */
  async answer(request) {
    const [name, ...values] = JSON.parse(request);
    try {
      return JSON.stringify({ value: await requests[name](...values) });
    } catch (error) {
      if (error === GONE) return '{"gone":true}';
      throw error;
    } finally {
      forgetLabels();
    }
  },
};
