package dev.deskhand.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.process.ChildProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A real Wayland login for a scratch user, with private session and accessibility buses. It ends with that user. */
public final class TestCompositor {
    private static final String NOBODY = "65534";

    private final ScratchUser scratch;
    private final Path folder;
    private final AtomicInteger probes = new AtomicInteger();
    private Environment environment;
    private String xwayland = "disable";
    private @Nullable ChildProcess compositor;

    private TestCompositor(ScratchUser scratch, String socket) {
        this.scratch = scratch;
        folder = scratch.root().resolve("wayland");
        environment = scratch.environment()
                .with("XDG_RUNTIME_DIR", folder.toString())
                .with("WAYLAND_DISPLAY", socket)
                .with("XDG_SESSION_TYPE", "wayland")
                .with("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + folder.resolve("bus"))
                .with("GSETTINGS_BACKEND", "memory")
                .with("GSK_RENDERER", "cairo")
                .with("GIO_USE_VFS", "local");
        run("mkdir", "-m", "700", folder.toString());
    }

    /** Headless sway: 1280x800 at the origin, and 1600x1200 pixels at scale 2 from x = 1400. Windows float. */
    public static TestCompositor sway(ScratchUser scratch) {
        var login = new TestCompositor(scratch, "wayland-1");
        login.startBuses();
        login.startSway();
        return login;
    }

    /** The same, with XWayland, whose windows tile. */
    public static TestCompositor swayWithXwayland(ScratchUser scratch) {
        var login = new TestCompositor(scratch, "wayland-1");
        login.xwayland = "force";
        login.startBuses();
        login.startSway();
        // XWayland admits only sway's own user at first.
        Path report = login.folder.resolve("display");
        login.swaymsg("exec xhost +si:localuser:" + login.run("id", "-un").strip() + " && echo $DISPLAY >" + report
                + ".new && mv " + report + ".new " + report);
        login.awaitFile("display");
        login.environment = login.environment.with(
                "DISPLAY", login.run("cat", report.toString()).strip());
        return login;
    }

    /** Headless mutter with PipeWire and GNOME's portal. Its one monitor is 1280x800 units of so many pixels each. */
    public static TestCompositor mutter(ScratchUser scratch, int scale) {
        var login = new TestCompositor(scratch, "wayland-0");
        login.environment =
                login.environment.with("XDG_CURRENT_DESKTOP", "GNOME").with("GSETTINGS_BACKEND", "keyfile");
        // Logical coordinates, which later versions have by default.
        ScratchUser.write(
                scratch.home().resolve(".config/glib-2.0/settings/keyfile"),
                "[org/gnome/mutter]\nexperimental-features=['scale-monitor-framebuffer']\n");
        login.startBuses();
        login.start("pipewire");
        login.awaitFile("pipewire-0");
        login.start("wireplumber");
        login.compositor = login.start(
                "mutter",
                "--headless",
                "--wayland",
                "--no-x11",
                "--sm-disable",
                "--virtual-monitor",
                1280 * scale + "x" + 800 * scale);
        login.awaitName("org.gnome.Mutter.RemoteDesktop");
        login.awaitFile("wayland-0");
        login.scaleMonitor(scale);
        login.start("/usr/libexec/xdg-permission-store");
        login.awaitName("org.freedesktop.impl.portal.PermissionStore");
        login.start("/usr/libexec/xdg-desktop-portal-gnome");
        login.awaitName("org.freedesktop.impl.portal.desktop.gnome");
        login.start("/usr/libexec/xdg-desktop-portal");
        login.awaitName("org.freedesktop.portal.Desktop");
        return login;
    }

    public Environment environment() {
        return environment;
    }

    public Caller caller(String id) {
        return Caller.of(id, scratch.workspace(), environment);
    }

    /** Runs a program that must succeed, and returns its output. */
    public String run(String... command) {
        return scratch.run(environment, command);
    }

    public ChildProcess start(String... command) {
        return scratch.start(environment, command);
    }

    /** Returns once the window is drawn. Wayland tells it no id; see {@link ProbeWindow#identify}. */
    public ProbeWindow start(ProbeWindow.Options options) {
        Path log = scratch.root().resolve("probe" + probes.incrementAndGet());
        return new ProbeWindow(log, start(options.command(log.toString()).toArray(String[]::new))).ready();
    }

    /** Gives sway a command. */
    public void swaymsg(String command) {
        run("swaymsg", "-s", swaySocket().toString(), command);
    }

    /** Ends the compositor as a crash would. */
    public void kill() {
        requireNonNull(compositor).handle().destroyForcibly();
        compositor.exit().join();
    }

    /** Starts sway, also after {@link #kill}. */
    public void startSway() {
        Path config = ScratchUser.write(folder.resolve("sway.conf"), """
                xwayland %s
                swaybg_command -
                focus_follows_mouse no
                output HEADLESS-1 resolution 1280x800 position 0 0
                output HEADLESS-2 resolution 1600x1200 scale 2 position 1400 0
                for_window [app_id=".*"] floating enable
                """.formatted(xwayland));
        var command = new ArrayList<String>();
        // Sway refuses to run as root.
        if (run("id", "-u").strip().equals("0")) {
            run("chmod", "711", scratch.root().toString());
            run("chown", NOBODY, folder.toString(), config.toString());
            command.addAll(List.of("setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"));
        }
        command.addAll(List.of("sway", "-c", config.toString()));
        Environment headless = environment
                .without("WAYLAND_DISPLAY")
                .with("WLR_BACKENDS", "headless")
                .with("WLR_HEADLESS_OUTPUTS", "2")
                .with("WLR_RENDERER", "pixman")
                .with("WLR_LIBINPUT_NO_DEVICES", "1");
        compositor = scratch.start(headless, command.toArray(String[]::new));
        awaitFile(String.valueOf(swaySocket().getFileName()));
        swaymsg("focus output HEADLESS-1");
    }

    private void scaleMonitor(int scale) {
        String name = "org.gnome.Mutter.DisplayConfig";
        String call = "gdbus call --session --dest " + name + " --object-path /" + name.replace('.', '/') + " --method "
                + name;
        awaitName(name);
        Matcher state = Pattern.compile("uint32 (\\d+),.*?'(\\d+x\\d+@[\\d.]+)'")
                .matcher(run((call + ".GetCurrentState").split(" ")));
        assertThat(state.find()).as("a monitor's mode").isTrue();
        run((call + ".ApplyMonitorsConfig " + state.group(1) + " 1 [(0,0," + scale + ".0,0,true,[('Meta-0','"
                        + state.group(2) + "',{})])] {}")
                .split(" "));
    }

    private Path swaySocket() {
        String user = run("id", "-u").strip();
        return folder.resolve("sway-ipc." + (user.equals("0") ? NOBODY : user) + "."
                + requireNonNull(compositor).pid() + ".sock");
    }

    private void startBuses() {
        Path config = ScratchUser.write(folder.resolve("bus.conf"), TestDisplay.busConfig(folder.resolve("bus")));
        start("dbus-daemon", "--nofork", "--config-file=" + config);
        awaitFile("bus");
        start("/usr/libexec/at-spi-bus-launcher", "--launch-immediately", "--a11y=1");
        awaitName("org.a11y.Bus");
    }

    private void awaitName(String name) {
        String[] ask = {
            "dbus-send",
            "--print-reply",
            "--dest=org.freedesktop.DBus",
            "/",
            "org.freedesktop.DBus.NameHasOwner",
            "string:" + name
        };
        awaitThat(name, () -> scratch.attempt(environment, ask).output().contains("true"));
    }

    private void awaitFile(String name) {
        awaitThat(name, () -> Files.exists(folder.resolve(name)));
    }

    private void awaitThat(String subject, BooleanSupplier ready) {
        await(subject)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(60))
                .until(() -> {
                    if (compositor != null && compositor.exit().isDone()) {
                        throw new AssertionError("the compositor ended: " + compositor.lastErrors(10));
                    }
                    return ready.getAsBoolean();
                });
    }
}
