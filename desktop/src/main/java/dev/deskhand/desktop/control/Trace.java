package dev.deskhand.desktop.control;

import dev.deskhand.core.caller.Homes;
import dev.deskhand.core.storage.PrivateFiles;
import java.io.IOException;
import org.slf4j.LoggerFactory;

/** When an agent last sent input to a desktop that is not a sandbox, from any Deskhand process of this user. */
public final class Trace {
    private final TimeMark last;
    private volatile boolean warned;

    public Trace(Homes homes) {
        last = new TimeMark(homes, "last-input");
    }

    /** Milliseconds since 1970, or 0 for never. It keeps advancing while input is under way. */
    public long lastInput() {
        return last.get();
    }

    void leave() {
        try {
            last.set(System.currentTimeMillis());
        } catch (IOException e) {
            // Input goes on: no console can be running from a folder that cannot be written.
            if (!warned) {
                warned = true;
                LoggerFactory.getLogger(Trace.class).warn("Cannot note agents' input: {}", PrivateFiles.explain(e));
            }
        }
    }
}
