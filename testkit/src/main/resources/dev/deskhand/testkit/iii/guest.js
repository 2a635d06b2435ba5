// Runs inside a test's guest: takes `sandbox::exec` requests, one a line, and answers as iii-sandbox does.
import { execFile } from "node:child_process";
import { createInterface } from "node:readline";

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, cmd, args, env, timeout_ms } = JSON.parse(line);
  const options = { env: { ...process.env, ...env }, timeout: timeout_ms, maxBuffer: 1 << 20 };
  execFile(cmd, args, options, (error, stdout, stderr) => {
    const exit_code = !error ? 0 : Number.isInteger(error.code) ? error.code : 127;
    const result = { stdout, stderr, exit_code, timed_out: Boolean(error?.killed), success: !error };
    console.log(JSON.stringify({ id, result }));
  });
});
