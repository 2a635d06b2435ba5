package dev.deskhand.desktop.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.memory.InMemoryConnectors;
import dev.deskhand.desktop.memory.InMemoryDesktop;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.desktop.session.SessionRequester;
import dev.deskhand.desktop.session.StartOptions;
import dev.deskhand.testkit.ScratchUser;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InputGuardTest {
    private final Failure lost = new Failure(Code.REMOTE_UNREACHABLE, "lost far:8000", "try again");

    private final ScratchUser scratch = new ScratchUser();
    private final Caller caller = scratch.caller("agent");
    private final InMemoryConnectors desktops = new InMemoryConnectors();
    private final DesktopSessions sessions = new DesktopSessions(desktops.drivers(), new EventPublisher());
    private final DesktopSession session = sessions.start(
                    new StartOptions("desktop", null, null, null, null, null, null),
                    new SessionRequester(caller, new LiveConfig(caller.workspace(), caller.folders()), soon()))
            .session();
    private final InMemoryDesktop desktop = desktops.last();
    private final PauseSwitch pause = new PauseSwitch(caller.folders());
    private final InputGuard guard = new InputGuard();

    @AfterEach
    void stop() {
        try (scratch) {
            sessions.close();
        }
    }

    @Test
    void inputArrivesInTheOrderInWhichItWasQueued() {
        var released = new CompletableFuture<Boolean>();
        desktop.input.onGesture = (_, _) -> released.join();
        List<String> texts = List.of("a", "b", "c", "d", "e");
        List<CompletableFuture<?>> typing =
                texts.stream().<CompletableFuture<?>>map(this::queue).toList();

        released.complete(true);

        typing.forEach(CompletableFuture::join);
        assertThat(typed()).isEqualTo(texts);
    }

    @Test
    void theEmergencyStopEndsTheInputUnderWayAndAllThatWaitsUntilItIsLifted() {
        desktop.input.onGesture = (_, deadline) -> deadline.await(new CompletableFuture<>(), "typing");
        List<CompletableFuture<?>> typing = List.of(queue("under way"), queue("waiting"));

        pause.engage();

        assertThat(typing).allSatisfy(one -> assertThatThrownBy(one::join).hasMessageContaining("paused: "));
        desktop.input.onGesture = (_, _) -> {};
        assertThatThrownBy(() -> type("paused", soon(), () -> {})).hasMessageStartingWith("paused");
        pause.lift();
        type("resumed", soon(), () -> {});
        assertThat(typed()).containsExactly("resumed");
    }

    @Test
    void aTakeOverEndsInputAndTheAgentMustLookBeforeItActsAgain() {
        desktop.input.onGesture = (_, deadline) -> deadline.await(new CompletableFuture<>(), "typing");
        CompletableFuture<?> underWay = queue("under way");
        var person = new TakeOvers();

        person.take(session);

        assertThatThrownBy(underWay::join).hasMessageContaining("taken_over: ");
        desktop.input.onGesture = (_, _) -> {};
        assertThat(guard.look(session, () -> Result.of("")).metadata()).containsEntry("taken_over", true);
        CompletableFuture<?> waiting = queue("meant for an older screen");
        person.handBack(session);
        assertThatThrownBy(waiting::join).hasMessageContaining("handed it back");
        assertThatThrownBy(() -> type("blind", soon(), () -> {})).hasMessageContaining("handed it back");
        assertThat(guard.look(session, () -> Result.of("")).metadata()).containsEntry("handed_back", true);
        type("after a look", soon(), () -> {});
        assertThat(typed()).containsExactly("after a look");
    }

    @Test
    void inputWhoseTimeRunsOutInTheQueueIsNeverSentAndHoldsNobodyUp() {
        var released = new CompletableFuture<Boolean>();
        desktop.input.onGesture = (_, _) -> released.join();
        CompletableFuture<?> first = queue("first");

        assertThatThrownBy(() -> type("late", Deadline.after(Duration.ofMillis(20)), () -> {}))
                .hasMessageStartingWith("timeout");
        CompletableFuture<?> last = queue("last");
        released.complete(true);

        CompletableFuture.allOf(first, last).join();
        assertThat(typed()).containsExactly("first", "last");
    }

    @Test
    void aLostConnectionMeansNothingWasSentOnlyIfNoChangeWentOverIt() {
        desktop.input.onGesture = (_, _) -> {
            throw lost;
        };
        assertThatThrownBy(() -> type("a", soon(), () -> {}))
                .hasMessageStartingWith("remote_unreachable")
                .hasMessageContaining("nothing was sent");

        desktop.input.onGesture = (_, _) -> {
            desktop.mutationsSent.incrementAndGet();
            throw lost;
        };
        assertThatThrownBy(() -> type("a", soon(), () -> {})).hasMessageStartingWith("effect_unknown");
    }

    /** Returns once it has its place in the queue. */
    private CompletableFuture<?> queue(String text) {
        var queued = new CompletableFuture<Boolean>();
        var typing = CompletableFuture.runAsync(
                () -> type(text, soon(), () -> queued.complete(true)), Thread::startVirtualThread);
        CompletableFuture.anyOf(queued, typing).join();
        return typing;
    }

    private void type(String text, Deadline deadline, Runnable queued) {
        var _ = guard.act(session, deadline, queued, guarded -> {
            desktop.input().send(new Gesture.Type(text), guarded);
            return true;
        });
    }

    private List<String> typed() {
        return desktop.input.received.stream()
                .map(gesture -> ((Gesture.Type) gesture).text())
                .toList();
    }

    private static Deadline soon() {
        return Deadline.after(Duration.ofMinutes(1));
    }
}
