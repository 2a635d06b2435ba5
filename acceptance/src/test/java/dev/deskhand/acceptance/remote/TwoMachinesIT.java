package dev.deskhand.acceptance.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestDisplay;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** An executor and an agent in two network namespaces of the test's own, joined by one cable. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TwoMachinesIT {
    private static final String URL = "wss://10.9.0.2:8000";

    private final ScratchUser far = new ScratchUser();
    private final ScratchUser near = new ScratchUser();
    private List<String> here;
    private List<String> there;
    private TestDisplay display;

    @BeforeAll
    void start() {
        String hold = "echo up; exec cat";
        ChildProcess first =
                far.start(far.environment(), "unshare", "--user", "--map-root-user", "--net", "sh", "-c", hold);
        ScratchUser.firstLine(first);
        here = entering(first);
        ChildProcess second = far.start(far.environment(), in(here, "unshare", "--net", "sh", "-c", hold));
        ScratchUser.firstLine(second);
        there = entering(second);
        shell(
                here,
                "ip link add near up type veth peer name far netns " + second.pid()
                        + " && ip address add 10.9.0.1/24 dev near");
        shell(there, "ip link set far up && ip address add 10.9.0.2/24 dev far");
        for (String name : List.of("own", "other")) {
            shell(
                    here,
                    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=desk -addext subjectAltName=IP:10.9.0.2 -keyout "
                            + name + ".key -out " + name + ".pem");
        }
        display = TestDisplay.start(far);
        ExecutorProcess.start(
                far,
                display.environment(),
                there,
                "--host",
                "10.9.0.2",
                "--tls-cert",
                "own.pem",
                "--tls-key",
                "own.key");
    }

    @AfterAll
    void stop() {
        near.close();
        far.close();
    }

    @Test
    void aWiderBindNeedsTlsAndTheCertificatesOwnKey() {
        Environment owner = display.environment().with("DESKHAND_TOKEN", ExecutorProcess.TOKEN);
        String launcher = SourceTree.launcher().toString();

        assertThat(far.attempt(owner, in(there, launcher, "executor", "--host", "10.9.0.2", "--port", "0"))
                        .errors())
                .contains("policy_denied", "--tls-cert");
        assertThat(far.attempt(
                                owner,
                                in(
                                        there,
                                        launcher,
                                        "executor",
                                        "--host",
                                        "10.9.0.2",
                                        "--port",
                                        "0",
                                        "--tls-cert",
                                        "own.pem",
                                        "--tls-key",
                                        "other.key"))
                        .errors())
                .contains("other.key is not the certificate's key");
    }

    @Test
    void anotherCertificateIsNotTrusted() {
        assertThat(agentTrusting("other.pem")
                        .call("computer_start", "{endpoint: %s}", URL)
                        .failedWith("permission_denied")
                        .text())
                .contains("endpoint_certificates");
    }

    @Test
    void inputIntoACutLinkHasAnUnknownEffectAndIsNeverSentAgain() {
        ProbeWindow probe = ProbeWindow.titled("Far").start(display);
        McpProcess agent = agentTrusting("own.pem");
        agent.ok("computer_start", "{endpoint: %s}", URL);
        agent.ok("computer_type", "{text: 'a', window_id: %s}", probe.windowId());

        // A read waits for the program to handle that key, so the next call begins with its input.
        agent.ok("computer_windows", "{}");

        // Only the replies are lost.
        shell(there, "ip route add blackhole 10.9.0.1/32");
        agent.call("computer_type", "{text: 'b', timeout_ms: 1500}").failedWith("effect_unknown");
        probe.awaitText("ab");
        assertThat(agent.call("computer_type", "{text: 'x', timeout_ms: 60000}")
                        .failedWith("remote_unreachable")
                        .text())
                .contains("nothing was sent");

        shell(there, "ip route delete blackhole 10.9.0.1/32");
        agent.ok("computer_type", "{text: 'c'}");
        probe.awaitText("abc");
    }

    private McpProcess agentTrusting(String certificate) {
        near.configure(
                "computer: {connect_timeout_ms: 15000, endpoint_tokens: {'%1$s': %2$s}, endpoint_certificates: {'%1$s': '%3$s'}}"
                        .formatted(URL, ExecutorProcess.TOKEN, far.workspace().resolve(certificate)));
        var agent = new McpProcess(
                near.start(near.environment(), in(here, SourceTree.launcher().toString(), "mcp")));
        agent.initialize();
        return agent;
    }

    private void shell(List<String> machine, String script) {
        far.run(far.environment(), in(machine, "sh", "-c", "PATH=$PATH:/usr/sbin:/sbin; " + script));
    }

    private static List<String> entering(ChildProcess holder) {
        return List.of("nsenter", "--target", "" + holder.pid(), "--user", "--preserve-credentials", "--net");
    }

    private static String[] in(List<String> machine, String... command) {
        return Stream.concat(machine.stream(), Stream.of(command)).toArray(String[]::new);
    }
}
