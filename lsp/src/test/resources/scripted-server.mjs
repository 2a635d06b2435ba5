// A language server that misbehaves on request. Usage: scripted-server.mjs SCRIPT LOG [ARGUMENTS]
// SCRIPT is JSON, read again for every message: { capabilities, on: { METHOD: [step, ...] } }.
// LOG gets one line for the start and one for each message received.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";

const [scriptFile, logFile, ...rest] = process.argv.slice(2);
const log = (entry) => appendFileSync(logFile, `${JSON.stringify(entry)}\n`);
const frame = (body) => process.stdout.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
const send = (message) => frame(JSON.stringify({ jsonrpc: "2.0", ...message }));
const waiting = new Map();
const pause = () => new Promise((resolve) => setTimeout(resolve, 20));

const steps = {
  reply: (result, message) => send({ id: message.id, result }),
  fail: (error, message) => send({ id: message.id, error }),
  notify: (notification) => send(notification),
  ask: (request) =>
    new Promise((resolve) => {
      waiting.set(request.method, resolve);
      send({ id: request.method, ...request });
    }),
  publish: ({ uri, diagnostics, versionsBehind = 0 }, { params: { textDocument } }) =>
    send({
      method: "textDocument/publishDiagnostics",
      params: { uri: uri ?? textDocument.uri, version: textDocument.version - versionsBehind, diagnostics },
    }),
  awaitFile: async (path) => {
    while (!existsSync(path)) await pause();
  },
  write: ({ path, text }) => writeFileSync(path, text),
  raw: (text) => process.stdout.write(text),
  frame,
  complain: (text) => process.stderr.write(`${text}\n`),
  exit: (code) => process.exit(code),
  stopReading: () => process.stdin.pause(),
  outliveSignals: () => process.on("SIGTERM", () => log({ method: "SIGTERM" })),
};

async function handle(message) {
  log(message);
  if (!message.method) return waiting.get(message.id)?.();
  const script = JSON.parse(readFileSync(scriptFile, "utf8"));
  const usual = {
    initialize: [{ reply: { capabilities: script.capabilities } }],
    exit: [{ exit: 0 }],
  };
  const fallback = usual[message.method] ?? (message.id === undefined ? [] : [{ reply: null }]);
  for (const step of script.on[message.method] ?? fallback) {
    const [[name, value]] = Object.entries(step);
    await steps[name](value, message);
  }
}

let input = Buffer.alloc(0);
process.stdin.on("data", (chunk) => {
  input = Buffer.concat([input, chunk]);
  for (let head = input.indexOf("\r\n\r\n"); head >= 0; head = input.indexOf("\r\n\r\n")) {
    const end = head + 4 + Number(/Content-Length: (\d+)/.exec(input.toString("ascii", 0, head))[1]);
    if (input.length < end) return;
    handle(JSON.parse(input.toString("utf8", head + 4, end)));
    input = input.subarray(end);
  }
});
setInterval(() => {}, 60_000);
log({ method: "start", pid: process.pid, arguments: rest });
