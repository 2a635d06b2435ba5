package dev.deskhand.server.console;

import static dev.deskhand.server.console.ConsoleActions.done;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.screencast.LatestOnlyListener;
import dev.deskhand.desktop.screencast.Screencast;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.server.timeline.CallTimeline;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** One open page: what it watches, what it is sent, and which of its requests are obeyed. */
final class ConsoleConnection {
    /** The whole message with which a page asks for the next frame, once it has drawn the last. */
    private static final String NEXT_FRAME = "next";

    private static final int MAX_UNANSWERED = 200;
    private static final Duration TIMELINE_PACE = Duration.ofMillis(100);

    record Image(@Arg long call) {}

    record Answer(@Arg(max = 20, verbatim = true) String code) {}

    private final ConsoleWebSocket sender;
    private final WebConsole console;
    private final ConsoleStatePublisher publisher;
    private final ConsoleActions actions;
    private final PersonCheck check;
    private final Cancellation left = new Cancellation();
    private final Semaphore unanswered = new Semaphore(MAX_UNANSWERED);
    private final Executor inOrder =
            Executors.newSingleThreadExecutor(Thread.ofVirtual().factory());
    private volatile @Nullable FrameFeed feed;
    private long timelineSeen;

    ConsoleConnection(
            ConsoleWebSocket sender, WebConsole console, ConsoleStatePublisher publisher, ConsoleActions actions) {
        this.sender = sender;
        this.console = console;
        this.publisher = publisher;
        this.actions = actions;
        check = new PersonCheck(console.owner().folders());
        var calls = new LatestOnlyListener<Boolean>(_ -> sendCalls());
        var _ = left.onCancel(console.timeline().onChange(() -> calls.accept(true))::close);
        var _ = left.onCancel(publisher.subscribe(
                new LatestOnlyListener<>(state -> sender.send(state).join()))::close);
        calls.accept(true);
    }

    /** Called for one message at a time. Nothing here waits, so that Pause is never behind another request. */
    void receive(String text) {
        if (text.equals(NEXT_FRAME)) {
            Optional.ofNullable(feed).ifPresent(FrameFeed::next);
            return;
        }
        JsonNode message = Json.parse(text);
        long id = message.path("id").asLong(0);
        try {
            dispatch(ConsoleRequest.read(message));
        } catch (Failure failure) {
            refuse(id, failure);
        }
    }

    void close() {
        left.cancel();
        stopWatching();
        check.cancel();
    }

    private void dispatch(ConsoleRequest request) {
        switch (request.op()) {
            case WATCH -> answer(request, () -> done(() -> watch(request)));
            case IMAGE -> answer(request, () -> image(request.with(Image.class).call()));
            case CONFIRM ->
                answer(
                        request,
                        () -> done(
                                () -> check.confirm(request.with(Answer.class).code())));
            case CANCEL -> answer(request, () -> done(check::cancel));
            // Whoever presses Pause, stopping is safe.
            case PING, SETTINGS, PAUSE -> answer(request, () -> actions.perform(request));
            case VERIFY, RESUME, TAKE_OVER, HAND_BACK, START, STOP, SAVE, DECIDE -> control(request);
            case INPUT -> input(request);
        }
    }

    private void control(ConsoleRequest request) {
        Supplier<Map<String, ?>> work = check.passes(request.age())
                ? () -> actions.perform(request)
                : () -> Map.of("challenge", check.challenge());
        later(Thread::startVirtualThread, request, work);
    }

    private void input(ConsoleRequest request) {
        if (!check.passes(request.age())) {
            throw new Failure(
                            Code.PERMISSION_DENIED,
                            "an agent has just used the real keyboard or mouse, so this may not be you",
                            "confirm that it is")
                    .with("unconfirmed", true);
        }
        DesktopSession session = publisher.sessionOf(request);
        ViewportInput input = request.with(ViewportInput.class);
        later(inOrder, request, () -> actions.send(session, input, left));
    }

    private void later(Executor executor, ConsoleRequest request, Supplier<Map<String, ?>> work) {
        if (!unanswered.tryAcquire()) {
            throw new Failure(Code.RATE_LIMITED, "the desktop is not keeping up", "wait a moment");
        }
        executor.execute(() -> {
            try {
                answer(request, work);
            } finally {
                unanswered.release();
            }
        });
    }

    private void answer(ConsoleRequest request, Supplier<Map<String, ?>> work) {
        try {
            var _ = sender.send(Map.of("type", "reply", "id", request.id(), "value", work.get()));
        } catch (Failure failure) {
            refuse(request.id(), failure);
        } catch (RuntimeException bug) {
            LoggerFactory.getLogger(ConsoleConnection.class)
                    .error("The console's {} failed unexpectedly", request.op(), bug);
            refuse(request.id(), new Failure(Code.INTERNAL_ERROR, "that met a fault in Deskhand", "see its log"));
        }
        if (request.op() != ConsoleRequest.Op.INPUT && request.op() != ConsoleRequest.Op.IMAGE) {
            publisher.refresh();
        }
    }

    private void refuse(long id, Failure failure) {
        var error = new LinkedHashMap<>(failure.details());
        error.put("code", failure.code().wireName());
        error.put("message", failure.reason() + "; " + failure.nextStep() + ".");
        var _ = sender.send(Map.of("type", "reply", "id", id, "error", error));
    }

    private synchronized void watch(ConsoleRequest request) {
        stopWatching();
        if (request.session() == null || left.reason().isPresent()) {
            return;
        }
        feed = publisher.browserPage(request.session()).isPresent()
                ? new PageFrameFeed(() -> publisher.browserPage(request.session()), sender)
                : new DesktopFrameFeed(Screencast.of(publisher.sessionOf(request), console.imaging()), sender);
    }

    private synchronized void stopWatching() {
        Optional.ofNullable(feed).ifPresent(FrameFeed::close);
        feed = null;
    }

    private Map<String, ?> image(long call) {
        return console.timeline()
                .image(call)
                .<Map<String, ?>>map(image -> Map.of("mime", image.mime(), "data", image.data()))
                .orElseThrow(() -> new Failure(Code.FILE_NOT_FOUND, "that image is no longer kept", "see a newer one"));
    }

    private void sendCalls() {
        CallTimeline.Changes changes = console.timeline().since(timelineSeen);
        timelineSeen = changes.version();
        if (!changes.entries().isEmpty()) {
            sender.send(Map.of("type", "calls", "calls", changes.entries())).join();
            Deadline.pause(TIMELINE_PACE);
        }
    }
}
