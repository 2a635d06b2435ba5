package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Sequel;
import dev.deskhand.desktop.element.Inspector;
import dev.deskhand.desktop.element.Refs;
import dev.deskhand.desktop.element.Settling;
import dev.deskhand.desktop.element.Watch;
import dev.deskhand.desktop.screenshot.Camera;
import dev.deskhand.desktop.screenshot.Shot;
import dev.deskhand.desktop.screenshot.Subject;
import dev.deskhand.desktop.session.Session;
import dev.deskhand.ui.outline.Observe;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Adds to an action's reply what it changed, or a picture of the result. A failure to look never fails the action. */
final class Observations {
    private static final int CHANGE_CHARS = 8000;

    private final Camera camera;
    private final ShotReplies replies;
    private final LongSupplier refNumbers = Refs.numbers();

    Observations(Camera camera, ShotReplies replies) {
        this.camera = camera;
        this.replies = replies;
    }

    Inspector inspector(Session session) {
        return session.attachment(Inspector.class, () -> new Inspector(session.desktop(), new Refs(refNumbers)));
    }

    /** Runs the plan under the observation that its call asks for, and the one that its batch asks for. */
    Result around(Plan plan, @Nullable Observe asked, Call call, Session session, Deadline deadline) {
        Sequel sequel = call.sequel();
        sequel.observe()
                .map(mode -> Observe.valueOf(mode.toUpperCase(Locale.ROOT)))
                .ifPresent(mode -> sequel.witness(
                                session, Observation.class, () -> new Observation(mode, session, deadline))
                        .prepare(plan, deadline));
        if (asked == null || asked == Observe.NONE || sequel.isLent()) {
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
        return observation.testify(result, deadline);
    }

    /** The reply with a picture, and all that is needed to click from it. */
    Result withShot(Result result, Shot shot, Session session) {
        Result picture = replies.of(shot, session, null);
        return result.plusLine(picture.text())
                .with(picture.images().getFirst())
                .with("screenshot", picture.metadata())
                .with("screenshot_id", picture.metadata().get("screenshot_id"));
    }

    private final class Observation implements Sequel.Witness {
        private final Session session;
        private final @Nullable Watch watch;
        private @Nullable Settling settling;

        Observation(Observe mode, Session session, Deadline deadline) {
            this.session = session;
            this.watch = mode == Observe.CHANGES ? new Watch(inspector(session), deadline) : null;
        }

        void prepare(Plan plan, Deadline deadline) {
            if (watch != null) {
                plan.aim().get().ifPresent(scope -> watch.include(scope, deadline));
            }
            settling = new Settling(session.desktop(), deadline);
        }

        @Override
        public Result testify(Result result, Deadline deadline) {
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
                        camera.take(session, new Subject.Main(), Camera.Film.of(session.settings()), deadline),
                        session);
            } catch (Failure failure) {
                return result.plusLine("Not observed: " + failure.reason() + "; " + failure.nextStep() + ".")
                        .with("observed", false);
            }
        }
    }

    private static Result withChanges(Result result, Watch.Report report) {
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
