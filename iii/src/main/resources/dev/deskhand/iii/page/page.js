// The page of the `computer` worker in an iii console: the sessions, and the chosen one's live desktop.
import React from "react";
import { cards, describeSession, h } from "./cards.js";
import { follow, listen, RECHECK_MS, wordsOf } from "./live.js";
import { SettingsForm } from "./settings.js";

/**
 * @param {import("./live.js").Bus} bus
 * @returns {[import("./live.js").Session[] | null, string, () => void]} the sessions, why they may be out of date, and a reload
 */
function useSessions(bus) {
  const [sessions, setSessions] = React.useState(null);
  const [problem, setProblem] = React.useState("");
  const latest = React.useRef(0);
  const load = React.useCallback(async () => {
    const turn = ++latest.current;
    try {
      const reply = await bus.trigger("computer::sessions::list", {});
      if (turn === latest.current) setSessions(reply.sessions);
      setProblem("");
    } catch (error) {
      setProblem(`The worker does not answer: ${wordsOf(error)}`);
    }
  }, [bus]);
  React.useEffect(() => {
    const removers = ["started", "stopped"].map((change) => listen(bus, `computer::session-${change}`, {}, load));
    load();
    return () => {
      for (const remove of removers) remove();
    };
  }, [bus, load]);
  // A restored session announces nothing, so a worker that was away is asked until it answers.
  React.useEffect(() => {
    const timer = setInterval(load, problem ? RECHECK_MS : 10 * RECHECK_MS);
    return () => clearInterval(timer);
  }, [load, problem]);
  return [sessions, problem, load];
}

/** @param {{bus: import("./live.js").Bus, session: import("./live.js").Session, report: (problem: string) => void}} props */
function Desktop({ bus, session, report }) {
  const element = React.useRef(/** @type {HTMLElement | null} */ (null));
  const { session_id } = session;
  const { width, height } = session.screen;
  React.useEffect(
    () => follow(/** @type {HTMLElement} */ (element.current), bus, { session_id, screen: { width, height } }, report),
    [bus, session_id, width, height, report],
  );
  return h("div", { ref: element, className: "computer-stage", "data-keybindings-standdown": "" });
}

/** @param {{busy: boolean, start: (request: object) => void}} props */
function StartForm({ busy, start }) {
  const [where, setWhere] = React.useState("");
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const text = where.trim();
    start(text === "" ? {} : /^(wss?|https?):\/\/|^native$/.test(text) ? { endpoint: text } : { image: text });
  };
  const onChange = (/** @type {{target: HTMLInputElement}} */ event) => setWhere(event.target.value);
  const label = "Image or ws:// endpoint";
  return h(
    "form",
    { onSubmit: submit },
    h("input", { value: where, onChange, placeholder: label, "aria-label": `${label}; empty for the default` }),
    h("button", { type: "submit", disabled: busy }, busy ? "Working…" : "Start session"),
  );
}

/** @param {{bus: import("./live.js").Bus}} props */
function Page({ bus }) {
  const [sessions, unreachable, reload] = useSessions(bus);
  const [chosenId, choose] = React.useState("");
  const [problem, report] = React.useState("");
  const [busy, setBusy] = React.useState(false);
  const chosen = sessions?.find((session) => session.session_id === chosenId) ?? sessions?.[0];

  const order = async (/** @type {string} */ verb, /** @type {object} */ request) => {
    setBusy(true);
    try {
      choose((await bus.trigger(`computer::sessions::${verb}`, request)).session_id ?? chosenId);
      report("");
    } catch (error) {
      report(wordsOf(error));
    }
    setBusy(false);
    reload();
  };

  const rail = (sessions ?? []).map((session) => {
    const { session_id } = session;
    const open = { type: "button", "aria-current": session === chosen, onClick: () => choose(session_id) };
    const stop = { type: "button", "aria-label": `Stop ${session_id}`, onClick: () => order("stop", { session_id }) };
    return h(
      "li",
      { key: session_id },
      h("button", open, h("strong", null, session_id), h("small", null, describeSession(session))),
      h("button", stop, "Stop"),
    );
  });
  const hint = chosen ? "Click the desktop to type on it. Shift+Escape gives the keyboard back." : "";
  return h(
    "div",
    { className: "computer-page" },
    h(
      "nav",
      { "aria-label": "Sessions" },
      h("h1", null, "Computer"),
      h("ul", null, rail),
      h(StartForm, { busy, start: (/** @type {object} */ request) => order("start", request) }),
    ),
    h(
      "section",
      null,
      chosen
        ? h(Desktop, { key: chosen.session_id, bus, session: chosen, report })
        : h("p", { className: "computer-empty" }, sessions ? "No session is running." : "Asking the worker…"),
      h("p", { role: "status", "data-problem": Boolean(unreachable || problem) }, unreachable || problem || hint),
    ),
  );
}

/**
 * @typedef {{register: Function}} Slot
 * @param {{iii: import("./live.js").Bus, pages: Slot, functionTriggers: Slot, configForms?: Slot}} host
 */
export default function setup(host) {
  const removers = [
    host.pages.register({ id: "computer", title: "Computer", render: () => h(Page, { bus: host.iii }) }),
    host.functionTriggers.register(cards),
    host.configForms?.register("computer", SettingsForm),
  ];
  return () => {
    for (const remove of removers) remove?.();
  };
}
