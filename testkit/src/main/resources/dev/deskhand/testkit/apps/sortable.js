import Sortable from "sortablejs";

const list = (name, cards) => `<section><h2>${name}</h2>
  <ul id=${name.toLowerCase()} aria-label=${name} style="width:220px;min-height:220px;padding:4px;background:#eee">
  ${cards.map((card) => `<li data-id=${card} style="padding:12px;margin:4px;background:#fff">${card}</li>`).join("")}
  </ul></section>`;
document.querySelector("main").innerHTML = `<h1>Board</h1><div style="display:flex;gap:24px">
  ${list("Open", ["Design", "Build", "Test", "Ship"])}${list("Done", ["Plan"])}${list("Held", ["Audit", "Budget", "Hiring"])}</div>`;
const lists = {
  open: Sortable.create(document.querySelector("#open"), { group: "board", animation: 150 }),
  done: Sortable.create(document.querySelector("#done"), { group: "board", animation: 150 }),
  // This one follows the pointer itself, and only after a long press.
  held: Sortable.create(document.querySelector("#held"), { forceFallback: true, delay: 300 }),
};
window.state = () => Object.fromEntries(Object.entries(lists).map(([name, cards]) => [name, cards.toArray()]));
