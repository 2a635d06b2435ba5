package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.soon;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.sandbox.BusSandboxConnector;
import dev.deskhand.iii.settings.BusSettings;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.iii.BusEngineDouble;
import dev.deskhand.testkit.iii.IiiSdkClient;
import dev.deskhand.testkit.iii.SandboxServiceDouble;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** A guest of the bus's sandbox service. It cannot move windows, so each program asks for its own place. */
class BusGuestContractIT extends ProbedDesktop implements SandboxLifecycleContract {
    private BusClient bus;
    private IiiSdkClient service;
    private String guest;
    private int probes;
    private Point frame = new Point(0, 0);

    @Override
    protected TestDesktop open() {
        var engine = new BusEngineDouble(scratch);
        service = engine.client("service");
        var guests = new SandboxServiceDouble(scratch, service);
        bus = new BusClient(engine.url(), Json.object().put("name", "contract"), Duration.ofMinutes(1));
        bus.connect();
        Caller caller = scratch.caller("test");
        Desktop desktop = new BusSandboxConnector(bus, BusSettings::defaults)
                .open(
                        new DesktopDrivers.Request.Sandbox(
                                BusSandboxConnector.PROVIDER, "desktop", new Size(1280, 800), false),
                        caller,
                        new LiveConfig(caller.workspace(), caller.folders()),
                        soon());
        guest = guests.running().iterator().next();
        // The window manager puts its frame where the program asks to be.
        ProbeWindow.Event drawn =
                show(ProbeWindow.titled("Ruler").size(100, 100).at(600, 600)).drawn();
        frame = new Point(drawn.screenX() - 600, drawn.screenY() - 600);
        return new TestDesktop(desktop);
    }

    @Override
    @AfterAll
    void stop() {
        try (scratch;
                BusClient connected = bus) {
            hands.close();
        }
    }

    @Override
    public ProbeWindow start(ProbeWindow.Options options) {
        Point place = (probe == null ? HOME : AWAY).origin().minus(frame);
        return show(options.size(HOME.w(), HOME.h()).at(place.x(), place.y()));
    }

    @Override
    protected void arrange() {
        probe.forget();
        hands.send(TestDesktop.click(HOME.origin().plus(new Point(300, 20))));
        probe.awaitEvents("release", 1);
    }

    @Override
    public Rect boundsOf(ProbeWindow program) {
        return program.equals(probe) ? HOME : AWAY;
    }

    /** A drag is one command in the guest, which a cancellation cannot stop: it lets go at its own end. */
    @Test
    @Override
    public void aCancelledDragLeavesNothingDown() {
        var cancellation = new Cancellation();
        var drag = new Gesture.Drag(
                DOT, DOT.plus(new Point(200, 0)), Gesture.Button.LEFT, Duration.ofSeconds(5), List.of(NamedKey.CTRL));
        var dragging = CompletableFuture.runAsync(
                () -> TestDesktop.fails(
                        Code.CANCELLED, () -> desktop().input().send(drag, soon().cancelledBy(cancellation))),
                Thread::startVirtualThread);
        probe.awaitEvents("press", 1);

        cancellation.cancel();
        dragging.join();

        probe.awaitEvents("release", 1);
        probe.awaitEvents("keyup", 1);
        hands.type("a");
        probe.awaitText("a");
    }

    @Test
    void aDragKeepsItsStepsUnderASlowWindowManager() {
        inGuest(
                List.of(
                        "-c",
                        "manager=$(grep -lx openbox /proc/[0-9]*/comm | cut -d/ -f3); kill -STOP $manager; (sleep 1; kill -CONT $manager) >/dev/null 2>&1 &"));

        assertDragsInSteps();
    }

    /** Only what the guest's layout has is promised: for the rest xdotool borrows a key, which a busy program can miss. */
    @Test
    @Override
    public void mixedScriptsArriveExactly() {
        String ascii =
                IntStream.rangeClosed(' ', '~').mapToObj(Character::toString).collect(Collectors.joining());

        hands.type(ascii + "\r\n\tx\ry");

        probe.awaitText(ascii + "\n\tx\ny");
    }

    private ProbeWindow show(ProbeWindow.Options options) {
        String log = "probe" + ++probes;
        inGuest(Stream.concat(
                        Stream.of("-c", "setsid \"$@\" </dev/null >/dev/null 2>&1 &", "sh"),
                        options.command(SandboxServiceDouble.SHARED + "/" + log).stream())
                .toList());
        return ProbeWindow.reading(scratch.workspace().resolve(log));
    }

    private void inGuest(List<String> shellArguments) {
        service.call(
                "sandbox::exec",
                "{sandbox_id: %s, cmd: 'sh', args: %s, env: {DISPLAY: ':0', LC_ALL: 'C.UTF-8'}, timeout_ms: 60000}",
                guest,
                shellArguments);
    }
}
