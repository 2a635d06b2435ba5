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
import dev.deskhand.core.time.Lazy;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Runs the user's shell command as it was written. The notification reaches it in variables, and on its input. */
@CamelCase
record CommandChannel(
        @Arg(verbatim = true, min = 1) String command,
        @Arg(orElse = "false") boolean passAsStdin,
        DocumentNode env) implements BuiltInChannel {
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

    @Override
    public Consumer<JsonNode> prepare(Caller caller, ChannelProgramRunner programs, Lazy<HttpClient> http) {

        var _ = invocation(Json.object(), programs);
        return message -> {
            byte[] input = passAsStdin ? (Json.write(message) + "\n").getBytes(UTF_8) : new byte[0];
            int code = programs.run(invocation(message, programs), input).code();
            if (code != 0) {
                // What it printed stays out: a failing curl repeats its address, token and all.
                throw new Failure(
                        Code.SCRIPT_ERROR, "the command ended with code " + code, "run it by hand to see why");
            }
        };
    }

    private Invocation invocation(JsonNode message, ChannelProgramRunner programs) {
        boolean windows = programs.platform() == ChannelPlatform.WINDOWS;
        var variables = new HashMap<String, String>();
        VARIABLES.forEach((name, field) -> {
            // No variable can hold a zero.
            String text = message.path(field).asString("").replace('\0', ' ');
            variables.put(name, windows ? inert(text) : text);
        });
        variables.putAll(BuiltInChannel.pairs(env));
        if (!windows) {
            return new Invocation(Path.of("/bin/sh"), List.of("-c", command), variables);
        }
        Path shell = programs.windowsProgram("cmd.exe")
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
