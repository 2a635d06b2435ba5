// The graphs of workers: their list, and the chosen one with its notices and open approvals.
import { control } from "./control.js";
import { byId, make, toast } from "./dom.js";
import { draw } from "./graph-drawing.js";

/**
 * @typedef {{node_id: string, agent: string, status: string, execution?: string, outcome?: string}} GraphNode
 * @typedef {{from: string, to: string, outcome: string, back: boolean, taken: boolean}} Edge
 * @typedef {{kind: string, node_id: string, attempt_id?: string, message: string}} Notice
 *
 * @typedef {object} Graph
 * @property {string} key
 * @property {string} workspace
 * @property {string} graph_id
 * @property {string} run_id
 * @property {string} phase
 * @property {boolean} decidable whether the user's policy lets the person at the console approve
 * @property {{reason: string, detail: string}} [stop]
 * @property {GraphNode[]} nodes
 * @property {Edge[]} edges
 * @property {Notice[]} notices
 * @property {{loop_id: string, traversals: number, max_traversals: number}[]} loops
 */

/** @param {Graph} graph */
function progressOf(graph) {
  return `${graph.nodes.filter(({ status }) => status === "settled").length} of ${graph.nodes.length} settled`;
}

/** @param {Graph} graph */
function headlineOf(graph) {
  if (graph.notices.some(({ kind }) => kind === "approval-pending")) {
    return "Waits for approval";
  }
  if (graph.notices.length > 0) {
    return "Needs attention";
  }
  return graph.phase === "executing" ? "Running" : graph.phase === "complete" ? "Complete" : "Stopped";
}

export class Graphs {
  #link;
  #choose;
  /** @type {Map<string, HTMLButtonElement>} Kept between updates, so that none loses the focus. */
  #buttons = new Map();
  #drawn = "";
  #noticed = "";

  /**
   * @param {import("./link.js").Link} link
   * @param {(key: string) => void} choose
   */
  constructor(link, choose) {
    this.#link = link;
    this.#choose = choose;
  }

  /**
   * @param {Graph[]} graphs
   * @param {Graph | undefined} chosen
   */
  show(graphs, chosen) {
    this.#list(graphs, chosen);
    byId("graph", HTMLElement).hidden = !chosen;
    if (!chosen || JSON.stringify(chosen) === this.#drawn) {
      return;
    }
    this.#drawn = JSON.stringify(chosen);
    byId("graph-name", HTMLElement).textContent = chosen.graph_id;
    byId("graph-state", HTMLElement).textContent = [
      headlineOf(chosen) + (chosen.stop ? ` (${chosen.stop.reason}: ${chosen.stop.detail})` : ""),
      chosen.run_id,
      progressOf(chosen),
      ...chosen.loops.map((loop) => `${loop.loop_id}: round ${loop.traversals + 1} of ${loop.max_traversals + 1}`),
    ].join(" · ");
    byId("graph-drawing", HTMLElement).replaceChildren(draw(chosen));
    const noticed = JSON.stringify([chosen.key, chosen.decidable, chosen.notices]);
    if (noticed !== this.#noticed) {
      this.#noticed = noticed;
      byId("graph-notices", HTMLElement).replaceChildren(...chosen.notices.map((notice) => this.#row(chosen, notice)));
    }
  }

  /**
   * @param {Graph[]} graphs
   * @param {Graph | undefined} chosen
   */
  #list(graphs, chosen) {
    const list = byId("graphs", HTMLUListElement);
    list.hidden = graphs.length === 0;
    byId("graphs-title", HTMLElement).hidden = list.hidden;
    for (const [key, button] of this.#buttons) {
      if (!graphs.some((graph) => graph.key === key)) {
        button.parentElement?.remove();
        this.#buttons.delete(key);
      }
    }
    for (const graph of graphs) {
      let button = this.#buttons.get(graph.key);
      if (!button) {
        button = make(
          "button",
          "session flow",
          make("span", "glyph"),
          make("strong", "", graph.graph_id),
          make("small", ""),
        );
        button.type = "button";
        button.title = graph.workspace;
        button.addEventListener("click", () => this.#choose(graph.key));
        list.append(make("li", "", button));
        this.#buttons.set(graph.key, button);
      }
      button.ariaCurrent = String(graph === chosen);
      button.toggleAttribute("data-attention", graph.notices.length > 0);
      button.lastElementChild?.replaceChildren(headlineOf(graph));
    }
  }

  /**
   * @param {Graph} graph
   * @param {Notice} notice
   */
  #row(graph, notice) {
    const title = make("strong", "", `${notice.node_id}: ${notice.kind.replaceAll("-", " ")}`);
    const message = make("p", "", notice.message);
    message.dir = "auto";
    const row = make("li", "", make("div", "", title, message));
    if (notice.kind === "approval-pending" && graph.decidable) {
      row.append(this.#decider(graph, notice, false), this.#decider(graph, notice, true));
    }
    return row;
  }

  /**
   * @param {Graph} graph
   * @param {Notice} notice
   * @param {boolean} approve
   */
  #decider({ workspace, graph_id }, { node_id, attempt_id, message }, approve) {
    const button = make("button", approve ? "primary" : "", approve ? "Approve" : "Reject");
    const details = { with: { workspace, graph_id, node_id, attempt_id, shown: message, approve } };
    button.type = "button";
    button.addEventListener("click", () =>
      control(this.#link, `${approve ? "approve" : "reject"} ${node_id}`, "decide", details).catch(toast),
    );
    return button;
  }
}
