// Deskhand as a plug-in of DSH.
import { randomUUID } from "node:crypto";
import { Link } from "./link.js";
import { freeName, modelOf, textOf } from "./shapes.js";

export const name = "deskhand";
export const inject = ["tools", "systemPrompt"];

/**
 * What is known of one session.
 * @typedef {{hidden: boolean, claimed: any[], texts: Map<string, string>, lastText: string, directory?: string,
 *   route?: {provider: string, model: string}}} State
 */

const JUDGE = "Deskhand's judge";
const OUTPUT = {
  schema: { type: "object", properties: { content: { type: "array", items: {} } }, required: ["content"] },
  render: (/** @type {unknown} */ _, /** @type {any} */ value) => value.content,
};

/** @param {string} text */
function message(text) {
  return {
    id: randomUUID(),
    role: "user",
    content: [{ type: "text", text }],
    source: { kind: "plugin", plugin: name },
  };
}

/**
 * The parts of a result as DSH stores them. An image that it will not take becomes a note that says why.
 * @param {any} ctx
 * @param {any} agent
 * @param {any[]} content
 */
function blocksOf(ctx, agent, content) {
  const block = async (/** @type {any} */ part) => {
    if (part.type !== "image") return part;
    try {
      const { provider, model } = agent.session.requestHeader()?.config ?? agent.options;
      const info = await ctx.get("llm").resolveModelInfo(provider, model);
      if (!info.inputModalities?.includes("image")) throw new Error(`the model ${model} takes no images`);
      const image = { data: Buffer.from(part.data, "base64"), mediaType: part.mimeType };
      return { type: "image", attachment: (await ctx.get("attachments").saveImages([image]))[0] };
    } catch (/** @type {any} */ error) {
      return { type: "text", text: `[The image is left out: ${error.message}]` };
    }
  };
  return Promise.all(content.map(block));
}

/**
 * @param {any} ctx
 * @param {import("./link.js").Options} [options]
 */
export async function apply(ctx, options) {
  const warn = (/** @type {string} */ text) => ctx.logger.warn(text);
  const link = new Link("dsh", options ?? {}, warn);
  ctx.effect(() => () => link.close());
  /** @type {Set<string>} */
  const ours = new Set();
  /** @type {Set<string>} The sessions whose child, just now, would be a judge. */
  const judged = new Set();
  /** @type {Map<string, State>} */
  const states = new Map();
  /** @type {WeakSet<object>} */
  const denied = new WeakSet();

  /** @param {any} session */
  function stateOf({ id, header, events }) {
    const moved = () => events.findLast((/** @type {any} */ event) => event.type === "working-directory/change");
    /** @type {State} */
    const state = states.get(id) ?? {
      hidden: judged.has(header.parentSession),
      claimed: [],
      texts: new Map(),
      lastText: "",
      directory: moved()?.data.cwd,
    };
    states.set(id, state);
    return state;
  }

  /**
   * @param {any} session
   * @returns {import("./link.js").Session}
   */
  function describe(session) {
    if (!session) return { id: "", directory: process.cwd() };
    const { cwd, parentSession, origin } = session.header;
    const directory = ctx.get("workingDirectory")?.get?.(session) ?? stateOf(session).directory ?? cwd;
    return { id: session.id, directory, parent: origin === "subagent" ? parentSession : undefined };
  }

  /**
   * @param {any} session
   * @param {{type: string, [key: string]: unknown}} event
   * @param {import("./link.js").Actions} [actions]
   * @returns {Promise<import("./link.js").Answer>}
   */
  const tell = async (session, event, actions) =>
    session && stateOf(session).hidden ? {} : link.tell(describe(session), event, actions);

  /**
   * Reports an event that may take long, and a user's abort meanwhile.
   * @param {{agent: any, signal: AbortSignal}} turn
   * @param {{type: string, [key: string]: unknown}} event
   * @param {import("./link.js").Actions} actions
   */
  async function consult({ agent, signal }, event, actions) {
    const abort = () => tell(agent.session, { type: "aborted" });
    signal.addEventListener("abort", abort);
    await tell(agent.session, event, actions);
    signal.removeEventListener("abort", abort);
  }

  /**
   * @param {any} parent
   * @param {{instructions: string, model: string | null, text: string}} question
   * @param {AbortSignal} signal
   */
  async function judge(parent, { instructions, model, text }, signal) {
    judged.add(parent.id);
    let run;
    try {
      run = await ctx.get("subagents").start("spawn", {
        label: JUDGE,
        parent,
        signal,
        prompt: [{ type: "text", text: `${instructions}\n\n${text}` }],
        toolFilter: { allow: [] },
        ...(model && { agentOptions: modelOf(model, parent.options.provider) }),
      });
      return textOf((await run.result).output);
    } finally {
      judged.delete(parent.id);
      await run?.dispose();
    }
  }

  /** @type {Record<string, (...args: any[]) => unknown>} */
  const handlers = {
    "agent/session-start": ({ agent }) => void tell(agent.session, { type: "started" }),
    "agent/inbox/claimed": ({ agent, message: claimed }) => void stateOf(agent.session).claimed.push(claimed),

    // DSH assembles the prompt before it offers a step's messages, and a message can switch a function on.
    async "system-prompt/assemble"(_, { agent }, next) {
      const assembly = await next();
      const state = agent && stateOf(agent.session);
      if (!state || state.hidden) return assembly;
      for (const { id, content, source } of state.claimed.splice(0)) {
        const text = content.find((/** @type {any} */ part) => part.type === "text")?.text ?? "";
        const answer = source.kind === "user" ? await tell(agent.session, { type: "user", text }) : {};
        if (answer.text !== undefined) state.texts.set(id, answer.text);
      }
      const own = new Map(assembly.sections.map((/** @type {any} */ section) => [section.text, section]));
      const names = assembly.tools.map((/** @type {any} */ tool) => tool.name);
      const answer = await link.system(describe(agent.session), [...own.keys()], names);
      // As a variable's value our text stays text: in a section, DSH would expand or refuse its braces.
      const variables = { ...assembly.variables };
      const sections = answer.system.map((text, place) => {
        variables[`deskhand_${place}`] = text;
        return own.get(text) ?? { name: `deskhand:${place}`, text: `{{deskhand_${place}}}` };
      });
      const tools = assembly.tools.filter((/** @type {any} */ tool) => !answer.denied.includes(tool.name));
      return { ...assembly, sections, variables, tools };
    },

    async "agent/pre-step"({ agent }, next) {
      const decision = await next();
      const { texts } = stateOf(agent.session);
      if (texts.size === 0 || decision.kind !== "enter") return decision;
      const messages = decision.messages.map((/** @type {any} */ sent) => {
        const first = sent.content.findIndex((/** @type {any} */ part) => part.type === "text");
        const text = texts.get(sent.id);
        return text === undefined ? sent : { ...sent, content: sent.content.with(first, { type: "text", text }) };
      });
      texts.clear();
      return { ...decision, messages };
    },

    async "tools/pre-execute"(call, next) {
      if (ours.has(call.name)) return next();
      const answer = await tell(call.agent?.session, { type: "before", tool: call.name, args: call.arguments });
      // DSH freezes the arguments. Running the call as it stands would ignore what the hook is there for.
      const changed = answer.arguments && `a hook wants these arguments instead: ${JSON.stringify(answer.arguments)}`;
      if (answer.question && !changed) {
        const decision = await next();
        return decision.kind === "allow" ? { kind: "ask", reason: answer.question } : decision;
      }
      const reason = answer.denial?.replace(/^Error: /, "") ?? changed;
      if (reason) denied.add(call);
      return reason ? { kind: "deny", reason } : next();
    },

    async "tools/post-execute"(call, { content, isError }, next) {
      const event = { type: "after", tool: call.name, args: call.arguments, output: textOf(content), failed: isError };
      if (!ours.has(call.name) && !denied.has(call)) await tell(call.agent?.session, event);
      return next();
    },

    async "agent/request"({ agent }, next) {
      const config = await next();
      const { route } = stateOf(agent.session);
      if (!route || (config.provider === route.provider && config.model === route.model)) return config;
      return { ...route };
    },

    // It runs first and waits for the others, so that it takes only what DSH gives up on.
    async "agent/request-error"(turn, next) {
      let decision = await next();
      const { agent, failure, provider, signal } = turn;
      if (decision || signal.aborted) return decision;
      const here = (/** @type {any} */ { type, data }) =>
        type === "llm/retry" && data.turn === turn.turn && data.step === turn.step;
      const tried = [
        ...(agent.session.events.some(here) ? ["retry"] : []),
        ...(failure.code === "CONTEXT_WINDOW_EXCEEDED" && ctx.get("compaction") ? ["compact", "summarize"] : []),
      ];
      await consult(
        turn,
        { type: "failed", error: failure, tried },
        {
          prompt({ text }) {
            agent.session.append("user/message", message(text), { surfaceOp: "append" });
            decision = { kind: "retry" };
          },
          async retry({ model }) {
            const route = model && modelOf(model, provider);
            if (route) await ctx.get("llm").resolveModelInfo(route.provider, route.model);
            if (route) stateOf(agent.session).route = route;
            decision = { kind: "retry" };
          },
          async compact({ model }) {
            if (model) throw new Error("its summaries come from the model that its own settings name");
            const done = await ctx.get("compaction").compactIfNeeded(agent, "context-overflow", signal);
            if (!done) throw new Error("there is nothing to compact");
          },
          truncate: () => ctx.get("toolResultPruner").pruneSession(agent.session).charsRemoved,
        },
      );
      return decision;
    },

    "agent/turn-stopping": (turn) =>
      consult(
        turn,
        { type: "idle", text: stateOf(turn.agent.session).lastText },
        {
          prompt({ text }) {
            turn.signal.throwIfAborted();
            turn.agent.steer(message(text));
          },
          judge: (question, signal) => judge(turn.agent, question, signal),
        },
      ),

    "session/event"(session, { type, data }) {
      if (type === "assistant/message" && !data.interrupted) {
        stateOf(session).lastText = textOf(data.message.content);
        tell(session, { type: "assistant", text: stateOf(session).lastText });
      } else if (type === "turn/end" && data.reason?.kind === "aborted") {
        tell(session, { type: "aborted" });
      } else if (type === "approval/asked") {
        tell(session, { type: "permission", text: data.toolName });
      } else if (type === "working-directory/change") {
        stateOf(session).directory = data.cwd;
        tell(session, { type, properties: { sessionID: session.id, ...data } });
      }
    },

    "session/disposed"(session) {
      if (states.has(session.id)) tell(session, { type: "ended" });
      states.delete(session.id);
    },
  };
  for (const [event, handler] of Object.entries(handlers)) ctx.on(event, handler, { prepend: true });

  for (const tool of (await link.open()).tools) {
    const free = freeName(tool.name, (candidate) => ctx.tools.get(candidate), warn);
    if (!free) continue;
    ours.add(free);
    ctx.tools.register({
      name: free,
      description: tool.description,
      parameters: tool.schema,
      output: OUTPUT,
      isConcurrencySafe: () => tool.reads,
      async execute(/** @type {unknown} */ args, /** @type {any} */ { agent, signal }) {
        const { content, isError } = await link.call(describe(agent?.session), tool.name, args, signal);
        if (isError) throw new Error(textOf(content).replace(/^Error: /, ""));
        return { content: await blocksOf(ctx, agent, content) };
      },
    });
  }
}
