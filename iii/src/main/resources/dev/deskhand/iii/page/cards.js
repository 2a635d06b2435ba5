// How a `computer::*` call looks in the console's chat and traces. Typed text and inputs are never shown.
import React from "react";

export const h = React.createElement;

/** @param {any} value a reply, which a harness may have wrapped or turned into text */
function unwrapped(value) {
  try {
    const parsed = typeof value === "string" ? JSON.parse(value) : value;
    const wrapped = Array.isArray(parsed?.content) && parsed.details && !parsed.details.session_id;
    return wrapped ? parsed.details : parsed;
  } catch {
    return undefined;
  }
}

/** @param {any} session */
export function describeSession({ endpoint, os, screen }) {
  return `${endpoint} · ${os} · ${screen?.width}×${screen?.height}`;
}

/**
 * @param {string} summary
 * @param {string} text
 */
function folded(summary, text) {
  return h("details", { key: summary }, h("summary", null, summary), h("pre", null, text));
}

/** @param {any} reply */
function blocksOf(reply) {
  const [heading, ...tree] = String(reply.content.find((/** @type {any} */ block) => block.text)?.text).split("\n");
  const image = reply.content.find((/** @type {any} */ block) => /^image\/(png|jpeg)$/.test(block.mime));
  return [
    heading,
    image && h("img", { key: "image", src: `data:${image.mime};base64,${image.data}`, alt: heading }),
    tree.length > 0 && folded(tree.length === 1 ? "No tree" : "Tree", tree.join("\n")),
  ];
}

/** @param {any} reply */
function runOf(reply) {
  const steps = reply.steps.map((/** @type {any} */ step, /** @type {number} */ key) => {
    const outcome = step.error ?? (step.changed ? "" : "nothing changed");
    return h("li", { key }, `${step.operation} ${step.target ?? ""}`, outcome && h("em", null, ` ${outcome}`));
  });
  const why = reply.reason ?? (reply.needs_text && `no input fits ${reply.needs_text.label}`);
  return [
    why ? `${reply.status}: ${why}` : String(reply.status),
    h("ol", { key: "steps" }, steps),
    folded("Tree", reply.tree),
  ];
}

/** @param {string[]} lines */
const listOf = (lines) => h("ul", { key: "list" }, ...lines.map((line) => h("li", null, line)));

/**
 * Each function's headline and body, from its reply.
 * @type {Record<string, (reply: any) => React.ReactNode[]>}
 */
const VIEWS = {
  "computer::screenshot": blocksOf,
  "computer::observe": blocksOf,
  "computer::run": runOf,
  "computer::act": (reply) => [reply.detail.toString()],
  "computer::files": (reply) => [reply.detail.toString()],
  "computer::find": (reply) => [`matches: ${reply.matches.toString()}`, h("pre", { key: "tree" }, String(reply.tree))],
  "computer::sessions::start": (reply) => [`started ${reply.session_id.toString()}: ${describeSession(reply)}`],
  "computer::sessions::stop": (reply) => [reply.was_running.valueOf() ? "stopped" : "was not running"],
  "computer::sessions::list": ({ sessions }) => [
    `sessions: ${sessions.length}`,
    listOf(sessions.map((/** @type {any} */ one) => `${one.session_id}: ${describeSession(one)}`)),
  ],
  "computer::displays": ({ displays }) => [
    `displays: ${displays.length}`,
    listOf(displays.map((/** @type {any} */ one) => `${one.index}: ${one.name} ${one.width}×${one.height}`)),
  ],
};

export const cards = {
  id: "computer",
  isMatch: (/** @type {string} */ functionId) => Object.hasOwn(VIEWS, functionId),

  /** @param {any} value a request or reply, which the console also shows as raw JSON */
  redactRaw(value) {
    const secret = ["text", "inputs"].filter((key) => value?.session_id && value[key] != null);
    return secret.length > 0 ? { ...value, ...Object.fromEntries(secret.map((key) => [key, "[hidden]"])) } : value;
  },

  /**
   * Null leaves the call to the console's own view, which suits errors and calls that are still running.
   * @param {{functionId?: string, function_id?: string, input?: unknown, output?: unknown}} message
   */
  tryRender(message) {
    const id = message.functionId ?? message.function_id ?? "";
    try {
      const [headline, ...body] = VIEWS[id](unwrapped(message.output));
      const where = [id.slice("computer::".length), unwrapped(message.input)?.session_id].filter(Boolean).join(" · ");
      const heading = h("header", null, h("code", null, where), h("span", null, headline));
      return h("div", { className: "computer-card" }, heading, body);
    } catch {
      return null;
    }
  },
};
