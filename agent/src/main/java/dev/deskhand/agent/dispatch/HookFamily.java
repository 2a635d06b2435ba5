package dev.deskhand.agent.dispatch;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Has no tools. It gives hooks a family's place in the doctor's report and in a caller's lifetime. */
public record HookFamily(Supplier<HookProfileCache> profiles, Consumer<Caller> onRelease) implements ToolFamily {
    @Override
    public String name() {
        return "hooks";
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of();
    }

    @Override
    public List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
        return profiles.get().diagnose(caller);
    }

    @Override
    public void release(Caller caller) {
        onRelease.accept(caller);
    }
}
