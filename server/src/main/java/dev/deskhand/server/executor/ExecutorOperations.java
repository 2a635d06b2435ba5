package dev.deskhand.server.executor;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.wire.ExecutorRequest;
import dev.deskhand.desktop.wire.ExecutorRequest.Done;
import dev.deskhand.desktop.wire.ExecutorRequest.Topic;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;

/**
 * What each request does on the served desktop.
 *
 * @param watcher tells the client of the topic when the future ends
 */
record ExecutorOperations(Desktop desktop, ScreenCapturer capturer, BiConsumer<Topic, CompletableFuture<?>> watcher) {
    private static final long MAX_AREA = 1 << 27;

    /** The result is of the type that the request declares for its answer. */
    Object execute(ExecutorRequest<?> request, Deadline deadline) {
        return switch (request) {
            case ExecutorRequest.ListDisplays _ -> desktop.screen().displays(deadline);
            case ExecutorRequest.CaptureImage capture -> capture(capture, deadline);
            case ExecutorRequest.Watch(Topic topic) -> done(() -> watcher.accept(topic, nextChange(topic, deadline)));
            case ExecutorRequest.Validate(var gesture) ->
                done(() -> desktop.input().validate(gesture, deadline));
            case ExecutorRequest.Perform(var action) -> done(() -> desktop.perform(action, deadline));
            case ExecutorRequest.GetPointer _ -> desktop.input().pointer(deadline);
            case ExecutorRequest.ListWindows _ -> desktop.windows().list(deadline);
            case ExecutorRequest.GetWindow(long id) -> desktop.windows().get(id, deadline);
            case ExecutorRequest.WindowAt(var point) -> desktop.windows().at(point, deadline);
            case ExecutorRequest.Descends(long pid, long ancestor) ->
                desktop.transport().processes().descends(pid, ancestor, deadline);
            case ExecutorRequest.Focus(long id) -> done(() -> desktop.windows().focus(id, deadline));
            case ExecutorRequest.ChangeWindow(long id, var change) ->
                desktop.windows().change(id, change, deadline);
            case ExecutorRequest.Kill(long id) -> desktop.windows().kill(id, deadline);
            case ExecutorRequest.AwaitProgram wait ->
                desktop.windows().awaitProgram(wait.id(), wait.work(), wait.patience(), deadline);
            case ExecutorRequest.GetGrab _ -> desktop.windows().grab(deadline);
            case ExecutorRequest.ReadClipboard _ -> desktop.clipboard().read(deadline);
            case ExecutorRequest.WriteClipboard(String text) ->
                done(() -> desktop.clipboard().write(text, deadline));
            case ExecutorRequest.CheckPermissions _ ->
                desktop.permissions()
                        .map(system -> system.check(deadline))
                        .orElse(new SystemPermissions.Granted(true, true, ""));
            case ExecutorRequest.RequestPermissions _ ->
                done(() -> desktop.permissions().ifPresent(system -> system.request(deadline)));
            case ExecutorRequest.TreeSupport _ -> desktop.elements().support(deadline);
            case ExecutorRequest.ReadTree(var query) -> desktop.elements().read(query, deadline);
            case ExecutorRequest.ReadCells(String id, var range) ->
                desktop.elements().cells(id, range, deadline);
            case ExecutorRequest.ReadSelectedText(var ids) -> desktop.elements().selectedText(ids, deadline);
            case ExecutorRequest.ListVerbs(String id) -> desktop.elements().verbs(id, deadline);
            case ExecutorRequest.PerformVerb(String id, var verb, String text) ->
                desktop.elements().perform(id, verb, text, deadline);
            case ExecutorRequest.CoverAt(String id, var point) ->
                desktop.elements().coverAt(id, point, deadline);
            case ExecutorRequest.SelectText(String id, String text, int earlier) ->
                desktop.elements().selectText(id, text, earlier, deadline);
            case ExecutorRequest.Launch(String name) ->
                desktop.launcher().application(name, deadline).pid();
        };
    }

    private ScreenCapturer.EncodedImage capture(ExecutorRequest.CaptureImage request, Deadline deadline) {
        Rect area = request.area();
        if (!area.hasArea() || (long) area.w() * area.h() > MAX_AREA) {
            throw Failure.invalid(area + " is empty, or far larger than any screen", "capture a part of the screen");
        }
        requireSeen(request.seen(), deadline);
        ScreenCapturer.EncodedImage image = capturer.encode(desktop.screen(), area, request.options(), deadline);
        requireSeen(request.seen(), deadline);
        return image;
    }

    private void requireSeen(List<Display> seen, Deadline deadline) {
        if (!seen.isEmpty() && !seen.equals(desktop.screen().displays(deadline))) {
            throw new Failure(Code.STALE_SCREENSHOT, "the monitors have changed", "try again");
        }
    }

    private CompletableFuture<?> nextChange(Topic topic, Deadline deadline) {
        return switch (topic) {
            case SCREEN ->
                desktop.screen()
                        .damage()
                        .<CompletableFuture<?>>map(damage -> damage.next(deadline))
                        .orElseGet(CompletableFuture::new);
            case WINDOWS -> desktop.windows().nextChange(deadline);
            case ELEMENTS -> desktop.elements().nextChange(deadline);
        };
    }

    private static Done done(Runnable work) {
        work.run();
        return new Done();
    }
}
