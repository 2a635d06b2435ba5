// The thread of one user module: it loads the module and calls its exports.
import nodeModule from "node:module";
import { pathToFileURL } from "node:url";
import { formatWithOptions } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import { hookContext } from "./context.js";

const port = /** @type {import("node:worker_threads").MessagePort} */ (parentPort);
const url = pathToFileURL(workerData).href;

/** @param {string} level */
const logAt =
  (level) =>
  (/** @type {unknown[]} */ ...parts) =>
    port.postMessage({ log: level, text: formatWithOptions({ breakLength: Infinity }, ...parts) });
const log = { debug: logAt("debug"), info: logAt("info"), warn: logAt("warn"), error: logAt("error") };

/** Modules are written with `export` wherever they lie, even below a package.json that says CommonJS. */
async function load() {
  try {
    return await import(url);
  } catch (error) {
    if (!(error instanceof SyntaxError && /\b(export|import)\b/.test(error.message))) throw error;
    const loader = `export const load = (url, context, next) =>
      next(url, url.endsWith("?module") ? { ...context, format: "module" } : context)`;
    nodeModule.register(`data:text/javascript,${encodeURIComponent(loader)}`);
    return import(`${url}?module`);
  }
}

const loading = load().then((members) => ({ ...members.default, ...members }));
loading.catch(() => {});

/** @type {Map<string, {declared: any, ready: Promise<unknown>}>} By role and name. */
const hooks = new Map();
/** @type {Map<string, Promise<any>>} By their configuration. */
const channels = new Map();
/** @type {Map<number, (answer: any) => void>} */
const questions = new Map();
/** @type {Set<Promise<unknown>>} */
const running = new Set();
let asked = 0;

/**
 * @param {any} members
 * @param {string} name
 */
function exported(members, name) {
  if (typeof members?.[name] !== "function") throw new Error(`there is no function ${name}`);
  return members[name].bind(members);
}

/**
 * @param {any} members
 * @param {"onLoad" | "onDispose"} name
 * @param {any} declared
 */
async function lifecycle(members, name, declared) {
  try {
    await members[name]?.(hookContext({ hook: declared }, log).ctx);
  } catch (error) {
    log.warn(`${name} of ${declared.name} failed: ${error}`);
  }
}

/**
 * Has Deskhand do something for the call that is running.
 * @param {number} during
 * @param {string} method
 * @param {object} params
 */
function ask(during, method, params) {
  return new Promise((resolve, reject) => {
    questions.set(++asked, ({ error }) => (error ? reject(new Error(error)) : resolve(true)));
    port.postMessage({ question: asked, during, method, params });
  });
}

/** @type {Record<string, (members: any, params: any, id: number) => unknown>} */
const operations = {
  async load(members, { hook }) {
    if (!hooks.has(hook.key)) hooks.set(hook.key, { declared: hook, ready: lifecycle(members, "onLoad", hook) });
    await hooks.get(hook.key)?.ready;
  },
  async unload(members, { hook }) {
    if (hooks.delete(hook.key)) await lifecycle(members, "onDispose", hook);
  },
  async hook(members, params, id) {
    await operations.load(members, params, id);
    const { ctx, outcome } = hookContext(params, log);
    try {
      await members[params.handler]?.(ctx, params.input);
    } catch (error) {
      return { ...outcome(), thrown: String(error) };
    }
    return outcome();
  },
  call: (members, { name, args }) => exported(members, name)(...args),
  async strategy(members, params, id) {
    /** @type {string[]} */
    const injected = [];
    const { acts, ...given } = params;
    const sessionClient = {
      prompt: (/** @type {string} */ _, /** @type {any} */ { parts, model }) =>
        ask(id, "prompt", {
          text: parts.map((/** @type {any} */ part) => part.text).join("\n"),
          model: model?.modelID ? `${model.providerID}/${model.modelID}` : model,
        }),
      compact: () => ask(id, "compact", {}),
    };
    const inject = (/** @type {unknown} */ text) => void injected.push(String(text));
    const ctx = { ...given, inject, sessionClient: acts ? sessionClient : undefined };
    return { outcome: await exported(members, "execute")(ctx), injected };
  },
  async send(members, { config, message }) {
    const key = JSON.stringify(config);
    if (!channels.has(key)) channels.set(key, Promise.resolve(exported(members, "create")(config)));
    await exported(await channels.get(key), "send")(message);
  },
};

async function end() {
  await Promise.allSettled(running);
  const members = await loading.catch(() => ({}));
  await Promise.allSettled([
    ...[...hooks.values()].map(({ declared }) => lifecycle(members, "onDispose", declared)),
    ...[...channels.values()].map(async (channel) => (await channel).dispose?.()),
  ]);
  process.exit(0);
}

/** @param {{id: number, op: string, params: any}} request */
async function run({ id, op, params }) {
  try {
    const members = await loading.catch((error) => Promise.reject(`it cannot be loaded: ${error}`));
    // Through JSON, since what a module returns may hold functions, which cannot leave a thread.
    port.postMessage({ id, result: JSON.parse(JSON.stringify(await operations[op](members, params, id)) ?? "null") });
  } catch (error) {
    port.postMessage({ id, error: String(error), threw: true });
  }
}

process.on("uncaughtException", (error) => log.warn(`uncaught ${error}`));
port.on("message", (request) => {
  if (request.env) {
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, request.env);
  }
  if (request.op === "pulse") {
    port.postMessage({ pulse: true });
  } else if (request.op === "end") {
    end();
  } else if (request.op === "answer") {
    questions.get(request.question)?.(request);
    questions.delete(request.question);
  } else {
    const call = run(request);
    running.add(call);
    call.then(() => running.delete(call));
  }
});
