// Prints a web page as Markdown, through a running `deskhand serve`.
//   node read-page.mjs https://example.com
import { readFileSync } from "node:fs";
import { homedir } from "node:os";

const runtime = process.env.DESKHAND_URL ?? "http://127.0.0.1:7410";
const token = process.env.DESKHAND_TOKEN ?? readFileSync(`${homedir()}/.local/state/deskhand/token`, "utf8").trim();

/**
 * Calls a tool, and throws if it fails.
 * @param {string} tool
 * @param {object} args
 * @returns {Promise<{text: string, metadata: object, images: {mime: string, data: string}[]}>}
 */
async function call(tool, args = {}) {
  const response = await fetch(`${runtime}/v1/tools/${tool}`, {
    method: "POST",
    // A name of its own keeps this program's pages and sessions apart from other clients'.
    headers: { Authorization: `Bearer ${token}`, "Deskhand-Caller": "read-page" },
    body: JSON.stringify(args),
  });
  const reply = await response.json();
  if (!reply.ok) throw new Error(reply.text);
  return reply;
}

try {
  await call("browse_open", { url: process.argv[2] });
  console.log((await call("browse_read")).text);
} finally {
  await call("browse_close");
}
