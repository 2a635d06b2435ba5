package dev.deskhand.codex.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.agent.role.Roles;
import dev.deskhand.core.caller.Homes;
import dev.deskhand.testkit.Scratch;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LibraryTest {
    @Test
    void aWorkerReadsItsRootsTreeWhereTheDeeperRoleWinsAName() {
        try (var scratch = new Scratch()) {
            Path lead = new Homes(scratch.environment()).config().resolve("roles/lead");
            Scratch.write(lead.resolve("role.yaml"), "name: Lead\nprompt: Lead.\nskills: [absent]\n");
            Scratch.write(lead.resolve("references/style.md"), "The lead's style.");
            Scratch.write(
                    lead.resolve("references/deploy.md"), "---\ndescription: The style of a release\n---\nSteps.");
            Scratch.write(lead.resolve("subagents/helper/role.yaml"), "name: Helper\nprompt: Help.\n");
            Scratch.write(lead.resolve("subagents/helper/references/style.md"), "The helper's style.");
            RoleSet roles = new Roles().of(scratch.caller("test"));
            var library = new Library(roles.require("lead"), roles);
            var everywhere = new Library.Scope(null);

            assertThat(library.reference(new Library.Named("style", 0)))
                    .contains("Owner: lead--helper", "The helper's style.");
            assertThat(library.searchAssets(new Library.AssetQuery(
                            "STYLE", Library.Kind.REFERENCE, everywhere, 20, Library.Format.MARKDOWN)))
                    .containsSubsequence("reference style", "reference deploy");
            assertThat(library.validate(everywhere)).contains("absent");
            assertThat(library.serves("load_role_skill")).isFalse();
        }
    }
}
