package dev.deskhand.agent.hook;

import dev.deskhand.agent.extension.Category;
import dev.deskhand.agent.extension.Fault;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostPayload;
import dev.deskhand.agent.policy.ToolKind;
import dev.deskhand.agent.recovery.FaultClassifier;
import dev.deskhand.agent.recovery.PhraseMatcher;
import dev.deskhand.agent.recovery.SessionRecovery;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The built-in hooks, at work in one session. They add text and start recovery, and never block a call. */
public record BuiltInHooks(
        Set<BuiltInHookSwitch> on,
        SessionRecovery recovery,
        Supplier<SessionRecovery.Context> context,
        Supplier<FaultClassifier> faults) {
    private static final int LARGE_OUTPUT = 50_000;
    private static final int LEAST_OUTPUT = 5;

    /** A short reply of these is the user's own content, or the silence of success. */
    private static final Set<ToolKind> MAY_BE_BRIEF =
            EnumSet.complementOf(EnumSet.of(ToolKind.TASK, ToolKind.WEBFETCH, ToolKind.WEBSEARCH));

    /** The errors of these quote other people's text, which may well talk about JSON. */
    private static final Set<ToolKind> QUOTING = EnumSet.of(
            ToolKind.BASH, ToolKind.READ, ToolKind.GLOB, ToolKind.GREP, ToolKind.WEBFETCH, ToolKind.WEBSEARCH);

    private static final Pattern FILE_READ = Pattern.compile("\\s*+(cat|head|tail|less|more|dd)\\s");

    private static final PhraseMatcher BAD_JSON = new PhraseMatcher("unexpected token…in json|json.parse|json.stringify"
            + "|unexpected end of json|json parse error|invalid json|malformed json|expected…json"
            + "|syntaxerror:…unexpected|json parsing failed");
    private static final PhraseMatcher BAD_FETCH = new PhraseMatcher("redirect loop|redirect limit|redirect…error"
            + "|too many redirects|http…redirect|300…redirect|301…redirect|302…redirect|303…redirect|304…redirect"
            + "|305…redirect|307…redirect|308…redirect|connection refused|etimedout|econnrefused|econnreset|enotfound"
            + "|dns…error|ssl…error|certificate…error|status…403|status…404|status…500|status…502|status…503");

    /** Whether no built-in hook has anything to say about this result of one of Deskhand's tools. */
    public static boolean passes(Result result) {
        return result.ok() && result.text().length() < LARGE_OUTPUT;
    }

    /** {@code vouched} is whether a tool is one of Deskhand's, whose word on its success can be taken. */
    public void run(HookInvocation invocation, boolean vouched) {
        switch (invocation.event) {
            case HostEvent.BeforeTool call -> beforeTool(call, invocation);
            case HostEvent.AfterTool call -> afterTool(call, vouched, invocation);
            case HostEvent.SystemPrompt prompt
            when on.contains(BuiltInHookSwitch.TOOL_PAIR_VALIDATION) -> checkToolPairs(prompt, invocation);
            default -> {}
        }
    }

    private void beforeTool(HostEvent.BeforeTool call, HookInvocation invocation) {
        String tool = call.tool().toLowerCase(Locale.ROOT);
        if (on.contains(BuiltInHookSwitch.WRITE_EXISTING_FILE_GUARD) && tool.equals("write")) {
            String file = call.text("filePath", "path", "file_path");
            String advice =
                    Texts.quote(Texts.cut(file, 300)) + " already exists. Read it before you replace it, or edit it.";
            guard(exists(invocation.session.caller().workspace(), file), advice, invocation);
        } else if (on.contains(BuiltInHookSwitch.BASH_FILE_READ_GUARD) && ToolKind.covers("bash", tool)) {
            boolean reads = FILE_READ.matcher(call.text("command", "cmd")).lookingAt();
            guard(reads, "Read files with the file tools, not with the shell.", invocation);
        }
    }

    private void afterTool(HostEvent.AfterTool call, boolean vouched, HookInvocation invocation) {
        Set<ToolKind> kinds = ToolKind.of(call.tool());
        HostPayload output = call.output();
        String text = output.text();
        boolean failed = call.failed();
        boolean edits = !vouched && (kinds.contains(ToolKind.EDIT) || kinds.contains(ToolKind.WRITE));
        // An editor's report to a hook holds the whole file, which the model is not shown.
        int shown = edits ? 0 : output.shownLength();
        if (on.contains(BuiltInHookSwitch.CONTEXT_WINDOW) && shown >= LARGE_OUTPUT) {
            invocation.inject.accept("[RECOVERY] " + call.tool() + " returned about " + Math.ceilDiv(shown, 4)
                    + " tokens. Ask for less at a time, or the context will overflow.");
        }
        if (on.contains(BuiltInHookSwitch.WEBFETCH_REDIRECT_GUARD) && kinds.contains(ToolKind.WEBFETCH)) {
            String advice = "The fetch seems to have failed or been redirected. Check the URL.";
            guard(failed && BAD_FETCH.foundIn(text), advice, invocation);
        }
        boolean badEdit = edits && failed;
        boolean badJson = failed && !badEdit && Collections.disjoint(kinds, QUOTING) && BAD_JSON.foundIn(text);
        boolean shouldSpeak = failed || (!vouched && Collections.disjoint(kinds, MAY_BE_BRIEF));
        boolean empty = !badEdit && shouldSpeak && text.strip().length() < LEAST_OUTPUT;
        Optional<Fault> other = failed && !badEdit && !badJson && !empty && on.contains(BuiltInHookSwitch.RECOVERY)
                ? faults.get().recognised(output)
                : Optional.empty();
        if (other.isPresent()) {
            recovery.failed(other.get(), false, Set.of(), context.get());
            return;
        }
        if (edits) {
            advanceChain(BuiltInHookSwitch.EDIT_ERROR, Category.EDIT_ERROR, badEdit, output);
        }
        advanceChain(BuiltInHookSwitch.JSON_ERROR, Category.JSON_ERROR, badJson, output);
        advanceChain(BuiltInHookSwitch.EMPTY_RESPONSE, Category.EMPTY_RESPONSE, empty, output);
    }

    private void checkToolPairs(HostEvent.SystemPrompt prompt, HookInvocation invocation) {
        boolean unpaired = prompt.parts().stream().anyMatch(FaultClassifier.UNPAIRED::foundIn);
        if (unpaired) {
            invocation.inject.accept("[RECOVERY] Give every tool call exactly one result.");
        }
        var raw = new HostPayload(HookProtocol.input(prompt));
        advanceChain(BuiltInHookSwitch.TOOL_PAIR_VALIDATION, Category.TOOL_PAIR, unpaired, raw);
    }

    /** Whether the session goes on after a model's error. */
    public boolean modelFailed(HostEvent.Failed event) {
        SessionRecovery.Context where = context.get();
        if (!where.session().host().retries()) {
            return false;
        }
        Fault fault = faults.get().ofModel(event.error(), where.plan()::covers);
        boolean overflow = fault.category() == Category.CONTEXT_WINDOW;
        return on.contains(overflow ? BuiltInHookSwitch.CONTEXT_WINDOW : BuiltInHookSwitch.SESSION_ERROR)
                && recovery.failed(fault, true, event.tried(), where);
    }

    private void guard(boolean violated, String advice, HookInvocation invocation) {
        if (violated) {
            invocation.inject.accept("[GUARD] " + advice);
        }
        advanceChain(BuiltInHookSwitch.RECOVERY, Category.GUARD_VIOLATION, violated, HostPayload.of(advice));
    }

    private void advanceChain(BuiltInHookSwitch hook, Category category, boolean failed, HostPayload raw) {
        if (!failed) {
            recovery.succeeded(category, context);
        } else if (on.contains(hook) && context.get().plan().covers(category)) {
            recovery.failed(faults.get().of(category, raw), false, Set.of(), context.get());
        }
    }

    private static boolean exists(Path workspace, String file) {
        try {
            return !file.isEmpty() && Files.exists(workspace.resolve(file));
        } catch (InvalidPathException _) {
            return false;
        }
    }
}
