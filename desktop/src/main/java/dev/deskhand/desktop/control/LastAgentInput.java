package dev.deskhand.desktop.control;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.storage.PrivateFiles;
import java.io.IOException;
import org.slf4j.LoggerFactory;

/** When an agent last sent input to a desktop that is not a sandbox, from any Deskhand process of this user. */
public final class LastAgentInput {
    private final SharedTimestamp last;
    private volatile boolean warned;

    public LastAgentInput(UserFolders homes) {
        last = new SharedTimestamp(homes, "last-input");
    }

    /** Milliseconds since 1970, or 0 for never. It keeps advancing while input is under way. */
    public long lastInput() {
        return last.get();
    }

    void touch() {
        try {
            last.set(System.currentTimeMillis());
        } catch (IOException e) {
            // Input goes on: no console can be running from a folder that cannot be written.
            if (!warned) {
                warned = true;
                LoggerFactory.getLogger(LastAgentInput.class)
                        .warn("Cannot note agents' input: {}", PrivateFiles.explain(e));
            }
        }
    }
}
