package dev.deskhand.app.install;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.StateDatabase;
import java.nio.file.Path;
import java.util.Set;

/**
 * What a host's file was like before Deskhand's entry went in, as far as taking the entry out cannot tell.
 *
 * @param missingLevels 1 if the file did not exist, 2 if its folder did not either, and so on
 * @param emptyContainers the user's own empty maps and lists that the entry went into
 */
record HostFileOrigin(
        @JsonProperty("missingLevels") int missingLevels,
        @JsonProperty("emptyContainers") Set<String> emptyContainers) {
    static final HostFileOrigin PLAIN = new HostFileOrigin(0, Set.of());

    static HostFileOrigin recall(StateDatabase store, Path file) {
        return store.find("SELECT origin FROM host_file WHERE file = ?", file.toString())
                .map(json -> Json.MAPPER.readValue(json, HostFileOrigin.class))
                .orElse(PLAIN);
    }

    void remember(StateDatabase store, Path file) {
        if (!equals(PLAIN)) {
            store.update("REPLACE INTO host_file VALUES (?, ?)", file.toString(), Json.write(this));
        } else if (!recall(store, file).equals(PLAIN)) {
            store.update("DELETE FROM host_file WHERE file = ?", file.toString());
        }
    }
}
