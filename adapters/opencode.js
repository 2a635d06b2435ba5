// Deskhand as a plug-in of OpenCode.
import { Link } from "./link.js";
import { OpenCodeSession } from "./opencode-session.js";
import { rewrite, textOf } from "./shapes.js";

/** These come for every few characters that a model streams, or are reported in another form. */
const UNREPORTED = /^(message\.|session\.(status|updated|diff|next)|server\.)/;

/** @param {any} role */
function agentOf({ description, mode, prompt, model, variant, temperature, top_p }) {
  const numbers = Object.entries({ temperature, top_p }).map(([key, value]) => [key, Number.parseFloat(value)]);
  const given = [...Object.entries({ description, mode, prompt, model, variant }), ...numbers];
  return Object.fromEntries(given.filter(([, value]) => value || value === 0));
}

/** @param {import("./link.js").Options} options */
export function adapter(options = {}) {
  return async (/** @type {{client: any, directory: string}} */ { client, directory }) => {
    const warn = (/** @type {string} */ message) => {
      client.app.log({ body: { service: "deskhand", level: "warn", message } }).catch(() => {});
      client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {});
    };
    const link = new Link("opencode", options, warn);
    const { tools, roles } = await link.open(directory);
    const ours = new Map(tools.map((tool) => [tool.name, tool]));
    /** @type {Map<string, OpenCodeSession>} */
    const sessions = new Map();
    const place = { client, link, directory, ours, roles: new Set(roles.map((role) => role.id)) };

    /**
     * The session, unless it is one that judges another.
     * @param {string | undefined} id
     */
    const at = (id) => {
      if (id && !sessions.has(id)) sessions.set(id, new OpenCodeSession(place, id));
      const session = sessions.get(id ?? "");
      return session?.hidden ? undefined : session;
    };

    /** @param {import("./link.js").Tool} tool */
    const declare = ({ name, description, schema }) => ({
      description,
      args: schema.properties ?? {},
      async execute(/** @type {unknown} */ args, /** @type {any} */ { sessionID, abort }) {
        const session = at(sessionID);
        if (!session) throw new Error("A judge has no tools.");
        const { content, isError } = await link.call(session.described, name, args, abort);
        const attachments = content
          .filter((part) => part.type === "image")
          .map(({ mimeType, data }) => ({ type: "file", mime: mimeType, url: `data:${mimeType};base64,${data}` }));
        if (isError && attachments.length === 0) throw new Error(textOf(content));
        return { output: textOf(content), attachments };
      },
    });

    /** @type {Record<string, (input: any, output: any) => Promise<unknown>>} */
    const hooks = {
      async config(config) {
        config.agent ??= {};
        for (const role of roles) config.agent[role.id] = { ...agentOf(role), ...config.agent[role.id] };
      },
      // OpenCode's own conversion makes every argument required.
      async "tool.definition"({ toolID }, definition) {
        if (ours.has(toolID)) definition.jsonSchema = ours.get(toolID)?.schema;
      },
      "chat.message": async ({ sessionID }, { message, parts }) => at(sessionID)?.messageArrived(message, parts),
      "experimental.chat.messages.transform": async (_, { messages }) =>
        at(messages[0]?.info.sessionID)?.requestBegins(messages),
      async "experimental.chat.system.transform"({ sessionID }, { system }) {
        const session = at(sessionID);
        // A request for a title or a summary has no such block, and must not use up what is queued for the agent.
        if (!session || !system.some((/** @type {string} */ part) => part.includes("<env>"))) return;
        system.splice(0, system.length, ...(await link.system(session.described, [...system])).system);
      },
      async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
        if (ours.has(tool)) return;
        const answer = await at(sessionID)?.tell({ type: "before", tool, args });
        if (answer?.denial) {
          at(sessionID)?.reported.add(callID);
          throw new Error(answer.denial);
        }
        rewrite(args, answer?.arguments);
      },
      async "tool.execute.after"({ tool, sessionID, args }, result) {
        const output = result?.output ?? textOf(result?.content);
        if (!ours.has(tool))
          await at(sessionID)?.tell({ type: "after", tool, args, output, failed: tool === "invalid" });
      },
      async event({ event: { type, properties } }) {
        const info = type.startsWith("session.") ? properties?.info : undefined;
        const session = at(info?.id ?? properties?.sessionID);
        if (info) session?.describe(info);
        if (type === "session.deleted") sessions.delete(info.id);
        if (type === "server.instance.disposed") link.close();
        if (type === "session.status" && properties.status.type === "retry") session?.tried.add("retry");
        if (!UNREPORTED.test(type)) await session?.heard(type, properties);
      },
      dispose: async () => link.close(),
    };
    return { ...hooks, tool: Object.fromEntries(tools.map((tool) => [tool.name, declare(tool)])) };
  };
}
