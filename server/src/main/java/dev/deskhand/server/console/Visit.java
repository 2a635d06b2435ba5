package dev.deskhand.server.console;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.screencast.LatestOnlyListener;
import dev.deskhand.desktop.screencast.Screencast;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.server.timeline.Timeline;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** One open page: what it watches, what it is sent, and which of its requests are obeyed. */
final class Visit {
    /** The whole message with which a page asks for the next frame, once it has drawn the last. */
    private static final String NEXT_FRAME = "next";

    private static final int MAX_UNANSWERED = 200;
    private static final Duration TIMELINE_PACE = Duration.ofMillis(100);

    record Image(@Arg long call) {}

    record Answer(@Arg(max = 20, verbatim = true) String code) {}

    private final Line line;
    private final Console.Parts parts;
    private final Board board;
    private final Controls controls;
    private final PersonCheck check;
    private final Cancellation left = new Cancellation();
    private final Semaphore unanswered = new Semaphore(MAX_UNANSWERED);
    private final Executor inOrder =
            Executors.newSingleThreadExecutor(Thread.ofVirtual().factory());
    private volatile @Nullable Feed feed;
    private volatile @Nullable PageFeed pageFeed;
    private long timelineSeen;

    Visit(Line line, Console.Parts parts, Board board, Controls controls) {
        this.line = line;
        this.parts = parts;
        this.board = board;
        this.controls = controls;
        check = new PersonCheck(parts.owner().folders());
        var calls = new LatestOnlyListener<Boolean>(_ -> sendCalls());
        var _ = left.onCancel(parts.timeline().onChange(() -> calls.accept(true))::close);
        var _ = left.onCancel(board.subscribe(
                new LatestOnlyListener<>(state -> line.send(state).join()))::close);
        calls.accept(true);
    }

    /** Called for one message at a time. Nothing here waits, so that Pause is never behind another request. */
    void receive(String text) {
        if (text.equals(NEXT_FRAME)) {
            Optional.ofNullable(feed).ifPresent(Feed::next);
            Optional.ofNullable(pageFeed).ifPresent(PageFeed::next);
            return;
        }
        JsonNode message = Json.parse(text);
        long id = message.path("id").asLong(0);
        try {
            dispatch(Request.read(message));
        } catch (Failure failure) {
            refuse(id, failure);
        }
    }

    void close() {
        left.cancel();
        watch(null);
        check.cancel();
    }

    private void dispatch(Request request) {
        switch (request.op()) {
            case PING -> answer(request, Map::of);
            case WATCH ->
                answer(request, () -> {
                    watch(null);
                    if (board.browserPage(request.session()).isPresent()) {
                        watchPage(request.session());
                    } else {
                        watch(request.session() == null ? null : board.find(request.session()));
                    }
                    return Map.of();
                });
            case IMAGE -> answer(request, () -> image(request.with(Image.class).call()));
            case SETTINGS -> answer(request, controls::settings);
            // Whoever presses it, stopping is safe.
            case PAUSE -> answer(request, controls::pause);
            case CONFIRM ->
                answer(request, () -> {
                    check.confirm(request.with(Answer.class).code());
                    return Map.of();
                });
            case CANCEL ->
                answer(request, () -> {
                    check.cancel();
                    return Map.of();
                });
            case VERIFY -> control(request, Map::of);
            case RESUME -> control(request, controls::resume);
            case TAKE_OVER -> control(request, () -> controls.takeOver(sessionOf(request)));
            case HAND_BACK -> control(request, () -> controls.handBack(sessionOf(request)));
            case START -> control(request, () -> controls.start(request.with(Controls.Start.class)));
            case STOP -> control(request, () -> controls.stop(sessionOf(request)));
            case SAVE -> control(request, () -> controls.save(request.with()));
            case DECIDE -> control(request, () -> controls.decide(request.with(GraphDesk.Decision.class)));
            case INPUT -> input(request);
        }
    }

    private void control(Request request, Supplier<Map<String, ?>> work) {
        boolean person = check.passes(request.age());
        later(Thread::startVirtualThread, request, person ? work : () -> Map.of("challenge", check.challenge()));
    }

    private void input(Request request) {
        if (!check.passes(request.age())) {
            throw new Failure(
                            Code.PERMISSION_DENIED,
                            "an agent has just used the real keyboard or mouse, so this may not be you",
                            "confirm that it is")
                    .with("unconfirmed", true);
        }
        DesktopSession session = sessionOf(request);
        Touch touch = request.with(Touch.class);
        later(inOrder, request, () -> controls.send(session, touch, left));
    }

    private void later(Executor executor, Request request, Supplier<Map<String, ?>> work) {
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

    private void answer(Request request, Supplier<Map<String, ?>> work) {
        try {
            var _ = line.send(Map.of("type", "reply", "id", request.id(), "value", work.get()));
        } catch (Failure failure) {
            refuse(request.id(), failure);
        } catch (RuntimeException bug) {
            LoggerFactory.getLogger(Visit.class).error("The console's {} failed unexpectedly", request.op(), bug);
            refuse(request.id(), new Failure(Code.INTERNAL_ERROR, "that met a fault in Deskhand", "see its log"));
        }
        if (request.op() != Request.Op.INPUT && request.op() != Request.Op.IMAGE) {
            board.refresh();
        }
    }

    private void refuse(long id, Failure failure) {
        var error = new LinkedHashMap<>(failure.details());
        error.put("code", failure.code().wireName());
        error.put("message", failure.reason() + "; " + failure.nextStep() + ".");
        var _ = line.send(Map.of("type", "reply", "id", id, "error", error));
    }

    private DesktopSession sessionOf(Request request) {
        return board.find(Objects.requireNonNullElse(request.session(), ""));
    }

    private synchronized void watchPage(@Nullable String key) {
        pageFeed = left.reason().isPresent() ? null : new PageFeed(() -> board.browserPage(key), line);
    }

    private synchronized void watch(@Nullable DesktopSession session) {
        Optional.ofNullable(pageFeed).ifPresent(PageFeed::close);
        pageFeed = null;
        Optional.ofNullable(feed).ifPresent(Feed::close);
        feed = session == null || left.reason().isPresent()
                ? null
                : new Feed(Screencast.of(session, parts.imaging()), line);
    }

    private Map<String, ?> image(long call) {
        return parts.timeline()
                .image(call)
                .<Map<String, ?>>map(image -> Map.of("mime", image.mime(), "data", image.data()))
                .orElseThrow(() -> new Failure(Code.FILE_NOT_FOUND, "that image is no longer kept", "see a newer one"));
    }

    private void sendCalls() {
        Timeline.Changes changes = parts.timeline().since(timelineSeen);
        timelineSeen = changes.version();
        if (!changes.entries().isEmpty()) {
            line.send(Map.of("type", "calls", "calls", changes.entries())).join();
            Deadline.pause(TIMELINE_PACE);
        }
    }
}
