package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ProcessLiveness;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.drivers.linux.system.ConfinedFolder;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SandboxIT {
    private final ScratchUser scratch = new ScratchUser();

    @AfterEach
    void stop() {
        scratch.close();
    }

    @Test
    void programsSeeAPrivateHomeAndOnlyTheExchangeFolderIsShared() throws IOException {
        Path exchange;
        try (TestDesktop hands = TestDrivers.inSandbox(scratch, false)) {
            exchange = hands.desktop().describe().exchange();
            ScratchUser.write(exchange.resolve("in"), "héllo");

            assertThat(shell(hands, "cat exchange/in; echo \" $HOME $(whoami) [$1]\"", "a b\n$c")
                            .errors())
                    .isEqualTo("héllo /home/desk desk [a b | $c]");
            assertThat(shell(hands, "test -e \"$1\"", scratch.workspace().toString())
                            .code())
                    .isOne();
            assertThat(shell(hands, "test -w /usr/bin || test -w /proc/sys/vm/swappiness")
                            .code())
                    .isOne();
            assertThat(shell(hands, "tail -n +3 /proc/net/dev | cut -d: -f1 | grep -c -x -e ' *eth.*' -e ' *tap.*'")
                            .errors())
                    .isEqualTo("0");
            assertThat(hands.desktop()
                            .launcher()
                            .command(List.of("no-such-program"), soon())
                            .exit()
                            .join())
                    .satisfies(exit -> assertThat(exit.code()).isEqualTo(127))
                    .satisfies(exit -> assertThat(exit.errors()).contains("not found"));
            shell(hands, "mv exchange/in exchange/out");
        }

        assertThat(exchange.resolve("out")).hasContent("héllo");
    }

    @Test
    void noLinkMadeInsideLeadsTheHostOutside() throws IOException {
        Path secret = ScratchUser.write(scratch.root().resolve("secret"), "the host's");
        Path socket = scratch.root().resolve("socket");
        try (TestDesktop hands = TestDrivers.inSandbox(scratch, false);
                var _ = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket));
                ConfinedFolder exchange =
                        new ConfinedFolder(hands.desktop().describe().exchange())) {
            shell(
                    hands,
                    "cd exchange; echo fine >plain; mkfifo pipe; ln -s $1/secret link; ln -s $1 up; ln -s $1/socket socket",
                    scratch.root().toString());

            assertThat(exchange.read("plain", 100)).asString(UTF_8).isEqualTo("fine\n");
            for (String path : List.of("link", "up/secret", "../../../../../secret", secret.toString(), "pipe")) {
                assertThatIOException().as(path).isThrownBy(() -> exchange.read(path, 100));
            }
            assertThatIOException().isThrownBy(() -> exchange.read("plain", 2));
            assertThatIOException().isThrownBy(() -> exchange.connect("socket"));
            assertThat(shell(hands, "ln -sf $1 $(readlink /proc/$$/fd/2)", secret.toString())
                            .errors())
                    .isEmpty();
        }
    }

    @Test
    void anInstalledApplicationShowsWithItsHostPidAndItsElementsAndEndsWithTheSandbox() {
        ProcessHandle editor;
        Path exchange;
        try (TestDesktop hands = TestDrivers.inSandbox(scratch, false)) {
            exchange = hands.desktop().describe().exchange();
            long pid =
                    hands.desktop().launcher().application("mousepad", soon()).pid();
            editor = ProcessHandle.of(pid).orElseThrow();

            assertThat(hands.awaitWindow("Mousepad").pid()).isEqualTo(pid);
            assertThat(hands.desktop().elements().support(soon()).level()).isEqualTo(DoctorFinding.Level.OK);
        }

        assertThat(editor.isAlive()).isFalse();
        assertThat(exchange).doesNotExist();
    }

    @Test
    void whenItsXServerDiesTheSandboxSaysSoAndEnds() {
        try (TestDesktop hands = TestDrivers.inSandbox(scratch, false)) {
            ProcessHandle sleeper = ProcessHandle.of(hands.desktop()
                            .launcher()
                            .command(List.of("sleep", "600"), soon())
                            .pid())
                    .orElseThrow();
            ProcessHandle init = sleeper.parent().flatMap(ProcessHandle::parent).orElseThrow();

            init.descendants()
                    .filter(part -> part.info().command().orElse("").endsWith("/Xvfb"))
                    .forEach(ProcessHandle::destroyForcibly);

            assertThat(soon().await(hands.desktop().sandbox().orElseThrow().ended(), "waiting"))
                    .contains("the sandbox's");
            assertThat(sleeper.isAlive()).isFalse();
        }
    }

    @Test
    void aPartThatFailsOrNeverBecomesReadyIsNamedAndNothingIsLeft() throws IOException {
        Caller hanging = callerWhoseOpenboxIs("exec sleep 600");
        var before = ProcessHandle.current().descendants().toList();

        assertThat(fails(
                                Code.SANDBOX_FAILED,
                                () -> TestDrivers.drivers(scratch)
                                        .open(
                                                TestDrivers.sandbox(false),
                                                hanging,
                                                Deadline.after(Duration.ofSeconds(12))))
                        .getMessage())
                .contains("step openbox");
        Caller failing = callerWhoseOpenboxIs("sleep 3; echo no theme >&2; exit 3");
        assertThat(fails(
                                Code.SANDBOX_FAILED,
                                () -> TestDrivers.drivers(scratch).open(TestDrivers.sandbox(false), failing, soon()))
                        .getMessage())
                .contains("openbox ended with code 3", "no theme");

        assertThat(ProcessHandle.current().descendants().filter(process -> !before.contains(process)))
                .allMatch(process -> process.info().commandLine().orElse("").contains("deskhand-reaper"));
        assertThat(scratch.workspace().resolve(".deskhand/out/exchange")).isEmptyDirectory();
    }

    @Test
    void nothingOutlivesAKilledOwner() throws IOException {
        ChildProcess owner = scratch.start(scratch.environment(), owner("", "idle"));
        assertThat(new String(owner.output().readNBytes(5), UTF_8)).isEqualTo("ready");
        List<ProcessHandle> started = owner.handle().descendants().toList();
        assertThat(started).hasSizeGreaterThan(5);

        owner.handle().destroyForcibly();

        patiently().until(() -> started.stream().noneMatch(ProcessLiveness::runs));
    }

    @Test
    void theNetworkReachesOutButNotTheHostsLoopback() {
        String ownNetwork = "ip link set lo up && ip addr add 192.0.2.1/32 dev lo && ";
        String[] command = Stream.concat(
                        Stream.of("unshare", "--map-root-user", "--net"), Stream.of(owner(ownNetwork, "network")))
                .toArray(String[]::new);

        assertThat(scratch.run(scratch.environment(), command).lines())
                .containsExactly("192.0.2.1 reached", "10.0.2.2 closed", "127.0.0.1 closed");
    }

    @Test
    void whereUserNamespacesAreForbiddenTheCureIsGiven() {
        // The limit belongs to the namespace that the test makes, so the machine's own is untouched.
        String forbid = "echo 0 >/proc/sys/user/max_user_namespaces && ";
        String[] command = Stream.concat(Stream.of("unshare", "--map-root-user"), Stream.of(owner(forbid, "idle")))
                .toArray(String[]::new);

        assertThat(scratch.run(scratch.environment(), command))
                .contains("sandbox_failed", "user namespaces", "user.max_user_namespaces");
    }

    @Test
    void aMissingProgramNamesItsPackage() throws IOException {
        Path bin = Files.createDirectories(scratch.root().resolve("bin"));
        Caller caller =
                Caller.of("a", scratch.workspace(), scratch.environment().with("PATH", bin.toString()));

        assertThat(fails(
                                Code.DRIVER_UNAVAILABLE,
                                () -> TestDrivers.drivers(scratch).open(TestDrivers.sandbox(true), caller, soon()))
                        .nextStep())
                .contains("bubblewrap");
        Files.createSymbolicLink(bin.resolve("bwrap"), Path.of("/usr/bin/bwrap"));
        assertThat(fails(
                                Code.DRIVER_UNAVAILABLE,
                                () -> TestDrivers.drivers(scratch).open(TestDrivers.sandbox(true), caller, soon()))
                        .nextStep())
                .contains("slirp4netns", "network false");
    }

    private static AppLauncher.Exit shell(TestDesktop hands, String script, String... arguments) {
        var command = Stream.concat(Stream.of("sh", "-c", script, "sh"), Stream.of(arguments))
                .toList();
        return soon().await(hands.desktop().launcher().command(command, soon()).exit(), "running");
    }

    private static String[] owner(String first, String mode) {
        return new String[] {
            "sh",
            "-c",
            first + "exec \"$@\"",
            "sh",
            System.getProperty("java.home") + "/bin/java",
            "--enable-native-access=ALL-UNNAMED",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-cp",
            System.getProperty("java.class.path"),
            SandboxOwnerProcess.class.getName(),
            mode
        };
    }

    /** The real bubblewrap, with one more mount: a script in place of the window manager. */
    private Caller callerWhoseOpenboxIs(String script) {
        Path bin = scratch.root().resolve("bin");
        Path openbox = ScratchUser.write(scratch.root().resolve("openbox"), "#!/bin/sh\n" + script);
        Path bwrap = ScratchUser.write(bin.resolve("bwrap"), """
                #!/bin/bash
                for word; do
                  [[ $word == --as-pid-1 ]] && words+=(--ro-bind %s /usr/bin/openbox)
                  words+=("$word")
                done
                exec /usr/bin/bwrap "${words[@]}"
                """.formatted(openbox));
        assertThat(openbox.toFile().setExecutable(true) && bwrap.toFile().setExecutable(true))
                .isTrue();
        return Caller.of("a", scratch.workspace(), scratch.environment().with("PATH", bin.toString()));
    }
}
