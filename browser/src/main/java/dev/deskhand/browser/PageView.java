package dev.deskhand.browser;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.imaging.EncodedPicture;
import java.util.function.Function;

/**
 * One open page, for a person who watches.
 *
 * @param frame takes a JPEG of the viewport now; it neither waits for the caller's calls nor delays them
 */
public record PageView(Caller caller, String page, String title, Function<Deadline, EncodedPicture> frame) {}
