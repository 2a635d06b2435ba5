/**
 * The `ctx` that a hook is given, and what the hook did with it and with its input.
 * @param {{hook: {name: string, config: object}, handler?: string, input?: any, sessionID?: string, agent?: string,
 *   functions?: Record<string, object>, dispatch?: object}} call
 * @param {object} log
 */
export function hookContext({ hook, handler, input = {}, sessionID, agent, functions = {}, dispatch }, log) {
  /** @type {string[]} */
  const injected = [];
  /** @type {{event: string, text: string}[]} */
  const notices = [];
  /** @type {string | undefined} */
  let denial;
  /** @returns {string[]} */
  const prompts = () => (handler === "onSystemTransform" ? input.system : []);
  const placeOf = (/** @type {string} */ tag) => prompts().findIndex((prompt) => prompt.includes(`<${tag}>`));
  const ctx = {
    hookName: hook.name,
    config: hook.config,
    sessionID,
    agent,
    log,
    /** @param {unknown} text */
    inject(text) {
      injected.push(String(text));
    },
    getBlocks: () => prompts().map((content) => ({ tag: /^\s*<([\w-]+)>/.exec(content)?.[1] ?? "text", content })),
    /**
     * @param {string} tag
     * @param {string} text
     */
    replaceBlock(tag, text) {
      if (placeOf(tag) >= 0) prompts()[placeOf(tag)] = text;
    },
    /** @param {string} tag */
    removeBlock(tag) {
      if (placeOf(tag) >= 0) prompts().splice(placeOf(tag), 1);
    },
    getFunctionState: (/** @type {string} */ name) => (Object.hasOwn(functions, name) ? functions[name] : undefined),
    getDispatchState: () => dispatch ?? { activeTaskCount: 0, tasks: [] },
    skip() {
      input.__skip = true;
    },
    retry() {
      input.__retry = true;
    },
    /**
     * @param {unknown} event
     * @param {unknown} text
     */
    notify(event, text = "") {
      notices.push({ event: String(event), text: String(text) });
    },
    /** @param {unknown} reason */
    deny(reason = "no reason was given") {
      denial = String(reason);
    },
  };
  // A tool's output can be large, and a change to it has no effect, so it does not travel back.
  return { ctx, outcome: () => ({ injected, notices, denial, input: { ...input, output: undefined } }) };
}
