package dev.deskhand.desktop.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.content.ScreenText;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.element.SettleWait;
import dev.deskhand.desktop.screenshot.CaptureTarget;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.ocr.RecognisedWord;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the one place on the screen where some words are shown, for the pointer to go to.
 *
 * @param window is brought to the front first; with none, the focused window is searched before the whole monitor
 */
record TextTarget(
        ScreenText screenText,
        DesktopSession session,
        @Nullable Long window,
        Deadline deadline) {
    static final String ARGUMENT = "Instead of x, y: words on screen, recognised from pixels";

    /** So that a step may name what the step before it has only just asked for. */
    private static final Duration APPEARING = Duration.ofSeconds(2);

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);
    private static final int MOST_LISTED = 8;
    private static final int TEXT_CHARS = 80;

    /** A point, and what to say of it after its coordinates. */
    record Located(Point point, String words) {}

    /** Throws unless exactly one of a text and a whole point is given. */
    static void requireOne(@Nullable String text, @Nullable Double x, @Nullable Double y) {
        if ((x == null) != (y == null) || (x == null) == (text == null) || (text != null && text.isBlank())) {
            throw Failure.invalid("the place is given by x and y, or by text", "give both x and y, or text alone");
        }
    }

    Located find(String text, boolean dryRun) {
        if (window != null
                && !dryRun
                && !session.desktop().windows().get(window, deadline).focused()) {
            var drawing = SettleWait.ofDrawing(session.desktop(), deadline);
            session.desktop().windows().focus(window, deadline);
            drawing.await(deadline);
        }
        StepPacing.of(session).awaitDrawing(deadline);
        Deadline patience = deadline.within(deadline.remaining().dividedBy(3)).within(APPEARING);
        while (true) {
            boolean last = patience.expired();
            ScreenText.Seen seen = null;
            for (CaptureTarget target : targets()) {
                seen = screenText.read(session, target, deadline);
                List<RecognisedWord> found = seen.text().find(text);
                if (!found.isEmpty()) {
                    return only(found);
                }
            }
            if (last) {
                throw notFound(text, requireNonNull(seen));
            }
            patience.idle(BETWEEN_LOOKS);
        }
    }

    /** An open menu may reach beyond its window. */
    private List<CaptureTarget> targets() {
        Optional<Windows> windows = Failure.tolerating(() -> session.desktop().windows());
        if (windows.flatMap(all -> all.grab(deadline)).isPresent()) {
            return List.of(new CaptureTarget.Main());
        } else if (window != null) {
            return List.of(new CaptureTarget.OfWindow(window));
        }
        Stream<CaptureTarget> focused = windows.flatMap(all -> Failure.tolerating(() -> all.list(deadline))).stream()
                .flatMap(list -> list.windows().stream())
                .filter(one -> one.focused() && one.visible() && one.bounds().hasArea())
                .map(one -> new CaptureTarget.OfWindow(one.id()));
        return Stream.concat(focused, Stream.of(new CaptureTarget.Main())).toList();
    }

    private static Located only(List<RecognisedWord> found) {
        if (found.size() > 1) {
            String places = found.stream()
                    .limit(MOST_LISTED)
                    .map(match -> match.bounds().center().toString())
                    .collect(Collectors.joining(", "));
            throw new Failure(
                            Code.AMBIGUOUS_TARGET,
                            "that text is shown in " + found.size() + " places: " + places,
                            "give one's x and y, or more of its words")
                    .with("matches", found.size());
        }
        RecognisedWord match = found.getFirst();
        return new Located(
                match.bounds().center(), ", on the recognised text " + Texts.quote(match.text(), TEXT_CHARS));
    }

    private static Failure notFound(String text, ScreenText.Seen seen) {
        List<String> labels = Stream.concat(
                        seen.text().phrases().stream()
                                .map(phrase -> phrase.stream()
                                        .map(RecognisedWord::text)
                                        .collect(Collectors.joining(" "))),
                        seen.text().words().map(RecognisedWord::text))
                .filter(label -> label.length() <= TEXT_CHARS)
                .distinct()
                .toList();
        String near = Spelling.nearest(text, labels).stream().map(Texts::quote).collect(Collectors.joining(", "));
        String covered = seen.omissions().stream().map(gap -> " " + gap).collect(Collectors.joining());
        return new Failure(
                Code.ELEMENT_NOT_FOUND,
                "that text was not recognised in the pixels of " + seen.area() + covered,
                near.isEmpty()
                        ? "see what is there with computer_screenshot, and give x and y"
                        : "the nearest that was is " + near);
    }
}
