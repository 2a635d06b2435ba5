package dev.deskhand.acceptance.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;

@Tag("heavy")
class GimpTaskIT {
    private static final int GREEN = 0x20C040;

    @AutoClose
    private final TaskSandbox sandbox = new TaskSandbox();

    @WholeTask
    void anImageIsScaledAndExported() throws IOException {
        var image = new BufferedImage(640, 400, BufferedImage.TYPE_INT_RGB);
        IntStream.range(0, 320 * 400).forEach(pixel -> image.setRGB(pixel % 320, pixel / 320, GREEN));
        ImageIO.write(image, "png", sandbox.file("large.png").toFile());

        assertThat(sandbox.launch("gimp", TaskSandbox.FOLDER + "/large.png").text())
                .doesNotContain("Startup");
        sandbox.ok("batch", """
                {steps: [{tool: 'computer_wait', args: {window: '640x400'}},
                  {tool: 'computer_act', args: {action: 'menu', path: ['Image', 'Scale Image']}}]}""");
        sandbox.ok("batch", """
                {steps: [{tool: 'computer_act', args: {action: 'set_value', selector: 'spin_button[name="Width:"]', text: '160'}},
                  {tool: 'computer_act', args: {action: 'click', selector: 'button[name="Scale"]'}},
                  {tool: 'computer_wait', args: {window: '160x100'}},
                  {tool: 'computer_act', args: {action: 'menu', path: ['File', 'Export As']}}]}""");
        sandbox.ok("batch", """
                {steps: [{tool: 'computer_act', args: {action: 'set_value', selector: 'text_field[name="Name:"]', text: 'small.png'}},
                  {tool: 'computer_act', args: {action: 'click', selector: 'button[name="Export"]'}},
                  {tool: 'computer_wait', args: {window: 'Export Image as PNG'}}]}""");
        sandbox.ok("computer_act", "{action: 'click', selector: %s}", "button[name='Export']");

        sandbox.assertCallsAtMost(6);
        sandbox.awaitSaved("small.png", file -> {
            BufferedImage small = read(file);
            assertThat(List.of(small.getWidth(), small.getHeight())).containsExactly(160, 100);
            assertThat(List.of(small.getRGB(20, 50) & 0xFFFFFF, small.getRGB(140, 50) & 0xFFFFFF))
                    .containsExactly(GREEN, 0);
        });
    }

    private static BufferedImage read(Path file) {
        try {
            return ImageIO.read(file.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
