package dev.deskhand.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.process.ChildProcess;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Windows with its own JDK, under Wine. Its primary monitor is 1280x800, with one of 1024x768 to the left. */
public final class TestWine implements AutoCloseable {
    private final ScratchUser scratch;
    private final Environment environment;

    public TestWine(ScratchUser scratch) {
        this.scratch = scratch;
        var display = TestDisplay.start(
                scratch, 2304, 800, TestDisplay.Option.NO_WINDOW_MANAGER, TestDisplay.Option.NO_ACCESSIBILITY);
        display.run("xrandr", "--setmonitor", "*R", "1280/339x800/212+1024+0", "screen");
        display.run("xrandr", "--setmonitor", "L", "1024/271x768/203+0+0", "none");
        display.start("openbox", "--sm-disable");
        environment = display.environment()
                .with("WINEPREFIX", scratch.root().resolve("wine").toString())
                .with("WINEDEBUG", "-all")
                .with("WINEDLLOVERRIDES", "mscoree=;mshtml=;winemenubuilder.exe=d");
        // Wine's services inherit the output of whatever starts them, and would keep it open.
        scratch.run(environment, "sh", "-c", """
                exec >/dev/null 2>&1
                wine wineboot -i && wine winecfg -v win10 &&
                for name in UseXRandR UseXVidMode; do wine reg add 'HKCU\\Software\\Wine\\X11 Driver' /v $name /d N /f; done &&
                wineserver -w""");
        scratch.start(environment, "sh", "-c", "wineserver -p && wine wineboot; exec sleep infinity");
        // Wine lacks a function without which Java's default source of randomness crashes.
        ScratchUser.write(security(), "security.provider.1=SunMSCAPI\nsecurity.provider.12=SUN\n");
    }

    /** The Windows JDK that {@code scripts/setup --all} installs. */
    public static Path jdk() {
        Path cache = Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
                .map(Path::of)
                .orElseGet(() -> Path.of(System.getenv("HOME"), ".cache"));
        Path jdk = cache.resolve("deskhand/windows-jdk/Library/lib/jvm");
        assertThat(jdk).as("the Windows JDK; run scripts/setup --all").isDirectory();
        return jdk;
    }

    /** How Windows names a file of this machine. */
    public static String name(Path file) {
        return "Z:" + file.toAbsolutePath().toString().replace('/', '\\');
    }

    /** With the options that any Java needs under Wine. */
    public Environment environment() {
        return environment.with(
                "JAVA_TOOL_OPTIONS",
                "-XX:-PrintWarnings -XX:TieredStopAtLevel=1 -Djava.net.preferIPv4Stack=true -Djava.security.properties="
                        + name(security()));
    }

    /** Runs a class of this test's class path on the Windows JDK. */
    public ChildProcess java(Class<?> main, String... arguments) {
        String classPath = Stream.of(System.getProperty("java.class.path").split(":"))
                .map(entry -> "Z:" + Path.of(entry).toAbsolutePath())
                .collect(Collectors.joining(";"));
        Path options = ScratchUser.write(
                scratch.root().resolve("java.options"),
                "--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -cp \"" + classPath + "\"");
        return scratch.start(
                environment(),
                Stream.concat(
                                Stream.of(
                                        "wine",
                                        jdk().resolve("bin/java.exe").toString(),
                                        "@" + name(options),
                                        main.getName()),
                                Stream.of(arguments))
                        .toArray(String[]::new));
    }

    /** Ends the programs of this prefix, and no others. */
    @Override
    public void close() {
        scratch.attempt(environment, "wineserver", "-k");
    }

    private Path security() {
        return scratch.root().resolve("wine.security");
    }
}
