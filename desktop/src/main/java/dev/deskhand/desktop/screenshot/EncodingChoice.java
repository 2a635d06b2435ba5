package dev.deskhand.desktop.screenshot;

import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.ui.geometry.Size;

/** How to encode a picture, given its proportions. */
public interface EncodingChoice {
    /** Some models scale down a picture of more pixels, and their clicks then fall short. */
    int MODEL_PIXELS = 1_150_000;

    ScreenCapturer.EncodeOptions forSize(Size size);

    /** These options, within {@link #MODEL_PIXELS} unless the user has set another long edge than the usual one. */
    static EncodingChoice forModel(ScreenCapturer.EncodeOptions options) {
        if (options.longEdge() != ComputerSettings.USUAL_SCREENSHOT_EDGE) {
            return options;
        }
        return size -> {
            double ratio = (double) Math.max(size.width(), size.height()) / Math.min(size.width(), size.height());
            int edge = (int) Math.sqrt(MODEL_PIXELS * ratio) - 1;
            return new ScreenCapturer.EncodeOptions(
                    options.format(), Math.min(edge, options.longEdge()), options.quality());
        };
    }
}
