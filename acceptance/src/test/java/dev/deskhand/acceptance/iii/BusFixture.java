package dev.deskhand.acceptance.iii;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.iii.BusEngineDouble;
import dev.deskhand.testkit.iii.BusServiceDoubles;
import dev.deskhand.testkit.iii.IiiSdkClient;
import dev.deskhand.ui.geometry.Point;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import tools.jackson.databind.JsonNode;

/** A real desktop, the engine's double, a real client that also serves the other workers, and the built worker. */
public final class BusFixture implements AutoCloseable {
    public final ScratchUser scratch = new ScratchUser();
    final TestDisplay display;
    final BusEngineDouble engine = new BusEngineDouble(scratch);
    public final IiiSdkClient client = engine.client("caller");
    public final BusServiceDoubles services = new BusServiceDoubles(client);

    public BusFixture(int width, int height) {
        display = TestDisplay.start(scratch, width, height);
    }

    public static BufferedImage pictureIn(JsonNode base64) {
        try {
            return ImageIO.read(new ByteArrayInputStream(base64.binaryValue()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The middle of the pixels that are nearly pure red. */
    static Point redIn(BufferedImage picture) {
        long[] sums = new long[3];
        for (int y = 0; y < picture.getHeight(); y++) {
            for (int x = 0; x < picture.getWidth(); x++) {
                if ((picture.getRGB(x, y) & 0xC0C0C0) == 0xC00000) {
                    sums[0] += x;
                    sums[1] += y;
                    sums[2]++;
                }
            }
        }
        assertThat(sums[2]).as("red pixels").isPositive();
        return new Point((int) (sums[0] / sums[2]), (int) (sums[1] / sums[2]));
    }

    /** Returns once the last of its functions is there. */
    public ChildProcess worker(String... flags) {
        ChildProcess worker = engine.worker(display.environment(), flags);
        client.awaitFunction("computer::ui-content");
        return worker;
    }

    public String start(String request, Object... values) {
        return client.call("computer::sessions::start", request, values)
                .required("session_id")
                .asString();
    }

    List<String> sessions() {
        return client.call("computer::sessions::list", "{}").findValuesAsString("session_id");
    }

    public void stopAll() {
        sessions().forEach(id -> client.call("computer::sessions::stop", "{session_id: %s}", id));
    }

    /** The ref of the first match, once there is one. */
    String ref(String session, String app, String selector) {
        String tree = client.call(
                        "computer::find",
                        "{session_id: %s, app_name: %s, selector: %s, timeout_ms: 30000}",
                        session,
                        app,
                        selector)
                .path("tree")
                .asString();
        Matcher ref = Pattern.compile("\\[ref=(\\w+)]").matcher(tree);
        assertThat(ref.find()).as(tree).isTrue();
        return ref.group(1);
    }

    @Override
    public void close() {
        display.close();
        scratch.close();
    }
}
