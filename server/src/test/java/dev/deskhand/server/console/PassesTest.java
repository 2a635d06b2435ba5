package dev.deskhand.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.text.Digests;
import dev.deskhand.server.http.Token;
import dev.deskhand.testkit.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PassesTest {
    private final Scratch scratch = new Scratch();
    private final UserFolders homes = new UserFolders(scratch.environment());
    private final Passes passes = new Passes(homes, new Token("the-token", true));

    @AfterEach
    void close() {
        scratch.close();
    }

    @Test
    void aTicketWorksOnce() {
        String ticket = Passes.issue(homes);
        assertThat(passes.redeem("0".repeat(32))).isFalse();
        assertThat(passes.redeem(ticket)).isTrue();
        assertThat(passes.redeem(ticket)).isFalse();
    }

    @Test
    void anOldTicketDoesNotWork() throws IOException {
        String ticket = Passes.issue(homes);
        Files.setLastModifiedTime(
                homes.run().resolve("tickets").resolve(Digests.of(ticket)),
                FileTime.from(Instant.now().minusSeconds(61)));
        assertThat(passes.redeem(ticket)).isFalse();
    }

    @Test
    void theKeyOutlastsARestartButNotTheToken() {
        assertThat(passes.key()).doesNotContain("the-token");
        assertThat(new Passes(homes, new Token("the-token", true)).isKey(passes.key()))
                .isTrue();
        assertThat(new Passes(homes, new Token("another", true)).isKey(passes.key()))
                .isFalse();
    }
}
