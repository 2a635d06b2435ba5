// Draws a graph from the top down: a node stands below all that leads to it, and loops return along the right.

/**
 * @typedef {import("./graph.js").Graph} Graph
 * @typedef {{x: number, y: number}} Corner
 */

const WIDTH = 176;
const HEIGHT = 50;
const ACROSS = WIDTH + 28;
const DOWN = HEIGHT + 52;
const MARGIN = 8;
const LANE = 22;
const LABEL_ROOM = 90;

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} text
 * @param {number} most
 */
function cut(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/**
 * The ids of the nodes, row by row.
 * @param {Graph} graph
 */
function rowsOf({ nodes, edges }) {
  const rows = [];
  let left = nodes.map(({ node_id }) => node_id);
  let onward = edges.filter(({ back }) => !back);
  while (left.length > 0) {
    const awaited = new Set(onward.map(({ to }) => to));
    const free = left.filter((id) => !awaited.has(id));
    const row = new Set(free.length > 0 ? free : left);
    rows.push([...row]);
    left = left.filter((id) => !row.has(id));
    onward = onward.filter(({ from }) => !row.has(from));
  }
  return rows;
}

/**
 * @param {import("./graph.js").GraphNode} node
 * @param {Graph} graph
 * @param {Corner} corner
 */
function box(node, graph, { x, y }) {
  const notice = graph.notices.find(({ node_id }) => node_id === node.node_id);
  let [state, words] = ["pending", graph.phase === "executing" ? "pending" : "not run"];
  if (notice) {
    [state, words] = ["attention", notice.kind.replaceAll("-", " ")];
  } else if (node.status === "settled") {
    [state, words] = ["settled", `✓ ${node.outcome}`];
  } else if (node.status === "dispatched" && graph.phase === "executing") {
    [state, words] = ["running", node.execution === "running" ? "running" : "starting"];
  } else if (node.status === "dispatched") {
    words = "no outcome";
  }
  return shape(
    "g",
    { class: "node", "data-node": node.node_id, "data-state": state, transform: `translate(${x} ${y})` },
    shape("title", {}, `${node.node_id} (${node.agent}): ${words}`),
    shape("rect", { width: WIDTH, height: HEIGHT, rx: 9 }),
    shape("text", { x: 12, y: 21, class: "name" }, cut(node.node_id, 18)),
    shape("text", { x: 12, y: 38 }, cut(`${words} · ${node.agent}`, 27)),
  );
}

/** @param {Graph} graph */
export function draw(graph) {
  const rows = rowsOf(graph);
  const widest = Math.max(...rows.map((row) => row.length));
  /** @type {Map<string, Corner>} */
  const corners = new Map();
  rows.forEach((row, level) => {
    row.forEach((id, place) => {
      corners.set(id, { x: MARGIN + (place + (widest - row.length) / 2) * ACROSS, y: MARGIN + level * DOWN });
    });
  });
  const cornerOf = (/** @type {string} */ id) => corners.get(id) ?? { x: 0, y: 0 };
  let right = MARGIN + (widest - 1) * ACROSS + WIDTH;
  let labels = 0;
  const lines = graph.edges.map((edge) => {
    const [from, to] = [cornerOf(edge.from), cornerOf(edge.to)];
    const [x1, y1, x2, y2] = [from.x + WIDTH / 2, from.y + HEIGHT, to.x + WIDTH / 2, to.y];
    let path = `M${x1} ${y1} C${x1} ${y1 + 26} ${x2} ${y2 - 26} ${x2} ${y2 - 6}`;
    let label = { x: (x1 + x2) / 2, y: (y1 + y2) / 2 };
    if (edge.back || to.y - from.y > DOWN) {
      // It leaves and enters through the gaps between rows, so that it crosses no node.
      right += LANE;
      labels = LABEL_ROOM / 2;
      path = `M${x1 + 60} ${y1} v14 H${right} V${y2 - 16} H${x2 + 60} v10`;
      label = { x: right, y: (y1 + y2) / 2 };
    }
    return shape(
      "g",
      { class: `edge${edge.back ? " back" : ""}${edge.taken ? " taken" : ""}` },
      shape("path", { d: path }),
      shape("path", { class: "head", d: `M${x2 + (label.x === right ? 60 : 0)} ${y2} l-4 -7 h8 z` }),
      shape("text", label, cut(edge.outcome, 14)),
    );
  });
  const [width, height] = [right + labels + MARGIN, rows.length * DOWN];
  const nodes = graph.nodes.map((node) => box(node, graph, cornerOf(node.node_id)));
  return shape("svg", { width, height, viewBox: `0 -16 ${width} ${height}` }, ...lines, ...nodes);
}
