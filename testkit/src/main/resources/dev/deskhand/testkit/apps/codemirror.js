import { javascript } from "@codemirror/lang-javascript";
import { basicSetup, EditorView } from "codemirror";

document.querySelector("main").innerHTML = "<h1>totals.js</h1><button>Run</button><div id=editor></div>";
const view = new EditorView({
  doc: "function total(prices) {\n  return prices.reduce((sum, price) => sum + price, 0);\n}\n",
  extensions: [
    basicSetup,
    javascript(),
    EditorView.contentAttributes.of({ "aria-label": "Source" }),
    EditorView.theme({ "&": { width: "800px", height: "400px" } }),
  ],
  parent: document.querySelector("#editor"),
});
window.state = () => view.state.doc.toString();
