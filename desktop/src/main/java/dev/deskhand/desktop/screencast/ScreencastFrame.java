package dev.deskhand.desktop.screencast;

import dev.deskhand.desktop.screenshot.CaptureArea;
import dev.deskhand.ui.imaging.EncodedPicture;

/**
 * One picture of a session's main monitor. Frames are ordered by {@code (epoch, seq)}.
 *
 * @param epoch when the session began, in milliseconds since 1970
 * @param seq counts from 1 within the epoch
 * @param timestamp when it was taken, in milliseconds since 1970
 */
public record ScreencastFrame(long epoch, long seq, long timestamp, CaptureArea captured, EncodedPicture picture) {}
