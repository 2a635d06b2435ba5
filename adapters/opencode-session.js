import { modelOf, shorten, textOf } from "./shapes.js";

const JUDGE_TITLE = "Deskhand's judge";
const SETTLE_MS = 25;
const SETTLE_TRIES = 80;

/**
 * The data of a reply from OpenCode's API, which reports a failure without throwing.
 * @param {Promise<any>} request
 */
async function data(request) {
  const reply = await request;
  if (reply.error) throw new Error(reply.error.data?.message ?? JSON.stringify(reply.error));
  return reply.data;
}

/** What the adapter knows of one session, and what it can do to it. */
export class OpenCodeSession {
  hidden = false;
  /** @type {Set<string>} Messages and calls that Deskhand has heard of. */
  reported = new Set();
  /** @type {Set<string>} What OpenCode itself has tried since the model last answered. */
  tried = new Set();
  /** Whether a turn is under way. OpenCode says idle twice after an error, and also after compacting. */
  #busy = false;
  #known = false;
  /** @type {any} */
  #error;
  /** @type {{providerID: string, modelID: string} | undefined} */
  #model;
  /** @type {Map<string, number>} How many characters of each call's output the model is sent. */
  #kept = new Map();

  /**
   * @param {{client: any, link: import("./link.js").Link, directory: string, ours: Map<string, unknown>,
   *   roles: Set<string>}} place
   * @param {string} id
   */
  constructor(place, id) {
    this.place = place;
    this.api = place.client.session;
    this.path = { id };
    /** @type {import("./link.js").Session} */
    this.described = { id, directory: place.directory };
  }

  /** @param {any} info */
  describe({ parentID, title, directory }) {
    Object.assign(this.described, { parent: parentID, title, directory: directory ?? this.described.directory });
    this.hidden = title === JUDGE_TITLE && parentID !== undefined;
    this.#known = true;
  }

  /**
   * @param {{type: string, [key: string]: unknown}} event
   * @param {import("./link.js").Actions} [actions]
   * @returns {Promise<import("./link.js").Answer>}
   */
  async tell(event, actions) {
    return this.hidden ? {} : this.place.link.tell(this.described, event, actions);
  }

  /**
   * @param {any} message
   * @param {any[]} parts
   */
  async messageArrived(message, parts) {
    if (!this.#known) this.describe(await data(this.api.get({ path: this.path })).catch(() => ({})));
    [this.#busy, this.#error, this.#model, this.described.agent] = [true, undefined, message.model, message.agent];
    const part = parts.find(({ type, synthetic }) => type === "text" && !synthetic);
    const { text } = await this.tell({ type: "user", text: part?.text ?? "" });
    if (part && text !== undefined) part.text = text;
  }

  /**
   * OpenCode calls no hook after a tool that failed, so that is read from the history.
   * @param {any[]} messages
   */
  async requestBegins(messages) {
    this.#error = undefined;
    const { info, parts } = messages.at(-1);
    if (info.role === "assistant" && !info.error && !this.reported.has(info.id)) {
      const denied = this.reported;
      this.reported = new Set([info.id]);
      this.tried.clear();
      await this.tell({ type: "assistant", text: textOf(parts) });
      for (const { tool, callID, state } of parts) {
        if (state?.status !== "error" || denied.has(callID) || this.place.ours.has(tool)) continue;
        await this.tell({ type: "after", tool, args: state.input, output: state.error, failed: true });
      }
    }
    const kept = new Map();
    for (const part of messages.flatMap((message) => message.parts)) {
      if (part.state?.status !== "completed") continue;
      kept.set(part.id, this.#kept.get(part.id) ?? part.state.output.length);
      part.state = { ...part.state, output: shorten(part.state.output, kept.get(part.id)) };
    }
    this.#kept = kept;
  }

  /**
   * @param {string} type
   * @param {any} properties
   */
  async heard(type, properties) {
    if (type === "session.created") return this.tell({ type: "started" });
    if (type === "session.deleted") return this.tell({ type: "ended", deleted: true });
    if (type === "permission.asked") return this.tell({ type: "permission", text: properties.permission });
    if (type === "session.idle") return this.#settled();
    if (type !== "session.error") return this.tell({ type, properties });
    this.#error = properties.error;
    if (properties.error?.name === "MessageAbortedError") await this.tell({ type: "aborted" });
  }

  async #settled() {
    if (!this.#busy) return;
    this.#busy = false;
    const last = await this.#lastMessage();
    if (this.#busy) return;
    const error = last?.info.error ?? this.#error;
    if (last?.info.summary) this.tried.add("compact").add("summarize");
    const tried = [...this.tried];
    this.tried.clear();
    if (error && error.name !== "MessageAbortedError") {
      await this.tell({ type: "failed", error, tried }, this.#actions());
    } else if (!error && last?.info.role === "assistant" && last.info.finish && last.info.finish !== "tool-calls") {
      await this.tell({ type: "idle", text: textOf(last.parts) }, this.#actions());
    } else {
      // The turn ended without the model's ending it: the user stopped it, or refused a tool.
      await this.tell({ type: "aborted" });
    }
  }

  /** After an error, the first idle comes before the message is stored, and a prompt sent then would be lost. */
  async #lastMessage() {
    for (let tries = 1; ; tries++) {
      const [last] = await data(this.api.messages({ path: this.path, query: { limit: 1 } })).catch(() => []);
      if (last?.info.role !== "assistant" || last.info.time.completed || tries === SETTLE_TRIES) return last;
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    }
  }

  /** @param {string | null} [written] */
  #route(written) {
    if (!written) return this.#model;
    const { provider, model } = modelOf(written, this.#model?.providerID ?? "");
    return { providerID: provider, modelID: model };
  }

  /** @returns {import("./link.js").Actions} */
  #actions() {
    /** @param {{text: string, model?: string}} message */
    const prompt = async ({ text, model }) => {
      if (this.#busy) throw new Error("the user has written meanwhile");
      const route = this.#route(model);
      if (model) {
        const { providers } = await data(this.place.client.config.providers());
        const provider = providers.find((/** @type {any} */ one) => one.id === route?.providerID);
        if (!provider?.models[route?.modelID ?? ""]) throw new Error(`it has no model ${model}`);
      }
      const body = { agent: this.described.agent, model: route, parts: [{ type: "text", text }] };
      await data(this.api.promptAsync({ path: this.path, body }));
    };
    return {
      prompt,
      retry: prompt,
      judge: (question, signal) => this.#judge(question, signal),
      compact: async ({ model }) => {
        const { providerID, modelID } = this.#route(model) ?? {};
        await data(this.api.summarize({ path: this.path, body: { providerID, modelID } }));
        const { info } = (await this.#lastMessage()) ?? {};
        if (!info?.summary || info.error) throw new Error(info?.error?.data?.message ?? "it wrote no summary");
      },
      truncate: ({ ratio, minChars }) => {
        const long = [...this.#kept].filter(([, chars]) => chars > minChars);
        for (const [id, chars] of long) this.#kept.set(id, Math.floor(chars * ratio));
        return long.reduce((removed, [, chars]) => removed + chars - Math.floor(chars * ratio), 0);
      },
    };
  }

  /**
   * @param {{role: string, instructions: string, model: string | null, text: string}} question
   * @param {AbortSignal} signal
   */
  async #judge({ role, instructions, model, text }, signal) {
    const child = await data(this.api.create({ body: { parentID: this.path.id, title: JUDGE_TITLE } }));
    const path = { id: child.id };
    signal.addEventListener("abort", () => this.api.abort({ path }).catch(() => {}));
    try {
      signal.throwIfAborted();
      const persona = this.place.roles.has(role) ? { agent: role } : { system: instructions };
      const body = { ...persona, model: this.#route(model), tools: { "*": false }, parts: [{ type: "text", text }] };
      const reply = await data(this.api.prompt({ path, body }));
      return reply.parts.findLast((/** @type {any} */ part) => part.type === "text")?.text ?? "";
    } finally {
      this.api.delete({ path }).catch(() => {});
    }
  }
}
