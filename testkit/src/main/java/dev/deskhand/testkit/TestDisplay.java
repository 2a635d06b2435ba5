package dev.deskhand.testkit;

import static dev.deskhand.testkit.TestWaits.patiently;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.storage.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A real desktop for a scratch user: Xvfb behind a cookie, openbox, and private session and accessibility buses.
 * Closing it, or the scratch user, ends them and every program started here.
 */
public final class TestDisplay implements AutoCloseable {
    /** Ways to differ from an ordinary desktop. */
    public enum Option {
        NO_SHARED_MEMORY,
        NO_XTEST,
        NO_WINDOW_MANAGER,
        NO_ACCESSIBILITY
    }

    private final ScratchUser scratch;
    private final String geometry;
    private final List<Option> options;
    private final Path folder;
    private final List<ChildProcess> started = new CopyOnWriteArrayList<>();
    private final AtomicInteger files = new AtomicInteger();

    /** High and random, so that no other server takes the number while ours is down. */
    private final int number = freeNumber();

    private TestDisplay(ScratchUser scratch, int width, int height, List<Option> options) {
        this.scratch = scratch;
        this.options = options;
        geometry = width + "x" + height + "x24";
        folder = scratch.root().resolve("x" + number);
    }

    /** 1280 by 800. */
    public static TestDisplay start(ScratchUser scratch, Option... options) {
        return start(scratch, 1280, 800, options);
    }

    /** Returns once the window manager and the buses answer. */
    public static TestDisplay start(ScratchUser scratch, int width, int height, Option... options) {
        var display = new TestDisplay(scratch, width, height, List.of(options));
        display.writeCookie();
        display.restart();
        return display;
    }

    /** The value of {@code DISPLAY}. */
    public String name() {
        return ":" + number;
    }

    /** The scratch user's environment, logged in to this desktop. */
    public Environment environment() {
        return scratch.environment()
                .with("DISPLAY", name())
                .with("XAUTHORITY", folder.resolve("cookie").toString())
                .with("XDG_RUNTIME_DIR", folder.toString())
                .with("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + folder.resolve("bus"))
                .with("GSETTINGS_BACKEND", "memory")
                .with("GIO_USE_VFS", "local");
    }

    public Caller caller(String id) {
        return Caller.of(id, scratch.workspace(), environment());
    }

    /** Runs a program that must succeed, such as {@code setxkbmap} or {@code xrandr}, and returns its output. */
    public String run(String... command) {
        return scratch.run(environment(), command);
    }

    public ChildProcess start(String... command) {
        ChildProcess child = scratch.start(environment(), command);
        started.add(child);
        return child;
    }

    /** The X server's process. */
    public ChildProcess server() {
        return started.getFirst();
    }

    /** Ends the X server as a crash would, and then whatever ran on it. */
    public void kill() {
        server().handle().destroyForcibly();
        server().exit().join();
        close();
    }

    /** Starts the server, the window manager and the buses afresh, on the same display number. */
    public void restart() {
        close();
        var server = new ArrayList<>(List.of("Xvfb", name(), "-displayfd", "1", "-screen", "0", geometry));
        server.addAll(List.of("-nolisten", "tcp", "-noreset", "-auth", folder + "/cookie"));
        if (options.contains(Option.NO_SHARED_MEMORY)) {
            server.addAll(List.of("-extension", "MIT-SHM"));
        }
        if (options.contains(Option.NO_XTEST)) {
            server.addAll(List.of("-extension", "XTEST"));
        }
        ChildProcess xvfb = start(server.toArray(String[]::new));
        Path config = ScratchUser.write(folder.resolve("bus.conf"), busConfig(folder.resolve("bus")));
        ScratchUser.firstLine(start("dbus-daemon", "--nofork", "--print-address", "--config-file=" + config));
        ScratchUser.firstLine(xvfb);
        if (!options.contains(Option.NO_ACCESSIBILITY)) {
            start("/usr/libexec/at-spi-bus-launcher", "--launch-immediately", "--a11y=1");
        }
        if (!options.contains(Option.NO_WINDOW_MANAGER)) {
            ScratchUser.firstLine(start("openbox", "--sm-disable", "--startup", "echo ready"));
        }
        if (!options.contains(Option.NO_ACCESSIBILITY)) {
            patiently().until(this::accessibilityAnswers);
        }
    }

    @Override
    public void close() {
        if (!started.isEmpty()) {
            started.reversed().forEach(ChildProcess::close);
            started.clear();
            socket(number).toFile().delete();
        }
    }

    Path freshFile(String prefix) {
        return folder.resolve(prefix + files.incrementAndGet());
    }

    /** No service folders: a test must not start whichever portals happen to be installed. */
    static String busConfig(Path socket) {
        return """
            <busconfig><type>session</type><listen>unix:path=%s</listen><auth>EXTERNAL</auth>
            <policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/>
            <allow own="*"/></policy></busconfig>
            """.formatted(socket);
    }

    private boolean accessibilityAnswers() {
        String[] ask = {"dbus-send", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress"
        };
        return scratch.attempt(environment(), ask).code() == 0;
    }

    /** One Xauthority entry that matches any host and display. */
    private void writeCookie() {
        byte[] scheme = "MIT-MAGIC-COOKIE-1".getBytes(US_ASCII);
        byte[] secret = new byte[16];
        ThreadLocalRandom.current().nextBytes(secret);
        ByteBuffer entry = ByteBuffer.allocate(10 + scheme.length + secret.length);
        entry.putShort((short) 0xFFFF).putInt(0);
        entry.putShort((short) scheme.length).put(scheme);
        entry.putShort((short) secret.length).put(secret);
        try {
            PrivateFiles.create(PrivateFiles.folder(folder).resolve("cookie"), entry.array());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int freeNumber() {
        return ThreadLocalRandom.current()
                .ints(1000, 50_000)
                .filter(candidate -> !Files.exists(socket(candidate)))
                .findFirst()
                .orElseThrow();
    }

    private static Path socket(int number) {
        return Path.of("/tmp/.X11-unix/X" + number);
    }
}
