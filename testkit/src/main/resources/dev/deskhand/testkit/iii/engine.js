// A double of the iii engine, as strict as the real one is known to be. It prints its loopback port.
// The `double::*` functions are the tests' controls, and no part of the engine.
import { randomUUID } from "node:crypto";
import { WebSocketServer } from "ws";

const HOLD_MS = 5000;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const REQUIRED = {
  reattach: ["previous_worker_id"],
  registerfunction: ["id"],
  unregisterfunction: ["id"],
  invokefunction: ["function_id", "data"],
  invocationresult: ["invocation_id", "function_id"],
  registertriggertype: ["id", "description"],
  registertrigger: ["id", "trigger_type", "function_id", "config"],
  triggerregistrationresult: ["id", "trigger_type", "function_id"],
  unregistertrigger: ["id"],
  ping: [],
  pong: [],
};

const workers = new Set();
const functions = new Map();
const providers = new Map();
const bindings = new Map();
const calls = new Map();
const barred = new Set();
const dropped = [];

const keyOf = (namespace, id) => `${namespace ?? "default"}/${id}`;
const send = (worker, message) => worker.socket.send(JSON.stringify(message));
const named = (name) => [...workers].filter((worker) => worker.name === name);

function providerOf({ owner, message }) {
  const places = message.trigger_namespace ? [message.trigger_namespace] : [owner.namespace, "default"];
  return places.map((place) => providers.get(keyOf(place, message.trigger_type))).find(Boolean);
}

function offer(binding) {
  const provider = providerOf(binding);
  if (provider) send(provider, binding.message);
}

function withdraw(binding) {
  const { id, trigger_type } = binding.message;
  bindings.delete(id);
  const provider = providerOf(binding);
  if (provider) send(provider, { type: "unregistertrigger", id, trigger_type });
}

function settle(worker, namespace) {
  worker.namespace ??= namespace;
  for (const message of worker.held.splice(0)) take(worker, message);
}

function retire(worker) {
  if (!workers.delete(worker)) return;
  worker.socket.terminate();
  for (const [key, entry] of functions) if (entry.worker === worker) functions.delete(key);
  for (const [key, provider] of providers) if (provider === worker) providers.delete(key);
  for (const binding of bindings.values()) if (binding.owner === worker) withdraw(binding);
  for (const [id, call] of calls) {
    if (call.target === worker) finish(id, { error: { code: "invocation_stopped", message: "the worker left" } });
  }
}

function finish(invocation_id, { result, error, traceparent, baggage }) {
  const call = calls.get(invocation_id);
  calls.delete(invocation_id);
  if (!call?.caller) return;
  const outcome = error ? { error } : { result: result ?? undefined };
  const { function_id } = call;
  send(call.caller, { type: "invocationresult", invocation_id, function_id, traceparent, baggage, ...outcome });
}

const BUILT_IN = {
  "engine::workers::register": ({ name, namespace = "default" }, worker) => {
    const owner = named(name).find((other) => other !== worker && other.namespace === namespace);
    if (barred.has(name)) return retire(worker);
    if (owner) {
      const code = "WORKER_NAMESPACE_CONFLICT";
      send(worker, { type: "registrationrejected", code, namespace, owner_worker_id: owner.id, worker_name: name });
      return worker.socket.close();
    }
    worker.name = name;
    settle(worker, namespace);
  },
  "engine::functions::list": ({ include_internal }) => ({
    functions: [...functions.values()]
      .filter(({ message }) => include_internal || !message.metadata?.internal)
      .map(({ message, worker }) => ({ ...message, namespace: worker.namespace })),
  }),
  "double::dropped": () => dropped,
  "double::bindings": () => [...bindings.values()].map(({ message, state }) => ({ ...message, state })),
  "double::cut": ({ name, bar }) => {
    if (bar) barred.add(name);
    for (const worker of named(name)) retire(worker);
  },
  "double::admit": ({ name }) => barred.delete(name),
  // The worker then hears nothing, while the engine still holds its name.
  "double::deafen": ({ name }) => named(name).map((worker) => worker.socket.pause()).length,
  "double::send": ({ name, text }) => named(name).map((worker) => worker.socket.send(text)).length,
};

function invoke(worker, { invocation_id, function_id, data, action, namespace, metadata, traceparent, baggage }) {
  const id = invocation_id ?? randomUUID();
  const target = functions.get(keyOf(namespace, function_id))?.worker;
  calls.set(id, { caller: invocation_id && action?.type !== "void" ? worker : null, target, function_id });
  if (Object.hasOwn(BUILT_IN, function_id) && (namespace ?? "default") === "default") {
    finish(id, { result: BUILT_IN[function_id](data, worker) });
  } else if (!target) {
    finish(id, { error: { code: "function_not_found", message: `Function ${function_id} not found` } });
  } else {
    const marked = data?.constructor === Object ? { ...data, _caller_worker_id: worker.id } : data;
    send(target, {
      type: "invokefunction",
      invocation_id: id,
      function_id,
      data: marked,
      metadata,
      traceparent,
      baggage,
    });
  }
}

const HANDLERS = {
  ping: (worker) => send(worker, { type: "pong" }),
  pong: () => {},
  invokefunction: invoke,
  invocationresult: (_, message) => finish(message.invocation_id, message),
  reattach: (_, { previous_worker_id, reattach_token }) => {
    const previous = [...workers].find((other) => other.id === previous_worker_id && other.token === reattach_token);
    if (previous) retire(previous);
  },
  registerfunction: (worker, message) => {
    const { namespace } = worker;
    const owner = functions.get(keyOf(namespace, message.id))?.worker ?? worker;
    if (owner === worker) return functions.set(keyOf(namespace, message.id), { worker, message });
    const code = "FUNCTION_NAMESPACE_CONFLICT";
    send(worker, { type: "registrationrejected", code, namespace, owner_worker_id: owner.id, function_id: message.id });
  },
  unregisterfunction: (worker, { id }) => functions.delete(keyOf(worker.namespace, id)),
  registertriggertype: (worker, { id, namespace }) => {
    providers.set(keyOf(namespace ?? worker.namespace, id), worker);
    for (const binding of bindings.values()) if (binding.message.trigger_type === id) offer(binding);
  },
  registertrigger: (owner, { message_type: _, ...message }) => {
    bindings.set(message.id, { owner, message, state: "parked" });
    offer(bindings.get(message.id));
  },
  triggerregistrationresult: (_, message) => {
    const binding = bindings.get(message.id);
    if (!binding) return;
    binding.state = message.error ? `refused: ${message.error.code}: ${message.error.message}` : "live";
    if (message.error) send(binding.owner, message);
  },
  unregistertrigger: (_, { id }) => bindings.has(id) && withdraw(bindings.get(id)),
};

function take(worker, message) {
  if (!worker.namespace && /^(un)?register/.test(message.type)) worker.held.push(message);
  else HANDLERS[message.type](worker, message);
}

/** Throws where the engine's own parser would. */
function read(text) {
  const message = JSON.parse(text);
  const error = message.error ?? { code: "", message: "" };
  const lacking = REQUIRED[message.type].find((field) => message[field] === undefined);
  if (lacking) throw new Error(`${message.type} lacks ${lacking}`);
  if (!UUID.test(message.invocation_id ?? randomUUID())) throw new Error("the invocation id is no UUID");
  if (typeof error.code !== "string" || typeof error.message !== "string") throw new Error("the error is malformed");
  return message;
}

const server = new WebSocketServer({ host: "127.0.0.1", port: 0, maxPayload: 64 << 20 });
server.on("listening", () => console.log(server.address().port));
server.on("connection", (socket) => {
  const worker = { socket, id: randomUUID(), token: randomUUID(), held: [] };
  workers.add(worker);
  send(worker, { type: "workerregistered", worker_id: worker.id, reattach_token: worker.token });
  setTimeout(() => workers.has(worker) && settle(worker, "default"), HOLD_MS);
  socket.on("error", () => retire(worker));
  socket.on("close", () => retire(worker));
  socket.on("message", (text) => {
    if (!workers.has(worker)) return;
    let message;
    try {
      message = read(text);
    } catch (error) {
      dropped.push(`${worker.name}: ${error.message}`);
      return;
    }
    take(worker, message);
  });
});
