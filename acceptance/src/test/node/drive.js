// Drives Deskhand with an official MCP client and prints what the client saw. See McpOfficialClientIT.
const [launcher, opening] = process.argv.slice(2);
const identity = { name: "test", version: "1" };
const server = { command: launcher, args: ["mcp"], env: process.env };

async function withHandshake() {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const client = new Client(identity);
  const transport = new StdioClientTransport(server);
  let version;
  transport.setProtocolVersion = (agreed) => {
    version = agreed;
  };
  await client.connect(transport);
  return { client, version, send: (params, options) => client.callTool(params, undefined, options) };
}

async function withDiscovery() {
  const { Client } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const client = new Client(identity, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  await client.connect(new StdioClientTransport(server));
  const version = client.getNegotiatedProtocolVersion();
  return { client, version, send: (params, options) => client.callTool(params, options) };
}

const { client, version, send } = await (opening === "discover" ? withDiscovery() : withHandshake());
const call = (name, args, options) => send({ name, arguments: args }, options);

const { tools } = await client.listTools();
const windows = await call("computer_windows", { app: "Target" });
const window_id = Number(windows.content[0].text.split("\t")[0]);
const shot = await call("computer_screenshot", { window_id });
const { screenshot_id } = shot._meta["deskhand/metadata"];

const drag = {
  tool: "computer_drag",
  args: { from_x: 5, from_y: 5, to_x: 99, to_y: 99, duration_ms: 5000, screenshot_id },
};
const steps = [
  { tool: "computer_click", args: { x: 55, y: 65, screenshot_id } },
  { tool: "computer_type", args: { text: "Grüße 世界" } },
  drag,
  { tool: "computer_type", args: { text: "too late" } },
];
const progress = [];
const abort = new AbortController();
const onprogress = (report) => {
  if (progress.push(report.progress) === 2) abort.abort();
};
const cancelled = await call("batch", { steps }, { onprogress, signal: abort.signal }).then(
  () => false,
  () => abort.signal.aborted,
);
await call("computer_type", { text: "!" });
const refused = await call("computer_click", { x: 1 });
await client.close();

console.log(
  JSON.stringify({
    version,
    listsClick: tools.some((tool) => tool.name === "computer_click"),
    blocks: shot.content.map((block) => block.type),
    structured: "structuredContent" in shot,
    progress,
    error: refused.isError,
    cancelled,
  }),
);
