package dev.deskhand.desktop.session;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.StateDatabase;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/**
 * Notes on disk the sessions whose desktops outlive this process, so that its successor can take them up. A sandbox's
 * ticket holds its token; the file is the user's alone.
 */
record KeptSessionStore(StateDatabase store) {
    private static final String THIS_PROCESS = SandboxMarkerFile.nameOf(ProcessHandle.current());

    /** A caller that ends with this process could never come back for its session. */
    static boolean canKeep(DesktopSession session) {
        return session.caller().attachment().outlivesProcess()
                && !session.isNative()
                && (!session.isSandbox() || session.handover().isPresent());
    }

    void note(DesktopSession session) {
        String record = Json.write(KeptSessionRecord.of(session, THIS_PROCESS));
        attempt(() -> store.update(
                "REPLACE INTO kept_session VALUES (?, ?, ?)", session.caller().id(), session.id(), record));
    }

    void forget(String callerId, String id) {
        attempt(() -> store.update("DELETE FROM kept_session WHERE caller = ? AND id = ?", callerId, id));
    }

    /** The sessions that no running process has. */
    List<KeptSessionRecord> abandoned() {
        var found = new ArrayList<KeptSessionRecord>();
        attempt(() -> {
            String all = store.find("SELECT json_group_array(json(record)) FROM kept_session")
                    .orElse("[]");
            for (KeptSessionRecord kept : Json.MAPPER.readValue(all, KeptSessionRecord[].class)) {
                // In a container, a successor gets the very same process id.
                if (kept.owner().equals(THIS_PROCESS) || !SandboxMarkerFile.isRunning(kept.owner())) {
                    found.add(kept);
                }
            }
        });
        return found;
    }

    private static void attempt(Runnable work) {
        try {
            work.run();
        } catch (Failure | JacksonException e) {
            LoggerFactory.getLogger(KeptSessionStore.class)
                    .warn("Sessions may not survive a restart: {}", e.getMessage());
        }
    }
}
