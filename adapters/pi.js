// Deskhand as an extension of Pi.
import { Link } from "./link.js";
import { freeName, modelOf, rewrite, shorten, textOf } from "./shapes.js";

/** How much of a history that no longer fits is given to the model that summarises it. */
const SUMMARISED_CHARS = 60_000;

/**
 * @param {any} ctx
 * @returns {import("./link.js").Session}
 */
function sessionOf(ctx) {
  return { id: ctx.sessionManager.getSessionId(), directory: ctx.cwd, title: ctx.sessionManager.getSessionName?.() };
}

/**
 * @param {any} ctx
 * @param {string | null} written
 */
function find(ctx, written) {
  if (!written) return ctx.model;
  const { provider, model } = modelOf(written, ctx.model.provider);
  const found = ctx.modelRegistry.find(provider, model);
  if (!found) throw new Error(`it has no model ${written}`);
  return found;
}

/**
 * One question to a model, with no history and no tools.
 * @param {any} ctx
 * @param {{model: string | null, instructions: string, text: string}} question
 * @param {AbortSignal} signal
 */
async function ask(ctx, { model, instructions, text }, signal) {
  const messages = [{ role: "user", content: text, timestamp: Date.now() }];
  const context = { systemPrompt: instructions, messages };
  const reply = await ctx.modelRegistry.complete(find(ctx, model), context, { signal });
  if (!textOf(reply.content).trim()) throw new Error(reply.errorMessage ?? "the model said nothing");
  return textOf(reply.content);
}

/**
 * What can be done before a run settles. Each action adds to the entries that Pi then commits.
 * @param {any} pi
 * @param {any} ctx
 * @param {any} history
 * @param {{entries: any[], continue: boolean}} outcome
 * @returns {import("./link.js").Actions}
 */
function actionsAtBoundary(pi, ctx, history, outcome) {
  /** @param {{text: string}} message */
  const prompt = ({ text }) => {
    outcome.entries.push({ type: "custom_message", customType: "deskhand", content: text, display: true });
    outcome.continue = true;
  };
  return {
    prompt,
    judge: (question, signal) => ask(ctx, question, signal),
    async retry({ text, model }) {
      if (model && !(await pi.setModel(find(ctx, model)))) throw new Error(`it has no key for ${model}`);
      prompt({ text });
    },
    truncate({ ratio, minChars }) {
      let removed = 0;
      for (const { sourceEntry, messages } of history.contextEntries) {
        const whole = messages[0]?.role === "toolResult" ? textOf(messages[0].content) : "";
        const text = whole.length > minChars ? shorten(whole, whole.length * ratio) : whole;
        if (text === whole) continue;
        const replacement = { content: [{ type: "text", text }] };
        outcome.entries.push({ type: "context_edit", targetId: sourceEntry.id, replacement });
        removed += whole.length - text.length;
      }
      return removed;
    },
    // `ctx.compact` would wait for the run to settle, which waits for us.
    async compact({ model }, signal) {
      const all = history.llmMessages
        .filter((/** @type {any} */ message) => message.role !== "system")
        .map((/** @type {any} */ message) => `${message.role}: ${shorten(textOf(message.content), 4000)}`);
      const instructions =
        "Summarise this session for the agent that takes it over: the task, what is done, what is left.";
      const summary = await ask(ctx, { model, instructions, text: shorten(all.join("\n"), SUMMARISED_CHARS) }, signal);
      outcome.entries.push({ type: "compaction", summary, firstKeptEntryId: null });
    },
  };
}

/** @param {import("./link.js").Options} options */
export function adapter(options = {}) {
  return (/** @type {any} */ pi) => {
    let warn = console.error;
    const link = new Link("pi", options, (message) => warn(message));
    /** @type {Map<string, string>} The names that we registered, by Deskhand's. */
    const ours = new Map();
    const isOurs = (/** @type {string} */ name) => [...ours.values()].includes(name);
    /** @type {Set<string>} What Pi itself has tried since the model last answered. */
    const tried = new Set();
    let failures = 0;

    pi.on("session_start", async (/** @type {any} */ _, /** @type {any} */ ctx) => {
      if (ctx.hasUI) warn = (message) => ctx.ui.notify(message, "warning");
      const taken = new Set(pi.getAllTools().map((/** @type {any} */ tool) => tool.name));
      for (const tool of (await link.open(ctx.cwd)).tools) {
        const name = ours.get(tool.name) ?? freeName(tool.name, (candidate) => taken.has(candidate), warn);
        if (!name) continue;
        ours.set(tool.name, name);
        pi.registerTool({
          name,
          label: name,
          description: tool.description,
          parameters: tool.schema,
          async execute(/** @type {any[]} */ ...[, args, signal, , context]) {
            const { content, isError } = await link.call(sessionOf(context), tool.name, args, signal);
            return { content, details: { isError } };
          },
        });
      }
      await link.tell(sessionOf(ctx), { type: "started" });
    });

    /** @type {Record<string, (event: any, ctx: any) => Promise<unknown>>} */
    const handlers = {
      async input({ text, source }, ctx) {
        const answer = source === "extension" ? {} : await link.tell(sessionOf(ctx), { type: "user", text });
        return answer.text === undefined ? undefined : { action: "transform", text: answer.text };
      },
      async context_with_system({ messages: [first, ...rest] }, ctx) {
        if (first?.role !== "system") return undefined;
        const parts = [textOf(first.content), ...Object.values(first.sections ?? {})].filter(Boolean);
        const { system } = await link.system(sessionOf(ctx), parts);
        return { messages: [{ ...first, content: system.join("\n\n"), sections: undefined }, ...rest] };
      },
      async tool_call({ toolName, input }, ctx) {
        if (isOurs(toolName)) return undefined;
        const answer = await link.tell(sessionOf(ctx), { type: "before", tool: toolName, args: input });
        rewrite(input, answer.arguments);
        if (answer.question && ctx.hasUI) {
          const agreed = await ctx.ui.confirm(answer.question, JSON.stringify(input));
          return agreed ? undefined : { block: true, reason: "Error: policy_denied: the user said no; do without it." };
        }
        return answer.denial ? { block: true, reason: answer.denial } : undefined;
      },
      async tool_result({ toolName, input, content, details, isError }, ctx) {
        if (isOurs(toolName)) return { isError: isError || details?.isError };
        const event = { type: "after", tool: toolName, args: input, output: textOf(content), failed: isError };
        await link.tell(sessionOf(ctx), event);
      },
      async message_end({ message }, ctx) {
        if (message.role !== "assistant" || message.stopReason === "aborted") return;
        if (message.stopReason === "error") {
          if (++failures > 1 && !tried.has("compact")) tried.add("retry");
          return;
        }
        failures = 0;
        tried.clear();
        await link.tell(sessionOf(ctx), { type: "assistant", text: textOf(message.content) });
      },
      async session_compact(_, ctx) {
        if (failures > 0) tried.add("compact").add("summarize");
        await link.tell(sessionOf(ctx), { type: "session.compacted", properties: { sessionID: sessionOf(ctx).id } });
      },
      async agent_before_settle(event, ctx) {
        if (event.continue || event.outcome === "aborted" || event.context.pendingMessages.length > 0) return undefined;
        const last = ctx.sessionManager
          .getBranch()
          .findLast((/** @type {any} */ entry) => entry.message?.role === "assistant");
        const report =
          event.outcome === "error"
            ? { type: "failed", error: { message: last?.message.errorMessage ?? "" }, tried: [...tried] }
            : { type: "idle", text: textOf(last?.message.content) };
        failures = 0;
        tried.clear();
        const outcome = { entries: [...event.entries], continue: false };
        await link.tell(sessionOf(ctx), report, actionsAtBoundary(pi, ctx, event.context, outcome));
        return outcome;
      },
      async agent_settled({ aborted }, ctx) {
        if (aborted) await link.tell(sessionOf(ctx), { type: "aborted" });
      },
      async session_shutdown(_, ctx) {
        await link.tell(sessionOf(ctx), { type: "ended" });
        link.close();
      },
    };
    for (const [name, handler] of Object.entries(handlers)) pi.on(name, handler);
  };
}

export default adapter();
