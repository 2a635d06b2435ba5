// A stand-in for the iii console: real React, the `host` object that injected scripts get, and a bus connection.
const { React, ReactDOM } = window;
const socket = new WebSocket(new URLSearchParams(location.search).get("engine"));
const browserId = crypto.randomUUID();
const handlers = new Map();
const calls = new Map();
const send = (message) => socket.send(JSON.stringify(message));

socket.addEventListener("message", async ({ data: text }) => {
  const { type, invocation_id, function_id, data, result, error } = JSON.parse(text);
  if (type === "invocationresult") calls.get(invocation_id)(result, error);
  if (type !== "invokefunction") return;
  await handlers.get(function_id)?.(data);
  send({ type: "invocationresult", invocation_id, function_id });
});
await new Promise((resolve) => socket.addEventListener("open", resolve));

const iii = {
  browserId,
  trigger: (function_id, data) =>
    new Promise((resolve, reject) => {
      const invocation_id = crypto.randomUUID();
      calls.set(invocation_id, (result, error) => (error ? reject(error) : resolve(result)));
      send({ type: "invokefunction", invocation_id, function_id, data });
    }),
  on(localId, handler) {
    const id = `${localId}::${browserId}`;
    handlers.set(id, handler);
    send({ type: "registerfunction", id });
    return () => send({ type: "unregisterfunction", id });
  },
  registerTrigger({ type, function_id, config }) {
    const id = crypto.randomUUID();
    send({ type: "registertrigger", id, trigger_type: type, function_id, config });
    return () => send({ type: "unregistertrigger", id });
  },
};
await iii.trigger("engine::workers::register", { name: browserId });

const [page, chat, settings] = ["page", "chat", "settings"].map((id) =>
  ReactDOM.createRoot(document.getElementById(id)),
);
const renderers = [];
const shown = [];
const forms = new Map();
const { default: setup } = await import("/ui/computer/page.js");
window.unload = setup({
  iii,
  pages: {
    register({ render }) {
      page.render(React.createElement(React.StrictMode, null, React.createElement(render)));
      return () => page.unmount();
    },
  },
  functionTriggers: { register: (renderer) => void renderers.push(renderer) },
  configForms: { register: (id, form) => void forms.set(id, form) },
});

window.edit = (entry, value) => {
  window.draft = JSON.stringify(value);
  const props = { schema: entry.schema, value, onChange: (next) => window.edit(entry, next) };
  ReactDOM.flushSync(() => settings.render(React.createElement(forms.get(entry.metadata.ui_form), props)));
};

window.callAndShow = async ([functionId, input]) => {
  const output = await iii.trigger(functionId, input).catch((error) => ({ error }));
  const renderer = renderers.find((one) => one.isMatch(functionId));
  const card = renderer?.tryRender({ functionId, input, output });
  shown.push(React.createElement("code", null, JSON.stringify(renderer?.redactRaw(input) ?? input)));
  shown.push(card ?? React.createElement("p", { className: "plain" }, functionId));
  chat.render(React.createElement("div", null, ...shown));
};
