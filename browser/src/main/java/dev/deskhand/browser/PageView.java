package dev.deskhand.browser;

import dev.deskhand.browser.page.PageCapturer;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.imaging.EncodedPicture;
import java.util.function.Function;

/**
 * One open page, for a person who watches.
 *
 * @param frame takes a JPEG of the viewport now; it neither waits for the caller's calls nor delays them
 */
public record PageView(Caller caller, String page, String title, Function<Deadline, EncodedPicture> frame) {
    static PageView of(Caller caller, OpenPage page) {
        Function<Deadline, EncodedPicture> preview = limit -> PageCapturer.preview(page.tab(), limit);
        return new PageView(caller, page.name(), page.title(), deadline -> page.interruptibly(deadline, preview));
    }
}
