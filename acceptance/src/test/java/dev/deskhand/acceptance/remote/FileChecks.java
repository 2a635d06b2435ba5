package dev.deskhand.acceptance.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** What {@code computer_files} must do in every kind of sandbox, in the agent's default session. */
record FileChecks(ScratchUser scratch, ToolClient agent) {
    void filesGoInAndComeOutWhole() throws IOException {
        byte[] content = new byte[3_000_001];
        new Random(7).nextBytes(content);
        Files.write(scratch.workspace().resolve("in.bin"), content);
        String odd = "sub dir/-it's $(odd) é.bin";

        agent.ok("computer_files", "{action: 'put', path: 'in.bin', name: %s}", odd);
        inside("cd ~/exchange && cat sub*/* sub*/* >twice && : >empty && ln -s /etc/passwd link");

        assertThat(agent.ok("computer_files", "{action: 'list'}").text().lines().skip(1))
                .containsExactly("\"empty\" 0", "\"" + odd + "\" 3000001", "\"twice\" 6000002");
        assertThat(Path.of(agent.ok("computer_files", "{action: 'get', name: %s}", odd)
                        .string("path")))
                .hasBinaryContent(content);
        agent.ok("computer_files", "{action: 'get', name: '~/exchange/twice', path: 'out/twice.bin'}");
        assertThat(scratch.workspace().resolve("out/twice.bin"))
                .hasBinaryContent(ByteBuffer.allocate(2 * content.length)
                        .put(content)
                        .put(content)
                        .array());
        assertThat(agent.ok("computer_files", "{action: 'get', name: 'empty'}").number("bytes"))
                .isZero();
        agent.call("computer_files", "{action: 'get', name: 'absent'}").failedWith("file_not_found");
    }

    /** Runs a script to its end; the window that follows is what a launch waits for. */
    void inside(String script) {
        agent.ok("computer_launch", "{command: ['sh', '-c', %s], timeout_ms: 60000}", script + " && exec xterm");
    }
}
