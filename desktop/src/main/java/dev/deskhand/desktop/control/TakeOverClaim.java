package dev.deskhand.desktop.control;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Digests;
import dev.deskhand.desktop.session.DesktopSession;
import java.io.IOException;
import java.time.Duration;

/**
 * A person's claim to a desktop. Its one value is when it ends: in the future it is in force, and in the past it tells
 * when the person last had the desktop. So a holder that crashes leaves no agent locked out.
 */
public final class TakeOverClaim {
    private final SharedTimestamp end;

    private TakeOverClaim(SharedTimestamp end) {
        this.end = end;
    }

    /** The claim to one session's desktop, whoever else reaches that desktop. */
    public static TakeOverClaim on(DesktopSession session) {
        String identity = session.desktop().describe().identity();
        return new TakeOverClaim(new SharedTimestamp(session.caller().folders(), "hold-" + Digests.fileName(identity)));
    }

    /** The claim to every desktop that is not a sandbox, any of which may be showing the console. */
    public static TakeOverClaim onRealDesktops(UserFolders homes) {
        return new TakeOverClaim(new SharedTimestamp(homes, "hold-real"));
    }

    public boolean inForce() {
        return end.get() > System.currentTimeMillis();
    }

    /** Puts it in force, or keeps it so, for this long from now. */
    public void extend(Duration time) {
        try {
            end.set(System.currentTimeMillis() + time.toMillis());
        } catch (IOException e) {
            throw new Failure(
                    Code.STORAGE_ERROR,
                    "agents cannot be told to keep off the desktop: " + PrivateFiles.explain(e),
                    "make that folder writable",
                    e);
        }
    }

    /** Ends it now. Agents must look at the screen again before their next input. */
    public void end() {
        extend(Duration.ZERO);
    }

    long endsAt() {
        return end.get();
    }

    void erase() {
        end.erase();
    }
}
