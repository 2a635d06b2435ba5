package dev.deskhand.desktop.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.ObserveMode;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.element.DesktopComparison;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.SettleWait;
import dev.deskhand.desktop.screenshot.CaptureTarget;
import dev.deskhand.desktop.session.DesktopSession;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Watches one desktop while actions are done to it. */
final class DesktopObserver implements BatchObservation.Observer {
    private final DesktopSession session;
    private final ScreenshotReplies screenshots;
    private final @Nullable DesktopComparison comparison;
    private @Nullable SettleWait settling;

    DesktopObserver(ObserveMode mode, DesktopSession session, ScreenshotReplies screenshots, Deadline deadline) {
        this.session = session;
        this.screenshots = screenshots;
        comparison = mode == ObserveMode.CHANGES ? new DesktopComparison(ElementReader.of(session), deadline) : null;
    }

    void beforeAction(Supplier<Optional<ElementScope>> aim, Deadline deadline) {
        if (comparison != null) {
            aim.get().ifPresent(program -> comparison.include(program, deadline));
        }
        settling = new SettleWait(session.desktop(), deadline);
    }

    @Override
    public String subject() {
        return "Session " + session.id();
    }

    @Override
    public Result changes(Deadline deadline) {
        return requireNonNull(comparison).report(settling(deadline), deadline);
    }

    @Override
    public Result screenshot(Deadline deadline) {
        settling(deadline).await(deadline);
        return screenshots.besideReply(new CaptureTarget.Main(), session, deadline);
    }

    private SettleWait settling(Deadline deadline) {
        session.ending().reason().ifPresent(ended -> {
            throw ended;
        });
        StepPacing.of(session).beforeRead(deadline).ifPresent(early -> {
            throw new Failure(Code.TIMEOUT, early.what(), early.remedy());
        });
        return settling != null ? settling : new SettleWait(session.desktop(), deadline);
    }
}
