// Runs the command that follows, and records each line on its way in. A request whose method is named in the file
// "hold" waits, with all that follows it, until that file says otherwise.
import { spawn } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

const hold = new URL("hold", import.meta.url);
const [program = "", ...rest] = process.argv.slice(2);
const codex = spawn(program, rest, { stdio: ["pipe", "inherit", "inherit"] });
codex.on("exit", (code) => process.exit(code ?? 137));

let forwarded = Promise.resolve();
createInterface({ input: process.stdin })
  .on("line", (line) => {
    appendFileSync(new URL("sent", import.meta.url), `${line}\n`);
    forwarded = forwarded.then(async () => {
      while (existsSync(hold) && readFileSync(hold, "utf8") === JSON.parse(line).method) {
        await pause(20);
      }
      codex.stdin.write(`${line}\n`);
    });
  })
  .on("close", () => forwarded.then(() => codex.stdin.end()));
