// Ties the parts of the console together.
import { control } from "./control.js";
import { byId, toast } from "./dom.js";
import { Graphs } from "./graph.js";
import { Link } from "./link.js";
import { Rail } from "./rail.js";
import { editSettings } from "./settings.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";

const THEMES = ["system", "light", "dark"];

const link = new Link();
const stage = new Stage(link);
const timeline = new Timeline(link);
const rail = new Rail(choose);
const graphs = new Graphs(link, choose);

/** @type {import("./link.js").State | null} Nothing while the runtime is out of reach. */
let state = null;
let chosen = "";

/** @param {string} key */
function choose(key) {
  chosen = key;
  render();
}

function render() {
  const cards = state?.sessions ?? [];
  const drawn = state?.graphs ?? [];
  const graph = drawn.find(({ key }) => key === chosen) ?? (cards.length > 0 ? undefined : drawn[0]);
  const card = graph ? undefined : (cards.find((candidate) => candidate.key === chosen) ?? cards[0]);
  rail.show(cards, card?.key ?? "");
  stage.show(card);
  graphs.show(drawn, graph);
  byId("empty", HTMLElement).hidden = Boolean(card ?? graph);
  timeline.choose(card);
  const status = byId("status", HTMLElement);
  status.dataset.state = !state ? "offline" : state.paused ? "paused" : "live";
  status.textContent = !state ? "Not connected; trying again" : state.paused ? "Paused" : "Live";
  byId("paused", HTMLElement).hidden = !state?.paused;
  byId("pause", HTMLButtonElement).ariaDisabled = String(Boolean(state?.paused));
}

/** @param {boolean} sandbox */
async function start(sandbox) {
  const shown = state?.sessions.find((card) => card.kind === "native" && !card.workspace);
  if (!sandbox && shown) {
    choose(shown.key);
    return;
  }
  const action = sandbox ? "start a sandbox" : "show this computer";
  const reply = await control(link, action, "start", { with: { sandbox } });
  if (reply?.problem) {
    toast(reply.problem);
  } else if (reply) {
    choose(reply.session);
  }
}

/** @param {string} theme */
function wear(theme) {
  localStorage.setItem("deskhand-theme", theme);
  document.documentElement.dataset.theme = theme;
  byId("theme", HTMLElement).textContent = `Theme: ${theme}`;
}

/**
 * @param {string} id
 * @param {() => unknown} work is not started again while it runs
 */
function onClick(id, work) {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", async () => {
    if (button.ariaBusy !== "true") {
      button.ariaBusy = "true";
      await Promise.resolve(work()).catch(toast);
      button.ariaBusy = "false";
    }
  });
}

onClick("pause", () => link.request("pause"));
onClick("resume", () => control(link, "resume the agents", "resume"));
onClick("start-sandbox", () => start(true));
onClick("start-native", () => start(false));
onClick("open-settings", () => editSettings(link));
onClick("theme", () =>
  wear(THEMES[(THEMES.indexOf(document.documentElement.dataset.theme ?? "") + 1) % THEMES.length]),
);
wear(localStorage.getItem("deskhand-theme") ?? "system");

link.keepOpen({
  connection(online) {
    if (online) {
      timeline.clear();
    } else {
      state = null;
      render();
    }
  },
  state(news) {
    state = news;
    render();
  },
  calls(calls) {
    timeline.add(calls);
    for (const call of calls.filter(({ started }) => Date.now() - started < 3000)) {
      stage.pointOut(call);
    }
  },
  frame: (frame) => stage.draw(frame),
});
