import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";

document.querySelector("main").innerHTML = "<h1>Shell</h1><div id=terminal></div>";
const terminal = new Terminal({ cols: 80, rows: 20 });
terminal.open(document.querySelector("#terminal"));
terminal.write("$ ");

const commands = [];
let line = "";
terminal.onData((data) => {
  for (const character of data) {
    if (character === "\r") {
      commands.push(line);
      terminal.write(`\r\n${line === "ls" ? "notes.txt  report.pdf" : `ran ${line}`}\r\n$ `);
      line = "";
    } else if (character < " " || character === "\x7f") {
      // A stray control key shows in the state, and not on the screen.
      line += `<${character.charCodeAt(0)}>`;
    } else {
      line += character;
      terminal.write(character);
    }
  }
});
window.state = () => ({ commands, line });
