package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;

/** Who asks for a session, under which settings, and for how long they will wait. */
public record Applicant(Caller caller, LiveConfig config, Deadline deadline) {
    public static Applicant of(Call call) {
        return new Applicant(call.caller(), call.config(), call.deadline());
    }

    ComputerSettings settings() {
        return config.section(ComputerSettings.SECTION);
    }
}
