package dev.deskhand.desktop.screencast;

import dev.deskhand.desktop.screenshot.Framing;
import dev.deskhand.ui.imaging.Picture;

/**
 * One picture of a session's main monitor. Frames are ordered by {@code (epoch, seq)}.
 *
 * @param epoch when the session began, in milliseconds since 1970
 * @param seq counts from 1 within the epoch
 * @param timestamp when it was taken, in milliseconds since 1970
 */
public record Frame(long epoch, long seq, long timestamp, Framing framing, Picture picture) {}
