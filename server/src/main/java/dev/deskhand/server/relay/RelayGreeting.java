package dev.deskhand.server.relay;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.ToolFilter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What a client says first. */
final class RelayGreeting {
    static final String WANTS = "wants";
    static final String TOOLS = "tools";
    static final String STATUS = "status";
    static final String STOP = "stop";

    /** Names the agent host whose events the connection carries instead of MCP. */
    static final String HOST = "host";

    /** The runtime's answer: ready, leaving or refused. */
    static final String STATE = "state";

    static final String READY = "ready";
    static final String LEAVING = "leaving";
    static final String REFUSED = "refused";

    private static final String VARIABLE = "env.";

    private RelayGreeting() {}

    /** Naming a build asks an older runtime to make way. */
    static GreetingFields from(BuildVersion build) {
        return new GreetingFields().with("version", build.version()).with("built", build.builtAt());
    }

    static BuildVersion buildIn(GreetingFields fields) {
        return new BuildVersion(fields.text("version"), fields.number("built"));
    }

    static GreetingFields of(Caller caller, BuildVersion build) {
        GreetingFields fields = from(build)
                .with(WANTS, TOOLS)
                .with("id", caller.id())
                .with("workspace", caller.workspace())
                .with("included", String.join(",", caller.filter().included()))
                .with("excluded", String.join(",", caller.filter().excluded()))
                .with("role", Objects.requireNonNullElse(caller.role(), ""))
                .with("sandbox", caller.sandboxOnly())
                .with("link", caller.attachment().name());
        for (var variable : caller.environment().variables().entrySet()) {
            fields.with(VARIABLE.concat(variable.getKey()), variable.getValue());
        }
        return fields;
    }

    /** Throws {@link IllegalArgumentException} if the fields describe no caller. */
    static Caller callerIn(GreetingFields fields) {
        var variables = new HashMap<String, String>();
        fields.values().forEach((name, value) -> {
            if (name.startsWith(VARIABLE)) {
                variables.put(name.substring(VARIABLE.length()), value);
            }
        });
        Path workspace = Path.of(fields.text("workspace"));
        if (!workspace.isAbsolute() || fields.text("id").isEmpty()) {
            throw new IllegalArgumentException("it names no caller or no workspace");
        }
        return new Caller(
                fields.text("id"),
                workspace,
                new Environment(variables),
                fields.text("role").isEmpty() ? null : fields.text("role"),
                new ToolFilter(names(fields.text("included")), names(fields.text("excluded"))),
                !fields.text("sandbox").equals("false"),
                Caller.Attachment.valueOf(fields.text("link")));
    }

    private static Set<String> names(String list) {
        return list.isEmpty() ? Set.of() : Set.copyOf(List.of(list.split(",")));
    }
}
