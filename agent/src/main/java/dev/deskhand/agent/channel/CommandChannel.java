package dev.deskhand.agent.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.agent.channel.ChannelProgramRunner.Invocation;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.CamelCase;
import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Runs the user's shell command as it was written. The notification reaches it in variables, and on its input. */
record CommandChannel(ChannelProgramRunner programs) implements BuiltInChannel<CommandChannel.Settings> {
    private static final Map<String, String> VARIABLES = Map.of(
            "NOTICE_TITLE", "title",
            "NOTICE_BODY", "body",
            "NOTICE_SESSION_ID", "sessionId",
            "NOTICE_EVENT_TYPE", "eventType",
            "NOTICE_AGENT", "agent",
            "NOTICE_ROLE_NAME", "roleName",
            "NOTICE_TIMESTAMP", "timestamp");
    private static final String CMD_SYNTAX = "&|<>^%!\"()";
    private static final int TO_FULL_WIDTH = 0xFEE0;

    @CamelCase
    record Settings(
            @Arg(verbatim = true, min = 1) String command,
            @Arg(orElse = "false") boolean passAsStdin,
            DocumentNode env) {}

    @Override
    public Consumer<JsonNode> prepare(Settings settings, Caller caller) {

        var _ = invocation(settings, Json.object(), caller);
        return message -> {
            byte[] input = settings.passAsStdin() ? (Json.write(message) + "\n").getBytes(UTF_8) : new byte[0];
            int code = programs.run(invocation(settings, message, caller), input, caller)
                    .code();
            if (code != 0) {
                // What it printed stays out: a failing curl repeats its address, token and all.
                throw new Failure(
                        Code.SCRIPT_ERROR, "the command ended with code " + code, "run it by hand to see why");
            }
        };
    }

    private Invocation invocation(Settings settings, JsonNode message, Caller caller) {
        String command = settings.command();
        boolean windows = programs.platform() == ChannelPlatform.WINDOWS;
        var variables = new HashMap<String, String>();
        VARIABLES.forEach((name, field) -> {
            String text = ChannelProgramRunner.carriable(message.path(field).asString(""));
            variables.put(name, windows ? inert(text) : text);
        });
        variables.putAll(BuiltInChannel.pairs(settings.env()));
        if (!windows) {
            return new Invocation(Path.of("/bin/sh"), List.of("-c", command), variables);
        }
        Path shell = ChannelProgramRunner.windowsProgram(caller, "cmd.exe")
                .orElseThrow(() -> new Failure(
                        Code.DRIVER_UNAVAILABLE, "cmd.exe was not found", "let the host pass SystemRoot on"));
        return new Invocation(shell, List.of("/d", "/s", "/c", '"' + command + '"'), variables);
    }

    /** cmd.exe parses a line after it has put variables into it, so its syntax becomes look-alike characters. */
    private static String inert(String text) {
        var inert = new StringBuilder();
        Texts.oneLine(text)
                .chars()
                .forEach(c -> inert.append((char) (CMD_SYNTAX.indexOf(c) < 0 ? c : c + TO_FULL_WIDTH)));
        return inert.toString();
    }
}
