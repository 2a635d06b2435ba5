import Quill from "quill";
import "quill/dist/quill.snow.css";

document.querySelector("main").innerHTML = `<h1>Notice</h1><div id=editor style="height:200px">
  <p>The office is closed on Friday, and opens again on Monday at nine.</p><p>Parcels go to the front desk.</p></div>`;
const quill = new Quill("#editor", { theme: "snow" });
quill.root.ariaLabel = "Message";
window.state = () => quill.getContents().ops;
