package dev.deskhand.desktop.tools;

import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.desktop.element.ElementActor;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.judge.GoalJudge;
import dev.deskhand.desktop.run.ProgramView;
import dev.deskhand.desktop.session.DesktopSession;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How the desktop tools treat a client whose protocol fixes what they would otherwise decide. Each null leaves it to them.
 *
 * @param savesScreenshots whether a screenshot that names no path goes to the output folder
 * @param awaitsStartUp whether a read gives a program that is not there yet a moment to appear
 * @param fallback holds for {@code computer_act} and for the steps of a goal run
 * @param readsBack whether {@code computer_act} looks at the effect; if not, it sends the one accessibility action
 * @param judge decides a goal run's steps, unless the settings name a judge
 * @param view what a goal run reads, and the refs that it gives
 */
public record DesktopClientOptions(
        boolean savesScreenshots,
        @Nullable Integer jpegQuality,
        boolean awaitsStartUp,
        ElementActor.Fallback fallback,
        boolean readsBack,
        @Nullable GoalJudge judge,
        @Nullable ProgramView view)
        implements CallClient.Options {

    private static final DesktopClientOptions USUAL =
            new DesktopClientOptions(true, null, true, ElementActor.Fallback.ALLOWED, true, null, null);

    ElementReader reader(DesktopSession session) {
        ElementReader usual = ElementReader.of(session);
        return awaitsStartUp ? usual : new ElementReader(usual.desktop(), usual.refs(), Duration.ZERO);
    }

    static DesktopClientOptions of(Call call) {
        return call.client().options(DesktopClientOptions.class).orElse(USUAL);
    }
}
