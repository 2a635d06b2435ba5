package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.element.DesktopComparison;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.ElementRefs;
import dev.deskhand.desktop.element.SettleWait;
import dev.deskhand.desktop.screenshot.CaptureTarget;
import dev.deskhand.desktop.screenshot.DesktopScreenshot;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.outline.ObserveMode;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Adds to an action's reply what it changed, or a picture of the result. A failure to look never fails the action. */
final class DesktopObservations {
    private static final int CHANGE_CHARS = 8000;

    private final ScreenCapturer capturer;
    private final ScreenshotReplies replies;
    private final Supplier<String> freshRefs = ElementRefs.freshRefs();

    DesktopObservations(ScreenCapturer capturer, ScreenshotReplies replies) {
        this.capturer = capturer;
        this.replies = replies;
    }

    ElementReader inspector(DesktopSession session) {
        return session.attachment(
                ElementReader.class, () -> new ElementReader(session.desktop(), new ElementRefs(freshRefs)));
    }

    /** Runs the plan under the observation that its call asks for, and the one that its batch asks for. */
    Result around(PlannedCall plan, @Nullable ObserveMode asked, Call call, DesktopSession session, Deadline deadline) {
        BatchObservation sequel = call.sequel();
        sequel.observe()
                .map(mode -> ObserveMode.valueOf(mode.toUpperCase(Locale.ROOT)))
                .ifPresent(mode -> sequel.observer(
                                session, Observation.class, () -> new Observation(mode, session, deadline))
                        .prepare(plan, deadline));
        if (asked == null || asked == ObserveMode.NONE || sequel.isLent()) {
            return plan.run().get();
        }
        var observation = new Observation(asked, session, deadline);
        observation.prepare(plan, deadline);
        Result result;
        try {
            result = plan.run().get();
        } catch (Failure failure) {
            if (failure.code() != Code.EFFECT_UNKNOWN) {
                throw failure;
            }
            result = Result.of(failure);
        }
        return observation.report(result, deadline);
    }

    /** The reply with a picture, and all that is needed to click from it. */
    Result withShot(Result result, DesktopScreenshot shot, DesktopSession session) {
        Result picture = replies.of(shot, session, null);
        return result.plusLine(picture.text())
                .with(picture.images().getFirst())
                .with("screenshot", picture.metadata())
                .with("screenshot_id", picture.metadata().get("screenshot_id"));
    }

    private final class Observation implements BatchObservation.Observer {
        private final DesktopSession session;
        private final @Nullable DesktopComparison watch;
        private @Nullable SettleWait settling;

        Observation(ObserveMode mode, DesktopSession session, Deadline deadline) {
            this.session = session;
            this.watch = mode == ObserveMode.CHANGES ? new DesktopComparison(inspector(session), deadline) : null;
        }

        void prepare(PlannedCall plan, Deadline deadline) {
            if (watch != null) {
                plan.aim().get().ifPresent(scope -> watch.include(scope, deadline));
            }
            settling = new SettleWait(session.desktop(), deadline);
        }

        @Override
        public Result report(Result result, Deadline deadline) {
            try {
                session.ending().reason().ifPresent(ended -> {
                    throw ended;
                });
                if (settling == null) {
                    return result;
                } else if (watch != null) {
                    return withChanges(result, watch.report(settling, deadline));
                }
                settling.await(deadline);
                return withShot(
                        result,
                        capturer.take(
                                session,
                                new CaptureTarget.Main(),
                                ScreenCapturer.EncodeOptions.of(session.settings()),
                                deadline),
                        session);
            } catch (Failure failure) {
                return result.plusLine("Not observed: " + failure.reason() + "; " + failure.nextStep() + ".")
                        .with("observed", false);
            }
        }
    }

    private static Result withChanges(Result result, DesktopComparison.Report report) {
        var lines = new StringJoiner("\n");
        if (!report.changes().isEmpty()) {
            lines.add(Texts.UNTRUSTED).add(report.changes().text(CHANGE_CHARS));
        } else if (report.gaps().isEmpty()) {
            lines.add("No element on screen has changed so far.");
        }
        report.gaps().forEach(lines::add);
        return result.plusLine(lines.toString())
                .with("changes", report.changes().lines().size());
    }
}
