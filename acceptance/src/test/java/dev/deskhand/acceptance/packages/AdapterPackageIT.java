package dev.deskhand.acceptance.packages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.SourceTree;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The adapters where npm puts them, with no launcher beside them. */
class AdapterPackageIT {
    private static final String OPEN = """
            import { Link } from "./node_modules/deskhand-pi/link.js";
            const link = new Link("pi", {}, console.log);
            console.log((await link.open()).tools.map((tool) => tool.name).join());
            link.close();
            """;

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @Test
    void anAdapterRunsTheDeskhandOnPath() {
        Environment user = scratch.environment().with("PATH", SourceTree.root() + ":" + System.getenv("PATH"));
        // A folder of the launcher's name is another package, and not the launcher.
        scratch.run(user, "mkdir", "-p", "node_modules/deskhand");
        scratch.run(user, "cp", "-r", SourceTree.root() + "/adapters", "node_modules/deskhand-pi");

        try (var _ = new SharedRuntimeUser(scratch, user)) {
            assertThat(scratch.run(user, "node", "--input-type=module", "--eval", OPEN))
                    .contains("computer_click");
        }
    }
}
