package dev.deskhand.desktop.session;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.StateDatabase;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/**
 * Notes on disk the sessions whose desktops outlive this process, so that its successor can take them up. A sandbox's
 * ticket holds its token; the file is the user's alone.
 */
final class KeptSessionStore {
    /** What finds the user's files and tools again. The rest of an environment may hold secrets, and is not stored. */
    private static final Pattern KEPT_VARIABLES =
            Pattern.compile("PATH|HOME|USERPROFILE|(LOCAL)?APPDATA|XDG_\\w+|(DESKHAND|ROLEBOX)_\\w+_DIR|KUBECONFIG"
                    + "|DOCKER_(HOST|CONTEXT|CONFIG)|CONTAINER_(HOST|CONNECTION)|CONTAINERS_\\w*CONF");

    /** One row, as JSON. Released field names never change. */
    private record Row(
            String caller,
            String id,
            String workspace,
            Map<String, String> environment,
            boolean sandboxOnly,
            Caller.Attachment link,
            StartOptions wish,
            DesktopDrivers.Request.@Nullable Sandbox sandbox,
            DesktopDrivers.Request.@Nullable Remote remote,
            @Nullable String ticket,
            String owner) {}

    record Kept(Caller caller, String id, StartOptions wish, DesktopOrigin origin) {}

    private final StateDatabase store;
    private final Environment own;

    KeptSessionStore(Environment own) {
        this.own = own;
        store = StateDatabase.ofRuntime(new UserFolders(own));
    }

    /** A caller that ends with this process could never come back for its session. */
    static boolean canKeep(DesktopSession session) {
        return session.caller().link() != Caller.Attachment.DIRECT
                && !session.isNative()
                && (!session.isSandbox() || session.handover().isPresent());
    }

    void note(DesktopSession session) {
        Caller caller = session.caller();
        var variables = new TreeMap<>(caller.environment().variables());
        variables.keySet().removeIf(name -> !KEPT_VARIABLES.matcher(name).matches());
        DesktopDrivers.Request request = session.origin().request();
        var row = new Row(
                caller.id(),
                session.id(),
                caller.workspace().toString(),
                variables,
                caller.sandboxOnly(),
                caller.link(),
                session.options(),
                request instanceof DesktopDrivers.Request.Sandbox sandbox ? sandbox : null,
                request instanceof DesktopDrivers.Request.Remote remote ? remote : null,
                session.handover().map(SandboxLifecycle.Handover::ticket).orElse(null),
                SandboxMarkerFile.nameOf(ProcessHandle.current()));
        attempt(() ->
                store.update("REPLACE INTO kept_session VALUES (?, ?, ?)", caller.id(), session.id(), Json.write(row)));
    }

    void forget(String callerId, String id) {
        attempt(() -> store.update("DELETE FROM kept_session WHERE caller = ? AND id = ?", callerId, id));
    }

    /** The sessions that no running process has. */
    List<Kept> abandoned() {
        var found = new ArrayList<Kept>();
        attempt(() -> {
            String all = store.find("SELECT json_group_array(json(record)) FROM kept_session")
                    .orElse("[]");
            for (Row row : Json.MAPPER.readValue(all, Row[].class)) {
                // In a container, a successor gets the very same process id.
                if (row.owner.equals(SandboxMarkerFile.nameOf(ProcessHandle.current()))
                        || !SandboxMarkerFile.isRunning(row.owner)) {
                    found.add(keptOf(row));
                }
            }
        });
        return found;
    }

    private Kept keptOf(Row row) {
        var variables = new HashMap<>(own.variables());
        variables.putAll(row.environment);
        Caller caller = Caller.of(row.caller, Path.of(row.workspace), new Environment(variables))
                .sandboxOnly(row.sandboxOnly)
                .over(row.link);
        DesktopDrivers.Request request = row.sandbox != null ? row.sandbox : requireNonNull(row.remote);
        return new Kept(
                caller, row.id, row.wish, new DesktopOrigin(request, row.ticket, DesktopOrigin.Mode.SUCCESSION));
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
