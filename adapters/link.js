// An adapter's line to the shared runtime, through `deskhand hook HOST`. Nothing here throws at the host or keeps it
// waiting for a runtime that has stopped answering.
import { execFile, spawn } from "node:child_process";
import { statSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const PULSE_MS = 1000;
const SILENCE_MS = 10_000;
const START_MS = 25_000;
const BUILD_MS = 300_000;
const RESPAWN_MS = 5000;
const ALONE_MS = 330_000;

/**
 * @typedef {object} Options
 * @property {string[]} [command] The words that run `deskhand`.
 * @property {string} [role]
 * @property {boolean} [sandbox]
 * @property {string[] | string} [enabledNamespaces]
 * @property {unknown} [computerUse] Anything but `true` switches the family off.
 * @property {unknown} [browseUse]
 *
 * @typedef {{id: string, directory?: string, parent?: string, title?: string, agent?: string}} Session
 * @typedef {{name: string, description: string, reads: boolean, schema: any}} Tool
 * @typedef {{text?: string, arguments?: any, denial?: string, question?: string, system?: string[], denied?: string[]}} Answer
 *   The user's yes to its `question` lifts its `denial`.
 * @typedef {{content: any[], isError: boolean}} Result
 * @typedef {Record<string, (params: any, signal: AbortSignal) => unknown>} Actions What the runtime may have the host
 *   do while it deals with an event: `prompt`, `retry`, `compact`, `truncate` and `judge`.
 */

/** @param {Options} options */
function flags({ role, sandbox, enabledNamespaces = [], computerUse = true, browseUse = true }) {
  const tools = [enabledNamespaces ?? [], computerUse === true ? [] : "!computer", browseUse === true ? [] : "!browse"];
  return [...(role ? ["--role", role] : []), ...(sandbox ? ["--sandbox"] : []), "--tools", tools.flat().join(",")];
}

/** The launcher that this file came with. An npm package has none, and uses the one on `PATH`. */
function launcher() {
  const beside = fileURLToPath(new URL("../deskhand", import.meta.url));
  return statSync(beside, { throwIfNoEntry: false })?.isFile() ? beside : "deskhand";
}

export class Link {
  /** @type {import("node:child_process").ChildProcessWithoutNullStreams | undefined} */
  #relay;
  /** @type {Map<number, (reply: any) => void>} */
  #pending = new Map();
  /** @type {Map<string, Actions>} */
  #actions = new Map();
  /** @type {Map<number, AbortController>} */
  #acting = new Map();
  /** @type {NodeJS.Timeout | undefined} */
  #watch;
  /** @type {Set<string>} */
  #roles = new Set();
  /** @type {Map<string, string>} The role of each session's agent or ancestor, which a new runtime cannot know. */
  #actingAs = new Map();
  #numbers = 0;
  #silentMs = 0;
  #patienceMs = START_MS;
  #stuck = false;
  #closed = false;
  #failedAt = 0;
  #lastWords = "";
  #instructions = "";
  /** @type {string | undefined} */
  #directory;

  /**
   * @param {string} host
   * @param {Options} options
   * @param {(message: string) => void} warn
   */
  constructor(host, options, warn) {
    this.command = [options.command ?? launcher(), "hook", host, flags(options)].flat();
    this.warn = warn;
    this.role = options.role;
  }

  /**
   * @param {string} [directory] The workspace, if it is not the host's own directory.
   * @returns {Promise<{tools: Tool[], roles: any[]}>} Nothing of either if the runtime cannot be reached.
   */
  async open(directory) {
    this.#directory = directory;
    const { result, error } = await this.#request("open", {}).reply;
    if (!result) this.warn(`Deskhand's tools are missing: ${error.message}`);
    for (const notice of result?.notices ?? []) this.warn(`Deskhand: ${notice}`);
    this.#instructions = result?.instructions ?? "";
    for (const { id } of result?.roles ?? []) this.#roles.add(id);
    return result ?? { tools: [], roles: [] };
  }

  /**
   * Reports an event. If the runtime does not answer, a call is checked without it, and anything else changes nothing.
   * @param {Session} session
   * @param {{type: string, [key: string]: unknown}} event
   * @param {Actions} [actions]
   * @returns {Promise<Answer>}
   */
  async tell(session, event, actions) {
    if (actions) this.#actions.set(session.id, actions);
    const params = { ...event, session: this.#withRole(session) };
    const { result } = await this.#request("event", params).reply;
    if (actions && this.#actions.get(session.id) === actions) this.#actions.delete(session.id);
    if (event.type === "ended") this.#actingAs.delete(session.id);
    return result ?? (event.type === "before" ? this.#checkAlone(params) : {});
  }

  /** @param {Session} session */
  #withRole(session) {
    const role = this.#roles.has(session.agent ?? "") ? session.agent : this.#actingAs.get(session.parent ?? "");
    if (role) this.#actingAs.set(session.id, role);
    else this.#actingAs.delete(session.id);
    return { ...session, agent: role ?? session.agent };
  }

  /**
   * Has a process of its own apply the policy and the hooks. A role that cannot be asked at all denies.
   * @param {{session: Session}} params
   * @returns {Promise<Answer>}
   */
  #checkAlone(params) {
    const role = this.#actingAs.get(params.session.id) ?? this.role;
    const denial = `Error: policy_denied: the role ${role} cannot be checked, since Deskhand does not run; tell the user.`;
    const options = { cwd: this.#directory, windowsHide: true, timeout: ALONE_MS, maxBuffer: Infinity };
    return new Promise((resolve) => {
      const check = execFile(this.command[0], [...this.command.slice(1), "--alone"], options, (_, output) =>
        resolve(parsed(output)?.result ?? (role ? { denial } : {})),
      );
      check.stdin?.on("error", () => {}).end(JSON.stringify({ id: 1, method: "event", params }));
    });
  }

  /**
   * Offers the system prompt of a model request.
   * @param {Session} session
   * @param {string[]} parts
   * @param {string[]} [tools] Names to check against the role's policy.
   */
  async system(session, parts, tools) {
    const all = this.#instructions ? [...parts, this.#instructions] : parts;
    const { system = all, denied = [] } = await this.tell(session, { type: "system", parts: all, tools });
    return { system, denied };
  }

  /**
   * @param {Session} session
   * @param {string} name
   * @param {unknown} args
   * @param {AbortSignal} [signal]
   * @returns {Promise<Result>}
   */
  async call(session, name, args, signal) {
    if (signal?.aborted) return failed("cancelled: the call was cancelled; nothing was done");
    const { id, reply } = this.#request("tools/call", { name, arguments: args, session: this.#withRole(session) });
    const cancel = () =>
      this.#write({ method: "notifications/cancelled", params: { requestId: id, session: session.id } });
    signal?.addEventListener("abort", cancel);
    const { result, error } = await reply;
    signal?.removeEventListener("abort", cancel);
    if (result) return result;
    if (error.unsent) return failed(`runtime_unavailable: ${error.message}; nothing was done`);
    cancel();
    return failed(`effect_unknown: ${error.message}; check the state before repeating the call`);
  }

  close() {
    this.#closed = true;
    this.#relay?.stdin.end();
  }

  /**
   * @param {string} method
   * @param {object} params
   * @returns {{id: number, reply: Promise<any>}}
   */
  #request(method, params) {
    const id = ++this.#numbers;
    if (this.#stuck || this.#closed || !this.#running()) {
      return { id, reply: Promise.resolve({ error: { message: this.#trouble(), unsent: true } }) };
    }
    const reply = new Promise((resolve) => this.#pending.set(id, resolve));
    this.#watch ??= setInterval(() => this.#checkPulse(), PULSE_MS);
    this.#write({ id, method, params });
    return { id, reply };
  }

  #running() {
    if (this.#relay || Date.now() - this.#failedAt < RESPAWN_MS) return this.#relay !== undefined;
    // In a group of its own, the relay does not get the Ctrl-C that is meant for the host's turn.
    const relay = spawn(this.command[0], this.command.slice(1), {
      cwd: this.#directory,
      detached: true,
      windowsHide: true,
    });
    const ended = (/** @type {unknown} */ cause) => {
      if (this.#relay !== relay) return;
      if (cause instanceof Error) this.#lastWords = cause.message;
      [this.#relay, this.#failedAt, this.#stuck] = [undefined, Date.now(), false];
      this.#abandon();
    };
    relay.on("error", ended).on("close", ended);
    relay.stdin.on("error", () => {});
    createInterface({ input: relay.stdout }).on("line", (line) => this.#heard(line));
    createInterface({ input: relay.stderr }).on("line", (line) => {
      this.#lastWords = line;
      if (line.startsWith("Building Deskhand")) this.#patienceMs = BUILD_MS;
    });
    // Only the watch over an open request keeps the host's process alive.
    for (const handle of /** @type {any[]} */ ([relay, relay.stdin, relay.stdout, relay.stderr])) handle.unref?.();
    [this.#relay, this.#patienceMs, this.#lastWords] = [relay, START_MS, ""];
    return true;
  }

  /** A request may rightly take minutes, so what is timed is the answer to a ping. */
  #checkPulse() {
    this.#silentMs += PULSE_MS;
    if (this.#silentMs === PULSE_MS) this.#write({ id: 0, method: "ping" });
    if (this.#silentMs > this.#patienceMs) {
      this.#stuck = true;
      this.warn(
        "Deskhand does not answer. Until it does, its tools fail, and only policy and the hooks before a tool apply.",
      );
      this.#abandon();
    }
  }

  #abandon() {
    for (const id of [...this.#pending.keys()]) this.#settle({ id, error: { message: this.#trouble() } });
    for (const action of this.#acting.values()) action.abort();
  }

  #trouble() {
    return `Deskhand's runtime ${this.#stuck ? "does not answer" : `is not running (${this.#lastWords})`}`;
  }

  /** @param {string} line */
  #heard(line) {
    const message = parsed(line);
    if (!message) return;
    [this.#silentMs, this.#stuck, this.#patienceMs] = [0, false, SILENCE_MS];
    if (message.method === "cancel") this.#acting.get(message.params.id)?.abort();
    else if (message.method) this.#act(message);
    else this.#settle(message);
  }

  /** @param {{id: number, error?: object}} reply */
  #settle(reply) {
    this.#pending.get(reply.id)?.(reply);
    this.#pending.delete(reply.id);
    if (this.#pending.size === 0) {
      clearInterval(this.#watch);
      [this.#watch, this.#silentMs] = [undefined, 0];
    }
  }

  /** @param {{id: number, method: string, params: any}} request */
  async #act({ id, method, params }) {
    const control = new AbortController();
    this.#acting.set(id, control);
    try {
      const action = this.#actions.get(params.session)?.[method];
      if (!action) throw new Error("it cannot at this point of a turn");
      this.#write({ id, result: (await action(params, control.signal)) ?? null });
    } catch (error) {
      this.#write({ id, error: error instanceof Error ? error.message : JSON.stringify(error) });
    }
    this.#acting.delete(id);
  }

  /** @param {object} message */
  #write(message) {
    this.#relay?.stdin.write(`${JSON.stringify(message)}\n`);
  }
}

/** @param {string} line */
function parsed(line) {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** @param {string} why */
function failed(why) {
  return { content: [{ type: "text", text: `Error: ${why}.` }], isError: true };
}
