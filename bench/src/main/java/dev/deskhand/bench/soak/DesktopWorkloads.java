package dev.deskhand.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ToolReply;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Work on the real desktop and in a sandbox, witnessed by the windows that receive it. */
final class DesktopWorkloads {
    private DesktopWorkloads() {}

    record ByPixels(SoakDesktop desk, int window) implements SoakWorkload {
        @Override
        public Set<KillTarget> needs() {
            return Set.of(KillTarget.X_SERVER);
        }

        @Override
        public void round(SoakCaller worker, String token) {
            desk.at(window, probe -> lookClickAndType(worker, "native", probe, SoakDesktop.colour(window), token));
        }
    }

    record ByElements(SoakDesktop desk, int window) implements SoakWorkload {
        @Override
        public Set<KillTarget> needs() {
            return Set.of(KillTarget.X_SERVER);
        }

        @Override
        public void round(SoakCaller worker, String token) {
            desk.at(window, probe -> {
                worker.send(
                        () -> assertThat(probe.text()).isEqualTo(token),
                        "computer_act",
                        "{session_id: 'native', window_id: %s, selector: 'text_area', action: 'set_value', text: %s}",
                        probe.windowId(),
                        token);
                worker.ask(
                        reply -> assertThat(reply.text()).contains(token),
                        "computer_observe",
                        "{session_id: 'native', window_id: %s}",
                        probe.windowId());
            });
        }
    }

    /** Keeps its sandbox until a round fails, and then starts another without stopping the first. */
    static final class InSandbox implements SoakWorkload {
        private static final int COLOUR = 0x808000;

        private record Box(String session, ProbeWindow probe) {}

        private @Nullable Box kept;

        @Override
        public Set<KillTarget> needs() {
            return Set.of(KillTarget.SANDBOX_X_SERVER);
        }

        @Override
        public void round(SoakCaller worker, String token) {
            Box box = kept == null ? boot(worker) : kept;
            kept = null;
            lookClickAndType(worker, box.session(), box.probe(), COLOUR, token);
            kept = box;
        }

        private static Box boot(SoakCaller worker) {
            ToolReply started = worker.ask(
                    reply -> assertThat(Path.of(reply.string("exchange"))).isEmptyDirectory(),
                    "computer_start",
                    "{image: 'desktop', network: false, timeout_ms: 60000}");
            Path log = Path.of(started.string("exchange"), "log");
            worker.send(
                    () -> assertThat(log).content().contains("ready"),
                    "computer_launch",
                    "{command: %s, timeout_ms: 60000}",
                    ProbeWindow.titled("Inside").background(COLOUR).command("/home/desk/exchange/log"));
            return new Box(started.string("session_id"), ProbeWindow.reading(log));
        }
    }

    private static void lookClickAndType(
            SoakCaller worker, String session, ProbeWindow probe, int colour, String token) {
        long window = probe.windowId();
        int x = ThreadLocalRandom.current().nextInt(10, 390);
        int y = ThreadLocalRandom.current().nextInt(10, 200);
        probe.forget();
        ToolReply shot = worker.ask(
                reply -> assertThat(reply.picture().getRGB(x, y) & 0xFFFFFF).isEqualTo(colour),
                "computer_screenshot",
                "{session_id: %s, window_id: %s}",
                session,
                window);
        worker.send(
                () -> assertThat(probe.events("press").stream().map(press -> List.of(press.x(), press.y())))
                        .containsExactly(List.of(x, y)),
                "computer_click",
                "{session_id: %s, screenshot_id: %s, x: %s, y: %s}",
                session,
                shot.string("screenshot_id"),
                x,
                y);
        worker.send(
                () -> assertThat(probe.events("key").stream().map(ProbeWindow.Event::chord))
                        .containsOnlyOnce("ctrl+End"),
                "computer_key",
                "{session_id: %s, window_id: %s, keys: ['ctrl', 'end']}",
                session,
                window);
        String before = probe.text();
        String text = token + " Zoë 世界";
        worker.send(
                () -> assertThat(probe.text()).isEqualTo(before + text),
                "computer_type",
                "{session_id: %s, window_id: %s, text: %s}",
                session,
                window,
                text);
    }
}
