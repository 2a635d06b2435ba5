package dev.deskhand.drivers.linux.wayland.portal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** The portal's receipt for the user's consent, which spares them the question next time. */
record PortalRestoreToken(Path file) {
    private static final int VERSION = 1;

    static PortalRestoreToken of(Environment environment) {
        return new PortalRestoreToken(new UserFolders(environment).data().resolve("wayland-consent.json"));
    }

    /** Empty if there is none, or none that this version understands. The portal fails on one that is no UUID. */
    String read() {
        try {
            JsonNode stored = Json.parse(Files.readString(file));
            String token = stored.path("version").asInt(0) == VERSION
                    ? stored.path("restore_token").asString("")
                    : "";
            return token.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}") ? token : "";
        } catch (IOException | RuntimeException _) {
            return "";
        }
    }

    /** Each token serves once, so this follows every start. An empty one forgets the consent. */
    void keep(String token) {
        try {
            if (token.isEmpty()) {
                Files.deleteIfExists(file);
            } else {
                PrivateFiles.folder(requireNonNull(file.getParent()));
                String stored = Json.write(Map.of("version", VERSION, "restore_token", token));
                PrivateFiles.replace(file, stored.getBytes(UTF_8));
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(PortalRestoreToken.class)
                    .warn("The consent cannot be stored: {}", PrivateFiles.explain(e));
        }
    }
}
