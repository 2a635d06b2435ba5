package dev.deskhand.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.text.Digests;
import dev.deskhand.server.http.AccessToken;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConsoleTicketsTest {
    private final ScratchUser scratch = new ScratchUser();
    private final UserFolders homes = new UserFolders(scratch.environment());
    private final ConsoleTickets tickets = new ConsoleTickets(homes, new AccessToken("the-token", true));

    @AfterEach
    void close() {
        scratch.close();
    }

    @Test
    void aTicketWorksOnce() {
        String ticket = ConsoleTickets.issue(homes);
        assertThat(tickets.redeem("0".repeat(32))).isFalse();
        assertThat(tickets.redeem(ticket)).isTrue();
        assertThat(tickets.redeem(ticket)).isFalse();
    }

    @Test
    void anOldTicketDoesNotWork() throws IOException {
        String ticket = ConsoleTickets.issue(homes);
        Files.setLastModifiedTime(
                homes.run().resolve("tickets").resolve(Digests.of(ticket)),
                FileTime.from(Instant.now().minusSeconds(61)));
        assertThat(tickets.redeem(ticket)).isFalse();
    }

    @Test
    void theKeyOutlastsARestartButNotTheToken() {
        assertThat(tickets.key).doesNotContain("the-token");
        assertThat(new ConsoleTickets(homes, new AccessToken("the-token", true)).isKey(tickets.key))
                .isTrue();
        assertThat(new ConsoleTickets(homes, new AccessToken("another", true)).isKey(tickets.key))
                .isFalse();
    }
}
