package dev.deskhand.desktop.session;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.memory.InMemoryConnectors;
import dev.deskhand.testkit.ScratchUser;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DesktopSessionsTest {
    private static final StartOptions SANDBOX = new StartOptions("desktop", null, null, null, null, null, null);
    private static final StartOptions REMOTE = new StartOptions(null, "far:8000", null, null, null, null, null);
    private final Failure broken = new Failure(Code.SANDBOX_FAILED, "it broke", "try again");

    private final ScratchUser scratch = new ScratchUser();
    private final InMemoryConnectors desktops = new InMemoryConnectors();
    private final EventPublisher events = new EventPublisher();
    private final List<String> announced = new CopyOnWriteArrayList<>();
    private final Caller ann = scratch.caller("ann");
    private final Caller bob = scratch.caller("bob");
    private DesktopSessions sessions = new DesktopSessions(desktops.drivers(), events);

    @BeforeEach
    void listen() {
        var _ = events.subscribe(
                event -> announced.add(event.type() + " " + event.payload().get("session_id")));
    }

    @AfterEach
    void stop() {
        try (scratch) {
            sessions.close();
        }
    }

    @Test
    void callersShareOneConnectionToTheRealDesktopUntilTheLastLeaves() {
        assertThat(List.of(use(null, ann).desktop(), use(null, bob).desktop())).containsOnly(desktops.real);
        assertThat(desktops.opened).hasSize(1);

        sessions.release(ann);
        assertThat(desktops.real.closed).isFalse();
        sessions.release(bob);
        assertThat(desktops.real.closed).isTrue();
    }

    @Test
    void theLastStartIsTheDefaultAndNoOtherCallerReachesIt() {
        DesktopSession first = start(SANDBOX, ann);
        DesktopSession second = start(REMOTE, ann);

        assertThat(use(null, ann)).isSameAs(second);
        assertThat(use(first.id(), ann)).isSameAs(first);
        assertThatThrownBy(() -> use(first.id(), bob)).hasMessageStartingWith("no_such_session");
        assertThat(sessions.stop(bob, first.id())).isFalse();
        assertThat(desktops.opened).noneMatch(opened -> opened.desktop().closed);
    }

    @Test
    void afterAStopOrAFailedStartNoCallFallsThroughToAnotherDesktop() {
        start(REMOTE, ann);
        sessions.stop(ann, start(SANDBOX, ann).id());
        assertThat(desktops.last().closed).isTrue();
        assertThatThrownBy(() -> use(null, ann)).hasMessageContaining("session c2 was stopped");

        desktops.onOpen = _ -> {
            throw broken;
        };
        assertThatThrownBy(() -> start(SANDBOX, ann)).isSameAs(broken);
        assertThatThrownBy(() -> use(null, ann)).hasMessageContaining("session c3 failed to start (it broke)");
        assertThat(announced).containsExactly("session-started c1", "session-started c2", "session-stopped c2");
    }

    @Test
    void aSandboxKeepsTheWorkspacesOtherCallersOffTheRealDesktopWhileItRuns() {
        start(SANDBOX, ann);

        assertThatThrownBy(() -> use(null, bob)).hasMessageContaining("has turned to a sandbox");
        sessions.release(ann);
        assertThat(use(null, bob).desktop()).isSameAs(desktops.real);
    }

    @Test
    void aConfinedCallerGetsASandboxUnaskedAndAgainIfThatFailedButNeverTheRealDesktop() {
        Caller confined = ann.sandboxOnly(true);
        desktops.onOpen = _ -> {
            throw broken;
        };
        assertThatThrownBy(() -> use(null, confined)).hasMessageContaining("it broke");
        desktops.onOpen = _ -> {};

        patiently().ignoreExceptions().until(() -> use(null, confined).isSandbox());
        assertThatThrownBy(() -> use(DesktopSession.NATIVE, confined)).hasMessageStartingWith("policy_denied");
        assertThat(desktops.opened).hasSize(1);
    }

    @Test
    void theLimitCountsSessionsThatAreStillStartingAndCallsWaitForThem() {
        scratch.configure("computer:\n  max_sessions: 1\n");
        var entered = new CompletableFuture<Boolean>();
        var booted = new CompletableFuture<Boolean>();
        desktops.onOpen = _ -> {
            entered.complete(true);
            booted.join();
        };
        var starting = CompletableFuture.supplyAsync(() -> start(SANDBOX, ann), Thread::startVirtualThread);
        entered.join();
        var waiting = CompletableFuture.supplyAsync(() -> use("c1", ann), Thread::startVirtualThread);

        assertThatThrownBy(() -> start(SANDBOX, ann)).hasMessageStartingWith("session_limit");
        booted.complete(true);

        assertThat(waiting.join()).isSameAs(starting.join());
        assertThat(desktops.opened).hasSize(1);
    }

    @Test
    void aStopLetsACallUnderWayFinishFirst() {
        CompletableFuture<Boolean> stopping;
        try (var lease = sessions.start(SANDBOX, requester(ann))) {
            stopping = CompletableFuture.supplyAsync(() -> sessions.stop(ann, "c1"), Thread::startVirtualThread);
            patiently().until(() -> sessions.of(ann).isEmpty());

            assertThat(lease.session().ending().reason()).isEmpty();
            assertThat(desktops.last().closed).isFalse();
        }
        assertThat(stopping.join()).isTrue();
        assertThat(desktops.last().closed).isTrue();
    }

    @Test
    void aSandboxThatEndsByItselfTakesItsSessionWithItAndSaysWhy() {
        DesktopSession session = start(SANDBOX, ann);

        desktops.last().ended.complete("its X server crashed");

        patiently().until(() -> desktops.last().closed);
        assertThat(session.ending().reason()).isPresent();
        assertThatThrownBy(() -> use(null, ann)).hasMessageContaining("ended by itself (its X server crashed)");
    }

    @Test
    void anIdleRemoteSessionIsStoppedButAConnectedCallersSandboxIsNot() {
        scratch.configure("computer:\n  idle_stop_ms: 1\n");
        DesktopSession sandbox = start(SANDBOX, ann);
        start(REMOTE, ann);

        patiently().until(() -> desktops.last().closed);

        assertThat(sessions.of(ann)).containsExactly(sandbox);
        assertThatThrownBy(() -> use(null, ann)).hasMessageContaining("after lying idle");
    }

    @Test
    void aRuntimeThatLeavesHandsItsSandboxToTheNextButNotOneThatWasStopped() {
        Caller relayed = ann.over(Caller.Attachment.RELAYED);
        var handover = SessionHandover.begin(sessions, scratch.environment());
        sessions.stop(relayed, start(SANDBOX, relayed).id());
        start(new StartOptions("desktop", null, "kiosk", 0, 640, 480, false), relayed);
        InMemoryConnectors.Opened kept = desktops.opened.getLast();

        handover.prepareToLeave();
        sessions.close();
        assertThat(desktops.opened)
                .extracting(opened -> opened.desktop().leftRunning)
                .containsExactly(false, true);
        sessions = new DesktopSessions(desktops.drivers(), events);
        var _ = SessionHandover.begin(sessions, scratch.environment());

        assertThat(use(null, relayed).facts())
                .containsEntry("session_id", "c2")
                .containsEntry("os", "kiosk")
                .containsEntry("restored", true);
        assertThat(desktops.opened)
                .hasSize(3)
                .last()
                .extracting(InMemoryConnectors.Opened::request, InMemoryConnectors.Opened::ticket)
                .containsExactly(kept.request(), Optional.of("sandbox:2"));
        assertThat(start(REMOTE, relayed).id()).isEqualTo("c3");
    }

    private DesktopSession start(StartOptions options, Caller caller) {
        try (var lease = sessions.start(options, requester(caller))) {
            return lease.session();
        }
    }

    private DesktopSession use(String id, Caller caller) {
        try (var lease = sessions.use(id, requester(caller))) {
            return lease.session();
        }
    }

    private static SessionRequester requester(Caller caller) {
        return new SessionRequester(
                caller, new LiveConfig(caller.workspace(), caller.folders()), Deadline.after(Duration.ofMinutes(1)));
    }
}
