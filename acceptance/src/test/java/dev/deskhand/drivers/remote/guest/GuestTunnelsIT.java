package dev.deskhand.drivers.remote.guest;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.drivers.remote.RemoteConnector;
import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A real executor at the end of a real program's streams, with this machine in the container's place. */
class GuestTunnelsIT {
    private static final Duration LIMIT = Duration.ofMinutes(1);

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final List<ChildProcess> bridges = new CopyOnWriteArrayList<>();
    private final Deadline deadline = Deadline.after(LIMIT);

    @Test
    void aLostBridgeIsStartedAgainAndTheLastEndsWithTheDesktop() {
        try (var display = TestDisplay.start(scratch, 640, 480);
                var executor = ExecutorProcess.start(scratch, display.environment())) {
            String port = ":" + URI.create(executor.url()).getPort();
            try (Desktop desktop = open(tunnels(command ->
                    command.stream().map(word -> word.replace(":8000", port)).toList()))) {
                bridges.getFirst().close();
                patiently()
                        .ignoreException(Failure.class)
                        .until(() ->
                                desktop.screen().displays(deadline).getFirst().width() == 640);
                assertThat(bridges).hasSize(2);
            }
            patiently().until(bridges.getLast().exit()::isDone);
        }
    }

    @Test
    void aBridgeThatCannotStartLeavesItsLastWords() {
        GuestTunnels tunnels = tunnels(_ -> List.of("sh", "-c", "echo no socat here >&2"));
        assertThatThrownBy(() -> open(tunnels))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(Code.REMOTE_UNREACHABLE));
        assertThat(tunnels.lastError()).isEqualTo("no socat here");
    }

    private Desktop open(GuestTunnels tunnels) {
        return RemoteConnector.openGuest("the guest", tunnels, ExecutorProcess.TOKEN, LIMIT, deadline);
    }

    private GuestTunnels tunnels(UnaryOperator<List<String>> here) {
        return new GuestTunnels(new Guest() {
            @Override
            public GuestProcess exec(List<String> command, Deadline limit) {
                bridges.add(
                        scratch.start(scratch.environment(), here.apply(command).toArray(String[]::new)));
                return GuestProcess.of(bridges.getLast());
            }

            @Override
            public Optional<String> death(Deadline limit) {
                return Optional.empty();
            }

            @Override
            public void remove() {}
        });
    }
}
