package dev.deskhand.acceptance.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SandboxFilesIT {
    @Test
    void filesMoveBothWaysAndNoLinkOrPathLeadsOutside() throws IOException {
        try (var scratch = new ScratchUser();
                var product = new AssembledProduct()) {
            ToolClient agent = ToolClient.of(product.toolbox().connect(scratch.caller("test")));
            agent.ok("computer_start", "{image: 'desktop', network: false}");
            var checks = new FileChecks(scratch, agent);
            checks.filesGoInAndComeOutWhole();
            checks.inside("ln -s " + scratch.home() + " ~/exchange/home");

            agent.call("computer_files", "{action: 'get', name: 'link'}").failedWith("file_not_found");
            agent.call("computer_files", "{action: 'put', path: 'in.bin', name: 'home/planted'}")
                    .failedWith("storage_error");
            for (String wrong : List.of(
                    "action: 'get', name: '../x'",
                    "action: 'put', path: '../home/x'",
                    "action: 'get', name: 'empty', path: 'in.bin'",
                    "action: 'get', name: 'empty', path: '.git/hooks/pre-commit'")) {
                agent.call("computer_files", "{" + wrong + "}").failedWith("invalid_arguments");
            }
            assertThat(scratch.home().resolve("planted")).doesNotExist();
            assertThat(scratch.workspace().resolve("in.bin")).hasSize(3_000_001);
        }
    }
}
