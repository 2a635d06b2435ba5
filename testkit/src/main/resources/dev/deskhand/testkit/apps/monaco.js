import * as monaco from "monaco-editor";

// Its workers only add language checks, and would need bundles of their own.
self.MonacoEnvironment = { getWorker: () => new Worker(URL.createObjectURL(new Blob([]))) };

document.querySelector("main").innerHTML = `<h1>totals.py</h1><button>Run</button>
  <div id=editor style="width:800px;height:400px;border:1px solid #888"></div>`;
const editor = monaco.editor.create(document.querySelector("#editor"), {
  value: "def total(prices):\n    result = 0\n    for price in prices:\n        result += price\n    return result\n",
  language: "python",
  ariaLabel: "Source",
});
window.state = () => editor.getValue();
