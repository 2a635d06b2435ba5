package dev.deskhand.app.cli;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.ToolFilter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code --tools}, {@code --role} and {@code --sandbox} hold a caller to. */
record CallerLimits(String tools, @Nullable String role, boolean sandbox) {
    /** Reads those flags without the parser. Anything else, mistakes included, gives nothing and is left to it. */
    static Optional<CallerLimits> recognise(List<String> flags) {
        String tools = null;
        String role = null;
        boolean sandbox = false;
        for (int i = 0; i < flags.size(); i++) {
            String flag = flags.get(i);
            boolean hasValue = i + 1 < flags.size() && !flags.get(i + 1).startsWith("-");
            if (flag.equals("--sandbox") && !sandbox) {
                sandbox = true;
            } else if (flag.equals("--tools") && tools == null && hasValue) {
                tools = flags.get(++i);
            } else if (flag.equals("--role") && role == null && hasValue) {
                role = flags.get(++i);
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(new CallerLimits(tools == null ? "" : tools, role, sandbox));
    }

    /** Throws if the role is blank. */
    Caller on(Caller caller) {
        return caller.limitedTo(ToolFilter.parse(tools)).actingAs(role).sandboxOnly(sandbox);
    }
}
