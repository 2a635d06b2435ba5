package dev.deskhand.desktop.screencast;

import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.EncodedPicture;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Notice that a session has a new frame, or no longer has one. It holds no pixels.
 *
 * @param seq when the frame was cleared, the number of the one that was dropped
 * @param bytes the size of the new frame, or 0 when it was cleared
 */
public record FrameChange(String sessionId, long epoch, long seq, Kind kind, Size size, int bytes, long timestamp) {
    /** What happened to the frame. */
    public enum Kind {
        UPDATED,
        CLEARED
    }

    static FrameChange updated(String sessionId, ScreencastFrame frame) {
        EncodedPicture picture = frame.picture();
        return new FrameChange(
                sessionId,
                frame.epoch(),
                frame.seq(),
                Kind.UPDATED,
                picture.size(),
                picture.bytes().length,
                frame.timestamp());
    }

    static FrameChange cleared(String sessionId, ScreencastFrame dropped) {
        return new FrameChange(
                sessionId,
                dropped.epoch(),
                dropped.seq(),
                Kind.CLEARED,
                dropped.picture().size(),
                0,
                System.currentTimeMillis());
    }

    /** The payload of the {@code frame-changed} trigger. */
    public Map<String, Object> payload() {
        var payload = new LinkedHashMap<String, Object>();
        payload.put("session_id", sessionId);
        payload.put("epoch", epoch);
        payload.put("frame_seq", seq);
        payload.put("change", kind.name().toLowerCase(Locale.ROOT));
        payload.put("width", size.width());
        payload.put("height", size.height());
        if (kind == Kind.UPDATED) {
            payload.put("mime", Screencast.FORMAT.mime());
            payload.put("bytes", bytes);
        }
        payload.put("timestamp", timestamp);
        return payload;
    }
}
