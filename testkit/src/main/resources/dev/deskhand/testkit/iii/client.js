// A real iii-sdk client that a test steers with one JSON object a line. Arguments: the engine's URL and a name.
import { createInterface } from "node:readline";
import { registerWorker, TriggerAction } from "iii-sdk";

console.debug = () => {};
const [url, workerName] = process.argv.slice(2);
const iii = registerWorker(url, { workerName, otel: { enabled: false }, enableMetricsReporting: false });
const print = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);
const questions = new Map();
const bindings = [];
let asked = 0;
let baggage;

// Other SDKs can fail with a code and carry baggage without telemetry; this one needs help for both.
const sendMessage = iii.sendMessage.bind(iii);
iii.sendMessage = (type, message, ...rest) => {
  const [, code, words] = /^\[(\w+)] (.*)$/s.exec(message.error?.message ?? "") ?? [];
  const changed = code ? { ...message, error: { code, message: words } } : baggage ? { ...message, baggage } : message;
  return sendMessage(type, changed, ...rest);
};

const ask = (name, data, metadata) =>
  new Promise((resolve, reject) => {
    questions.set(++asked, { resolve, reject });
    print({ question: asked, name, data, metadata });
  });

const ORDERS = {
  call: ({ name, payload, unheeded, carrying }) => {
    baggage = carrying;
    const action = unheeded ? TriggerAction.Void() : undefined;
    const reply = iii.trigger({ function_id: name, payload, timeoutMs: 150_000, action });
    baggage = undefined;
    return reply;
  },
  time: async (order) => {
    const began = performance.now();
    await ORDERS.call(order);
    return performance.now() - began;
  },
  serve: ({ name }) => void iii.registerFunction(name, (data, metadata) => ask(name, data, metadata)),
  provide: ({ name }) =>
    void iii.registerTriggerType(
      { id: name, description: name },
      {
        registerTrigger: (binding) => ask(name, binding),
        unregisterTrigger: ({ id }) => ask(name, { withdrawn: id }),
      },
    ),
  bind: ({ type, name, config, metadata }) =>
    bindings.push(iii.registerTrigger({ type, function_id: name, config, metadata })) - 1,
  unbind: ({ binding }) => bindings[binding].unregister(),
  answer: ({ question, result, error }) => {
    const { resolve, reject } = questions.get(question);
    questions.delete(question);
    if (error) reject(new Error(error));
    else resolve(result);
  },
};

createInterface({ input: process.stdin })
  .on("close", () => process.exit())
  .on("line", async (line) => {
    const order = JSON.parse(line);
    try {
      print({ id: order.id, result: await ORDERS[order.order](order) });
    } catch (error) {
      print({ id: order.id, error: { code: error.code, message: error.message, stacktrace: error.stacktrace } });
    }
  });
