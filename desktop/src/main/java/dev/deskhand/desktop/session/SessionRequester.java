package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;

/** Who asks for a session, under which settings, and for how long they will wait. */
public record SessionRequester(Caller caller, LiveConfig config, Deadline deadline) {
    public static SessionRequester of(Call call) {
        return new SessionRequester(call.caller(), call.config(), call.deadline());
    }

    ComputerSettings settings() {
        return config.section(ComputerSettings.SECTION);
    }
}
