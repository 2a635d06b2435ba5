package dev.deskhand.acceptance.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.acceptance.remote.InMemoryExecutor;
import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.storage.StateDatabase;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.session.SessionHandover;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * The release's runtime wrote this database as it stopped with a remote session and one in a container. Only the
 * addresses of its machine are replaced here: its folder, its executor's port and its process id.
 */
class ReleasedSessionsIT {
    private static final String REMOTE_TOKEN = "a-token-for-the-tests";
    private static final String GUEST = "deskhand-41d3abe66d81";
    private static final String GUEST_TOKEN = "34d612c3b78399b0faaabbadb6d3f41a363be97a84134cb6bbdfab03fa49d8b4";
    private static final String RECORD = "SELECT json_extract(record, ?) FROM kept_session WHERE id = ?";

    private final ScratchUser scratch = new ScratchUser();
    private final InMemoryExecutor remote = new InMemoryExecutor(REMOTE_TOKEN);
    private final InMemoryExecutor guest = new InMemoryExecutor(GUEST_TOKEN);
    private final AssembledProduct product = new AssembledProduct();
    private final Caller caller = scratch.caller("call:" + scratch.workspace()).over(Caller.Attachment.DETACHED);

    @AfterEach
    void stop() {
        try (scratch;
                remote;
                guest) {
            product.close();
        }
    }

    @Test
    void itsSessionsAreTakenUpAndKeptAgainInTheSameForm() throws IOException {
        StateDatabase database = install();
        Path engineLog = installEngine();
        scratch.configure("computer:\n  endpoint_tokens: {'" + remote.address() + "': " + REMOTE_TOKEN + "}\n");
        List<String> released = keptForms(database);

        var _ = SessionHandover.begin(product.sessions(), scratch.environment());
        var agent = ToolClient.of(product.toolbox().connect(caller));

        assertThat(agent.ok("computer_type", "{text: 'default'}").string("session_id"))
                .isEqualTo("c2");
        agent.ok("computer_type", "{text: 'named', session_id: 'c1'}");
        assertThat(guest.desktop().input.received).containsExactly(new Gesture.Type("default"));
        assertThat(remote.desktop().input.received).containsExactly(new Gesture.Type("named"));
        assertThat(agent.ok("computer_sessions", "{}").metadata().findValuesAsString("os"))
                .containsExactly("ubuntu", "linux");
        assertThat(database.find(RECORD, "$.owner", "c2").orElseThrow())
                .startsWith(ProcessHandle.current().pid() + "-");
        assertThat(keptForms(database)).isEqualTo(released);

        agent.ok("computer_stop", "{}");
        assertThat(engineLog).content().contains("exec --interactive " + GUEST, "rm --force " + GUEST);
    }

    /** All of both records that is read again, but for this machine's variables and the process that keeps them. */
    private static List<String> keptForms(StateDatabase database) {
        return Stream.of("c1", "c2")
                .flatMap(id -> Stream.of(
                                "caller",
                                "id",
                                "workspace",
                                "sandboxOnly",
                                "link",
                                "wish.os",
                                "wish.monitor",
                                "sandbox",
                                "remote",
                                "ticket")
                        .map(field -> field + " " + database.find(RECORD, "$." + field, id)))
                .toList();
    }

    private StateDatabase install() throws IOException {
        PrivateFiles.folder(caller.folders().run());
        try (InputStream released = getClass().getResourceAsStream("/release-0.1.0/sessions/runtime.db")) {
            Files.copy(released, caller.folders().run().resolve("runtime.db"));
        }
        var database = StateDatabase.ofRuntime(caller.folders());
        Map.of(
                        "/tmp/deskhand-release",
                        scratch.root().toString(),
                        "127.0.0.1:38453",
                        remote.address(),
                        "\"26998-",
                        "\"0-")
                .forEach((old, now) ->
                        database.update("UPDATE kept_session SET record = replace(record, ?, ?)", old, now));
        Stream.of("kept_session", "last_session")
                .forEach(table -> database.update("UPDATE " + table + " SET caller = ?", caller.id()));
        return database;
    }

    /** A container engine that notes its arguments, and whose every {@code exec} leads to the guest's executor. */
    private Path installEngine() {
        Path log = scratch.root().resolve("engine.log");
        Path engine = ScratchUser.write(scratch.root().resolve("bin/engine"), """
        #!/bin/sh
        echo "$*" >>%s
        [ "$1" != exec ] || exec socat - TCP:%s
        """.formatted(log, guest.address()));
        assertThat(engine.toFile().setExecutable(true)).isTrue();
        return log;
    }
}
