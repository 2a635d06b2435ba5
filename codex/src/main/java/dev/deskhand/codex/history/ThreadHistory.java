package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.AppServer;
import dev.deskhand.codex.appserver.CodexThread;
import dev.deskhand.codex.appserver.ThreadRequests;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The threads of one folder, as one call reads them. */
final class ThreadHistory {
    final ThreadRequests requests;
    private final Set<String> folders = new LinkedHashSet<>();

    ThreadHistory(AppServer server, Path folder, Deadline deadline) {
        requests = new ThreadRequests(server, deadline);
        folders.add(folder.normalize().toString());
        try {
            folders.add(folder.toRealPath().toString());
        } catch (IOException _) {
            // A folder that is gone may still have threads.
        }
    }

    /** Last updated first. */
    Stream<CodexThread> sessions(int pageSize) {
        return requests.startedIn(folders, pageSize).filter(thread -> folders.contains(thread.cwd()));
    }

    CodexThread require(String id) {
        return requests.read(id)
                .filter(thread -> folders.contains(thread.cwd()))
                .orElseThrow(() -> new Failure(
                        Code.NO_SUCH_SESSION,
                        "Session not found: " + Texts.oneLine(id),
                        "session_list shows those of this workspace"));
    }

    /** Oldest first, and fetched only as far as they are used. */
    Stream<SessionMessage> messages(CodexThread session) {
        return requests.items(session).flatMap(entry -> SessionMessage.of(entry).stream());
    }

    static Failure unknownMessage(String id) {
        return Failure.invalid(
                "the session has no message or turn " + Texts.quote(id), "session_read shows each message's id");
    }

    /** Codex does not say how many follow. */
    static Omission more(String unit, int offset) {
        return new Omission(Omission.Kind.TRUNCATED, "more " + unit, "continue with offset=" + offset);
    }
}
