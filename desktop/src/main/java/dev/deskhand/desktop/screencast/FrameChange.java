package dev.deskhand.desktop.screencast;

import dev.deskhand.ui.imaging.EncodedPicture;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Notice that a session has a new frame, or no longer has one.
 *
 * @param cleared whether the frame has been dropped
 */
public record FrameChange(String sessionId, ScreencastFrame frame, boolean cleared, long timestamp) {
    /** The payload of the {@code frame-changed} trigger. It holds no pixels. */
    public Map<String, Object> payload() {
        EncodedPicture picture = frame.picture();
        var payload = new LinkedHashMap<String, Object>();
        payload.put("session_id", sessionId);
        payload.put("epoch", frame.epoch());
        payload.put("frame_seq", frame.seq());
        payload.put("change", cleared ? "cleared" : "updated");
        payload.put("width", picture.size().width());
        payload.put("height", picture.size().height());
        if (!cleared) {
            payload.put("mime", picture.format().mime());
            payload.put("bytes", picture.bytes().length);
        }
        payload.put("timestamp", timestamp);
        return payload;
    }
}
