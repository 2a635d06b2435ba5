package dev.deskhand.app.selftest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.Polling;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Starts the {@link TestWindow}, and reads what that has received. */
final class TestWindowProcess implements AutoCloseable {
    private static final Duration STARTING = Duration.ofSeconds(60);
    private static final Duration ARRIVING = Duration.ofSeconds(10);

    private final ChildProcesses children = new ChildProcesses();
    private final Path log;
    private final ChildProcess window;

    /** Under wlroots, Java's windows stay blank unless it is told that nothing frames them. */
    TestWindowProcess(Caller caller, boolean wlroots) {
        try {
            log = Files.createTempFile(PrivateFiles.temporaryFolder(), "self-test", ".log");
            Path java = Path.of(System.getProperty("java.home"), "bin", Environment.WINDOWS ? "java.exe" : "java");
            window = children.start(
                    List.of(
                            java.toString(),
                            "-Dsun.java2d.d3d=false",
                            "-cp",
                            System.getProperty("java.class.path"),
                            TestWindow.class.getName(),
                            log.toString()),
                    caller.workspace(),
                    wlroots ? caller.environment().with("_JAVA_AWT_WM_NONREPARENTING", "1") : caller.environment());
        } catch (IOException e) {
            children.close();
            throw new Failure(
                    Code.LAUNCH_FAILED,
                    "the test's window cannot start: " + PrivateFiles.explain(e),
                    "check the folder for temporary files",
                    e);
        }
    }

    void awaitShown() {
        Polling.until(
                STARTING,
                Deadline.after(STARTING.multipliedBy(2)),
                () -> window.exit().isDone() || last("shown").isPresent());
        if (last("shown").isEmpty()) {
            throw new Failure(
                    Code.LAUNCH_FAILED,
                    "Java opened no window",
                    "use a JDK that is not headless, in a desktop session (on Wayland, one with XWayland)");
        }
    }

    long pid() {
        return window.pid();
    }

    /** The window's latest word on something, once that is as expected. */
    String expect(String kind, Predicate<String> expected) {
        if (!Polling.until(
                ARRIVING,
                Deadline.after(STARTING),
                () -> last(kind).filter(expected).isPresent())) {
            String said =
                    last(kind).map(detail -> kind + " " + Texts.quote(detail)).orElse("that nothing arrived");
            throw new Failure(
                    Code.EFFECT_UNKNOWN,
                    "the window reports " + said,
                    "keep your hands off while the test runs; if it fails again, send us this report");
        }
        return last(kind).orElseThrow();
    }

    @Override
    public void close() {
        children.close();
        var _ = log.toFile().delete();
    }

    private Optional<String> last(String kind) {
        try {
            String all = Files.readString(log);
            return all.substring(0, all.lastIndexOf('\n') + 1)
                    .lines()
                    .filter(line -> line.startsWith(kind + " "))
                    .reduce((_, later) -> later)
                    .map(line -> URLDecoder.decode(line.substring(kind.length() + 1), UTF_8));
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
