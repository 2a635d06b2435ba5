package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows.Change;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.drivers.windows.bindings.User32.Hwnd;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.NamedKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The contract on Windows, and what is peculiar to it. {@link WineContractIT} runs it. */
class ProbedWindowsDesktop extends ProbedDesktop
        implements WindowManagementContract, ClipboardContract, AppLauncherContract, HotkeyContract {
    private static final int WM_GETTEXT = 0x0D;

    private final Environment environment = new Environment(System.getenv());
    private int probes;

    @Override
    public int clockGrain() {
        return 16;
    }

    @Override
    protected TestDesktop open() {
        return new TestDesktop(TestDrivers.drivers(scratch)
                .open(
                        new DesktopDrivers.Request.Native(),
                        Caller.of("test", scratch.workspace(), environment),
                        soon()));
    }

    @Override
    public ProbeWindow start(ProbeWindow.Options options) {
        Path log = scratch.root().resolve("probe" + ++probes);
        Path look = ScratchUser.write(
                log.resolveSibling("look" + probes), options.command("").getLast());
        java(SwingProbe.class, log.toString(), look.toString());
        return ProbeWindow.reading(log)
                .identify(hands.awaitWindow(options.title()).id());
    }

    @Override
    public List<Rect> monitors() {
        return List.of(new Rect(0, 0, 1280, 800), new Rect(-1024, 0, 1024, 768));
    }

    @Override
    public void assertOwnedByProbe(Window window) {
        assertThat(window.app()).isEqualTo("java");
        assertThat(ProcessHandle.current().children().map(ProcessHandle::pid)).contains(window.pid());
    }

    @Override
    public Code codeForMissingApplication() {
        return Code.NO_SUCH_APP;
    }

    /** The keys are polled, and only a modifier can be kept down for long enough. */
    @Override
    public String hotkey() {
        return "shift";
    }

    @Override
    public void pressHotkey() {
        hands.send(new Gesture.Drag(DOT, DOT, Gesture.Button.LEFT, Duration.ofMillis(500), List.of(NamedKey.SHIFT)));
    }

    /** Without the sideways wheel, which the probe cannot tell from the other under Wine. */
    @Test
    @Override
    public void buttonsModifiersAndTheWheelArrive() {
        // When the pointer enters a window, Wine takes the modifiers over from X, where none is down. Let that pass.
        hands.send(TestDesktop.click(DOT));
        probe.awaitEvents("release", 1);
        probe.forget();

        hands.send(new Gesture.Click(DOT, Gesture.Button.RIGHT, 1, List.of(NamedKey.CTRL, NamedKey.SHIFT)));
        hands.send(new Gesture.Click(DOT, Gesture.Button.MIDDLE, 3, List.of()));
        hands.send(new Gesture.Scroll(DOT, Gesture.Direction.DOWN, 2));
        hands.send(new Gesture.Scroll(null, Gesture.Direction.UP, 1));

        assertThat(probe.awaitEvents("scroll", 3))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("down", "down", "up");
        assertThat(probe.events("press"))
                .extracting(ProbeWindow.Event::chord)
                .containsExactly("ctrl+shift+right", "middle", "middle", "middle");
        assertThat(probe.events("triple")).hasSize(1);
    }

    @Test
    void aMonitorLeftOfThePrimaryIsSeenAndClicked() {
        var left = new Rect(-900, 100, 400, 300);
        assertThat(hands.change(probe, new Change.Place(left)).orElseThrow().bounds())
                .isEqualTo(left);
        patiently().until(() -> hands.rgb(new Rect(-1024, 0, 2304, 800), 124 + 50, 160) == RED);

        hands.send(TestDesktop.click(new Point(-850, 160)));

        assertThat(probe.awaitEvents("press", 1).getFirst())
                .extracting(ProbeWindow.Event::x, ProbeWindow.Event::y)
                .containsExactly(50, 60);
    }

    @Test
    void notepadIsLaunchedTypedIntoAndCopiedFrom() {
        Desktop desktop = hands.desktop();
        AppLauncher.Started started = desktop.launcher().application("Notepad", soon());
        try {
            Window notepad = hands.awaitWindow("Notepad");
            assertThat(notepad).extracting(Window::app, Window::pid).containsExactly("notepad", started.pid());

            desktop.perform(new InputAction(new Gesture.Type("Héllo 世界 😀\n\t<>@^`~"), notepad.id(), null), soon());

            patiently().untilAsserted(() -> assertThat(textIn(notepad)).isEqualTo("Héllo 世界 😀\r\n\t<>@^`~"));
            hands.press("ctrl+a");
            hands.press("ctrl+c");
            patiently()
                    .untilAsserted(
                            () -> assertThat(desktop.clipboard().read(soon())).contains(textIn(notepad)));
            desktop.clipboard().write("貼る", soon());
            hands.press("ctrl+v");
            patiently().untilAsserted(() -> assertThat(textIn(notepad)).isEqualTo("貼る"));
        } finally {
            ProcessHandle.of(started.pid()).ifPresent(ProcessHandle::destroyForcibly);
            started.exit().join();
        }
        fails(Code.NO_SUCH_APP, () -> desktop.launcher().application("shutdown", soon()));
    }

    @Test
    void withoutUiAutomationElementsAreACodedFailure() {
        fails(Code.NO_TREE, () -> hands.desktop().elements().read(TreeQuery.of(new ElementScope.Foreground()), soon()));
    }

    @Test
    void childrenEndWhenTheirOwnerIsKilled() throws IOException {
        Path report = scratch.root().resolve("pid");
        // Not through Children, whose own job would end the grandchild.
        Process owner = new ProcessBuilder(command(Owner.class, report.toString()))
                .inheritIO()
                .redirectInput(ProcessBuilder.Redirect.PIPE)
                .start();
        patiently().until(() -> Files.exists(report) && Files.readString(report).endsWith("\n"));
        ProcessHandle child = ProcessHandle.of(
                        Long.parseLong(Files.readString(report).strip()))
                .orElseThrow();
        assertThat(child.isAlive()).isTrue();

        owner.destroyForcibly();

        patiently().until(() -> !child.isAlive());
    }

    @Test
    void programsAreFoundOnThePathByTheirBareNames() {
        assertThat(environment.program("cmd"))
                .hasValueSatisfying(file -> assertThat(file.toString()).endsWithIgnoringCase("cmd.exe"));
        assertThat(environment.get("systemroot")).isPresent();
    }

    /** Starts a child that would run for ever. */
    static final class Owner {
        public static void main(String[] arguments) throws Exception {
            var environment = new Environment(System.getenv());
            ChildProcess child = new ChildProcesses()
                    .start(
                            List.of(environment.program("notepad").orElseThrow().toString()),
                            Path.of("").toAbsolutePath(),
                            environment);
            Files.writeString(Path.of(arguments[0]), child.pid() + "\n");
            Thread.sleep(Duration.ofMinutes(5));
        }
    }

    private static String textIn(Window notepad) {
        ControlText user32 = new NativeLibrary("user32").bind(ControlText.class);
        char[] text = new char[1024];
        Hwnd edit = user32.FindWindowExW(new Hwnd(notepad.id()), null, "Edit", null);
        user32.SendMessageW(edit, WM_GETTEXT, text.length, text);
        return NativeMemory.wideText(text);
    }

    interface ControlText {
        Hwnd FindWindowExW(Hwnd parent, Hwnd after, String className, String title);

        long SendMessageW(Hwnd window, int message, long capacity, char[] text);
    }

    private void java(Class<?> main, String... arguments) {
        scratch.start(environment, command(main, arguments).toArray(String[]::new));
    }

    private static List<String> command(Class<?> main, String... arguments) {
        String java =
                Path.of(System.getProperty("java.home"), "bin", "java.exe").toString();
        return Stream.concat(
                        Stream.of(
                                java,
                                "-XX:+UseSerialGC",
                                "--enable-native-access=ALL-UNNAMED",
                                "-Dsun.java2d.d3d=false",
                                "-cp",
                                System.getProperty("java.class.path"),
                                main.getName()),
                        Stream.of(arguments))
                .toList();
    }
}
