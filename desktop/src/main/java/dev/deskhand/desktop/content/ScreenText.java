package dev.deskhand.desktop.content;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.screenshot.CaptureArea;
import dev.deskhand.desktop.screenshot.CaptureTarget;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.screenshot.Viewport;
import dev.deskhand.desktop.screenshot.WindowCovers;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.ImageCodec;
import dev.deskhand.ui.imaging.Raster;
import dev.deskhand.ui.ocr.RecognisedText;
import dev.deskhand.ui.ocr.RecognisedWord;
import dev.deskhand.ui.ocr.TextRecogniser;
import dev.deskhand.ui.reading.ContentRequest;
import dev.deskhand.ui.reading.TextReplies;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the text in a desktop's pixels, for programs that expose none. */
public record ScreenText(ScreenCapturer capturer, TextRecogniser recogniser) {
    private static final int MOST_DOUBTFUL = 40;

    /**
     * What was read.
     *
     * @param text with its places in screen coordinates
     * @param omissions what was covered or off the screen
     */
    public record Seen(Rect area, RecognisedText text, List<Omission> omissions) {}

    /** The text of a monitor, a region or a window. What another window covers of a window is left out. */
    public Seen read(DesktopSession session, CaptureTarget target, Deadline deadline) {
        return read(session, target, null, deadline);
    }

    /** The same for a part of the target only, if one is given. */
    public Seen read(DesktopSession session, CaptureTarget target, @Nullable Rect part, Deadline deadline) {
        Optional<WindowCovers> covers = Optional.ofNullable(target.window())
                .map(id -> WindowCovers.of(id, session.desktop().windows(), deadline));
        CaptureArea whole = CaptureArea.of(target, session, deadline);
        Rect area =
                part == null ? whole.area() : whole.area().intersection(part).orElse(whole.area());
        covers.filter(WindowCovers::hideAll).ifPresent(hidden -> {
            throw new Failure(
                    Code.WINDOW_NOT_VISIBLE,
                    "window " + target.window() + " is covered by " + hidden.names() + ", so its pixels cannot be read",
                    "bring it to the front with computer_focus");
        });
        // A copy, so that the driver has its buffer back while the text is read.
        Raster pixels = capturer.take(
                session,
                new CaptureTarget.Region(area),
                deadline,
                (_, raster) -> ImageCodec.scale(raster, raster.size()));
        var view = new Viewport(area, pixels.size());
        RecognisedText text = recogniser
                .read(pixels, deadline)
                .moved(view::toScreen, 1 / view.scaleX())
                .keeping(word ->
                        covers.filter(some -> some.mayHide(word.bounds())).isEmpty());
        var omissions = new ArrayList<Omission>();
        covers.filter(some -> some.mayHide(area))
                .flatMap(WindowCovers::omission)
                .ifPresent(omissions::add);
        if (whole.isClipped()) {
            omissions.add(Omission.unread("part of the window is off the screen", "move it with computer_window"));
        }
        return new Seen(area, text, omissions);
    }

    /** A page of what was read, marked as recognised. */
    public static Result reply(Seen seen, ContentRequest request) {
        Result page = TextReplies.of(seen.text.text(), request, _ -> "");
        String body = page.text().lines().skip(1).collect(Collectors.joining("\n"));
        List<String> doubtful = seen.text
                .words()
                .filter(RecognisedWord::doubtful)
                .map(RecognisedWord::text)
                .filter(body::contains)
                .distinct()
                .toList();
        Result result = Result.of(Texts.UNTRUSTED + "\nRecognised from the pixels of " + seen.area
                        + ": only what is shown, and characters may be misread or missed.")
                .plus(page);
        String more = doubtful.size() > MOST_DOUBTFUL ? " and " + (doubtful.size() - MOST_DOUBTFUL) + " more" : "";
        String named = doubtful.stream().limit(MOST_DOUBTFUL).map(Texts::quote).collect(Collectors.joining(" "));
        return (doubtful.isEmpty()
                        ? result
                        : result.plusLine("[doubtful: " + named + more + "; check with computer_screenshot and zoom]"))
                .omitting(seen.omissions)
                .with("recognised", true)
                .with("doubtful", doubtful);
    }

    public DoctorFinding diagnose() {
        try {
            recogniser.require();
            return DoctorFinding.ok("text recognition", "Tesseract");
        } catch (Failure failure) {
            return DoctorFinding.limited("text recognition", failure);
        }
    }
}
