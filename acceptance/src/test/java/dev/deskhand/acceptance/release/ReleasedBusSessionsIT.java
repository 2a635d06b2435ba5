package dev.deskhand.acceptance.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.acceptance.iii.BusFixture;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.iii.SandboxServiceDouble;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What release 0.1.0 left in the bus's {@code state} when it was killed with a native session and a sandbox. */
class ReleasedBusSessionsIT {
    private static final Path FIXTURE =
            SourceTree.root().resolve("acceptance/src/test/resources/release-0.1.0/bus/computer_sessions.json");

    @AutoClose
    private final BusFixture bus = new BusFixture(1600, 1000);

    @Test
    void bothSessionsOpenAgainAndNewRecordsHaveTheSameForm() throws IOException {
        var guests = new SandboxServiceDouble(bus.scratch, bus.client);
        String guest = bus.client
                .call("sandbox::create", "{image: 'desktop'}")
                .path("sandbox_id")
                .asString();
        JsonNode stored = Json.parse(Files.readString(FIXTURE).replaceFirst("sandbox:[\\w-]+", "sandbox:" + guest));
        stored.forEachEntry(bus.services.sessions()::put);

        bus.worker();

        JsonNode listed = bus.client.call("computer::sessions::list", "{}").path("sessions");
        assertThat(listed.findValuesAsString("session_id")).containsExactly("c1", "c2");
        for (JsonNode session : listed) {
            String id = session.path("session_id").asString();
            ObjectNode told = ((ObjectNode) session).setAll((ObjectNode) session.path("screen"));
            assertThat(told.retain(List.copyOf(stored.path(id).propertyNames())))
                    .isEqualTo(stored.path(id));
            JsonNode shot = bus.client.call("computer::screenshot", "{session_id: %s}", id);
            assertThat(BusFixture.pictureIn(shot.at("/content/0/data")).getWidth())
                    .isEqualTo(1280);
        }
        bus.stopAll();
        assertThat(guests.running()).isEmpty();

        assertThat(bus.start("{os: 'label'}")).isEqualTo("c3");
        JsonNode written = bus.services.sessions().get("c3");
        assertThat(written)
                .isEqualTo(((ObjectNode) stored.path("c1"))
                        .put("session_id", "c3")
                        .set("created_ms", written.required("created_ms")));
    }
}
