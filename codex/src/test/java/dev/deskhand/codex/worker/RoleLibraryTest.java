package dev.deskhand.codex.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class RoleLibraryTest {
    @Test
    void aWorkerReadsItsRootsTreeWhereTheDeeperRoleWinsAName() {
        try (var scratch = new ScratchUser()) {
            Path lead = new UserFolders(scratch.environment()).config().resolve("roles/lead");
            ScratchUser.write(lead.resolve("role.yaml"), "name: Lead\nprompt: Lead.\nskills: [absent]\n");
            ScratchUser.write(lead.resolve("references/style.md"), "The lead's style.");
            ScratchUser.write(
                    lead.resolve("references/deploy.md"), "---\ndescription: The style of a release\n---\nSteps.");
            ScratchUser.write(lead.resolve("subagents/helper/role.yaml"), "name: Helper\nprompt: Help.\n");
            ScratchUser.write(lead.resolve("subagents/helper/references/style.md"), "The helper's style.");
            RoleSet roles = new RoleRegistry().of(scratch.caller("test"));
            var library = new RoleLibrary(roles.require("lead"), roles);
            var everywhere = new RoleLibrary.Scope(null);

            assertThat(library.read(RoleLibrary.Kind.REFERENCE, new RoleLibrary.Named("style", 0)))
                    .contains("Owner: lead--helper", "The helper's style.");
            assertThat(library.searchAssets(new RoleLibrary.AssetQuery(
                            "STYLE", RoleLibrary.Kind.REFERENCE, everywhere, 20, RoleLibrary.Format.MARKDOWN)))
                    .containsSubsequence("reference style", "reference deploy");
            assertThat(library.validate(everywhere)).contains("absent");
            assertThat(library.has(RoleLibrary.Kind.SKILL)).isFalse();
        }
    }
}
