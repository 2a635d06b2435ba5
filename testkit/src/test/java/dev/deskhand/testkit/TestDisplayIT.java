package dev.deskhand.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TestDisplayIT {
    @Test
    void aProbeReportsWhatAnIndependentToolSendsAlsoAfterARestart() {
        try (var scratch = new ScratchUser();
                var display = TestDisplay.start(scratch)) {
            display.kill();
            display.restart();
            ProbeWindow probe = ProbeWindow.titled("One")
                    .target("dot", 50, 60, 10, 0xFF0000)
                    .start(display);
            probe.awaitEvents("focus", 1);

            String x = String.valueOf(probe.drawn().screenX() + 55);
            String y = String.valueOf(probe.drawn().screenY() + 65);
            display.run("xdotool", "mousemove", x, y, "click", "3", "click", "5", "key", "a", "ctrl+b");

            probe.awaitText("a");
            assertThat(probe.awaitEvents("key", 3).getLast().chord()).isEqualTo("ctrl+b");
            assertThat(probe.events("press").getFirst())
                    .extracting(
                            ProbeWindow.Event::name,
                            ProbeWindow.Event::x,
                            ProbeWindow.Event::y,
                            ProbeWindow.Event::target)
                    .containsExactly("right", 55, 65, "dot");
            assertThat(probe.events("scroll").getFirst().name()).isEqualTo("down");
            assertThat(display.run("xdotool", "getactivewindow").strip()).isEqualTo(String.valueOf(probe.windowId()));
        }
    }
}
