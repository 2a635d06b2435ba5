// The main thread of the Node child. It runs no user code, so it can always answer for a module that does not.
import { createInterface } from "node:readline";
import { createContext, Script } from "node:vm";
import { Worker } from "node:worker_threads";

/** Users' code can write to standard output too, so our lines are marked. */
const MARK = "@deskhand ";
const DISPOSE_MS = 1500;
const PULSE_MS = 200;

/**
 * @typedef {{id: number, op: string, file: string, version: string, limit: number, env?: NodeJS.ProcessEnv,
 *   params: any}} Request
 */

/** @param {object} message */
function send(message) {
  process.stdout.write(`\n${MARK}${JSON.stringify(message)}\n`);
}

/** One version of one module, on a thread of its own. */
class Loaded {
  /** @type {Map<number, NodeJS.Timeout>} */
  pending = new Map();
  /** @type {NodeJS.Timeout | undefined} */
  pulse;
  env = environment;

  /**
   * @param {string} file
   * @param {string} version
   */
  constructor(file, version) {
    this.file = file;
    this.version = version;
    this.worker = new Worker(new URL("./module.js", import.meta.url), {
      workerData: file,
      env: environment,
      resourceLimits: { maxOldGenerationSizeMb: 1024 },
    });
    this.worker.on("message", (message) => this.heard(message));
    this.worker.on("error", (error) => this.lost(`its thread failed: ${error}`));
    this.ended = new Promise((resolve) => this.worker.on("exit", resolve)).then((code) =>
      this.lost(`it exited with code ${code}`),
    );
  }

  /** @param {Request} request */
  call({ id, op, params, limit }) {
    const late = () => {
      this.settle({ id, error: `it did not finish within ${limit} ms`, timedOut: true });
      // A module that only waits keeps its state. One that spins cannot answer, and is ended.
      this.pulse ??= setTimeout(() => this.kill(), PULSE_MS);
      this.worker.postMessage({ op: "pulse" });
    };
    this.pending.set(id, setTimeout(late, limit));
    this.worker.postMessage({ id, op, params, env: this.env === environment ? undefined : environment });
    this.env = environment;
  }

  /** @param {any} message */
  heard(message) {
    if (message.pulse) {
      clearTimeout(this.pulse);
      this.pulse = undefined;
    } else if (message.id === undefined) {
      send({ ...message, file: this.file });
    } else {
      this.settle(message);
    }
  }

  /** @param {{id: number, error?: string, timedOut?: boolean}} reply */
  settle(reply) {
    clearTimeout(this.pending.get(reply.id));
    if (this.pending.delete(reply.id)) send(reply);
  }

  /** @param {string} error */
  lost(error) {
    if (modules.get(this.file) === this) modules.delete(this.file);
    for (const id of [...this.pending.keys()]) this.settle({ id, error });
  }

  kill() {
    this.lost("it was ended while it blocked its thread");
    this.worker.terminate();
  }

  /** Lets the module finish its calls and dispose of what it holds, for a moment. */
  async retire() {
    this.worker.postMessage({ op: "end" });
    await Promise.race([this.ended, new Promise((resolve) => setTimeout(resolve, DISPOSE_MS))]);
    this.kill();
  }
}

/** @type {Map<string, Loaded>} */
const modules = new Map();
/** @type {NodeJS.ProcessEnv} That of the latest caller. */
let environment = { ...process.env };

const matching = createContext({});
const match = new Script("new RegExp(pattern).test(text)");

/** @param {Request} request */
function test({ id, params, limit }) {
  try {
    send({ id, result: match.runInContext(Object.assign(matching, params), { timeout: limit }) });
  } catch (/** @type {any} */ error) {
    const timedOut = error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    send({ id, error: timedOut ? `it did not finish within ${limit} ms` : error.message, timedOut });
  }
}

/** @param {Request} request */
function take(request) {
  environment = request.env ?? environment;
  if (request.op === "test") return test(request);
  let loaded = modules.get(request.file);
  if (request.op === "answer") return loaded?.worker.postMessage(request);
  if (request.op === "unload" && loaded?.version !== request.version) return send({ id: request.id, result: null });
  if (loaded?.version !== request.version) {
    loaded?.retire();
    loaded = new Loaded(request.file, request.version);
    modules.set(request.file, loaded);
  }
  loaded.call(request);
}

async function end() {
  await Promise.all([...modules.values()].map((loaded) => loaded.retire()));
  process.exit(0);
}

process.stdout.on("error", () => {});
process.once("SIGTERM", end);
createInterface({ input: process.stdin })
  .on("line", (line) => take(JSON.parse(line)))
  .on("close", end);
