package dev.deskhand.acceptance.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestWine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The two batch files under Wine. There is no JDK 25 for it, so a JDK 24 is labelled as one; and as that cannot compile
 * the sources, a stand-in for Maven records its call and this machine's jars lie ready.
 */
@Tag("heavy")
class WindowsLauncherIT {
    private final ScratchUser scratch = new ScratchUser();
    private final Path root = scratch.root().resolve("a folder");
    private final Path builds = scratch.root().resolve("builds");

    @AfterEach
    void stop() {
        scratch.close();
    }

    @Test
    void itNamesWhatIsMissingBuildsOnlyWhenDueAndPassesTheSelfTest() throws IOException {
        checkOut();
        try (var wine = new TestWine(scratch)) {
            Environment old = wine.environment().with("JAVA_HOME", TestWine.name(TestWine.jdk()));
            assertRefused(deskhand(old, "--version"), "needs a JDK 25");
            Environment withJdk = old.with("JAVA_HOME", TestWine.name(labelledJdk()));
            assertRefused(deskhand(withJdk, "--version"), "put mvn on PATH");
            Environment ready = withJdk.with("WINEPATH", TestWine.name(maven(0)));

            ScratchUser.Ran first = deskhand(ready, "--version");
            assertThat(first.output())
                    .as(first.errors())
                    .containsIgnoringCase("deskhand")
                    .doesNotContain("Building");
            assertThat(builds).content().contains("-pl app -am package").hasLineCount(1);

            assertThat(deskhand(ready, "doctor", "--self-test").output())
                    .contains(
                            "driver windows",
                            "ok      Click",
                            "ok      Typing beyond the layout",
                            "ok      Clipboard",
                            "limited Elements");
            ScratchUser.Ran wrong = deskhand(ready, "no-such-command");
            assertThat(wrong.code()).as(wrong.errors()).isEqualTo(2);
            assertThat(builds).content().hasLineCount(1);

            ScratchUser.write(root.resolve("app/src/main/java/New.java"), "");
            maven(1);
            assertRefused(deskhand(ready, "--version"), "The build failed");
            maven(0);
            assertThat(deskhand(ready, "--version").output()).isEqualTo(first.output());
            assertThat(builds).content().hasLineCount(3);
        }
    }

    private static void assertRefused(ScratchUser.Ran ran, String reason) {
        assertThat(ran.errors() + ran.output()).contains(reason);
        assertThat(ran.code()).isEqualTo(1);
    }

    private ScratchUser.Ran deskhand(Environment environment, String... arguments) {
        // Wine's "call" would turn every exit code but 0 into 1.
        Path start = ScratchUser.write(
                scratch.root().resolve("start.cmd"), "@\"" + TestWine.name(root.resolve("deskhand.cmd")) + "\" %*\r\n");
        return scratch.attempt(
                environment,
                Stream.concat(Stream.of("wine", "cmd", "/c", TestWine.name(start)), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    private void checkOut() throws IOException {
        for (String file : List.of(
                "deskhand.cmd",
                "scripts/setup.cmd",
                "scripts/lib/Assemble.java",
                "scripts/lib/FreshStart.java",
                "scripts/lib/PlaywrightBundle.java",
                "app/src/main/launch/jvm.options")) {
            ScratchUser.write(
                    root.resolve(file), Files.readString(SourceTree.root().resolve(file)));
        }
        try (Stream<Path> files = Files.list(SourceTree.root().resolve("target/dist/current/lib"))) {
            var isApp = files.collect(Collectors.partitioningBy(
                    jar -> jar.getFileName().toString().startsWith("deskhand-app-")));
            Path classPath = ScratchUser.write(
                    root.resolve("app/target/quick/class-path"),
                    isApp.get(false).stream().map(TestWine::name).collect(Collectors.joining(";")));
            Path app = isApp.get(true).getFirst();
            Files.copy(app, classPath.resolveSibling(app.getFileName()));
        }
    }

    private Path labelledJdk() throws IOException {
        Path jdk = scratch.root().resolve("a jdk");
        ScratchUser.write(jdk.resolve("release"), "IMPLEMENTOR=\"Test\"\r\nJAVA_VERSION=\"25.0.1\"\r\n");
        for (String part : List.of("bin", "conf", "lib")) {
            Files.createSymbolicLink(jdk.resolve(part), TestWine.jdk().resolve(part));
        }
        return jdk;
    }

    /** Returns its folder. */
    private Path maven(int exitCode) {
        Path folder = scratch.root().resolve("maven");
        ScratchUser.write(
                folder.resolve("mvn.cmd"),
                "@echo %* >>\"" + TestWine.name(builds) + "\"\r\n@exit /b " + exitCode + "\r\n");
        return folder;
    }
}
