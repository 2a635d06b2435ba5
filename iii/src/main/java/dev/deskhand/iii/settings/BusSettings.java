package dev.deskhand.iii.settings;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Encoding;
import dev.deskhand.desktop.session.ComputerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * The value stored under {@code computer}, with every key present and within bounds. Policy, tokens and the sandbox
 * provider are not among its keys: those stay with this machine's own file.
 */
public record BusSettings(ObjectNode values) {
    private static final int MAX_FILE_BYTES = 1 << 20;

    /** A number is brought within its bounds, as the worker's callers expect, and a negative one is refused. */
    private record Key(String name, Object usual, long least, long most, String description) {
        static Key text(String name, String usual, String description) {
            return new Key(name, usual, 0, 0, description);
        }

        static Key flag(String name, String description) {
            return new Key(name, true, 0, 0, description);
        }

        String type() {
            return usual instanceof String ? "string" : usual instanceof Boolean ? "boolean" : "integer";
        }

        JsonNode read(JsonNode given) {
            if (usual instanceof Integer
                    && given.isIntegralNumber()
                    && given.canConvertToLong()
                    && given.longValue() >= 0) {
                return JsonNodeFactory.instance.numberNode(Math.clamp(given.longValue(), least, most));
            } else if (usual instanceof String ? given.isString() : usual instanceof Boolean && given.isBoolean()) {
                return given;
            } else if (usual instanceof Boolean
                    && given.isString()
                    && given.stringValue().matches("True|TRUE|False|FALSE")) {
                // YAML has these spellings too, and Jackson reads them as text.
                return Json.tree(Boolean.valueOf(given.stringValue()));
            }
            throw Failure.invalid(
                    name + " is not " + (usual instanceof Integer ? "a whole number from 0" : "a " + type()),
                    "write it like " + Json.write(usual));
        }
    }

    private static final List<Key> KEYS = List.of(
            Key.text("default_endpoint", "", "Executor of a remote desktop; empty drives this machine"),
            Key.text("os", "linux", "Label recorded on remote sessions"),
            new Key("max_sessions", 2, 0, 1000, "Sessions at a time"),
            new Key("idle_stop_ms", 300_000, 0, 1L << 50, "Stop a session after this long unused; 0 never does"),
            new Key("screencast_fps", 15, 1, 120, "Most frames a second in the live view"),
            new Key("max_screenshot_dimension", 1280, 320, 32_767, "Long edge of a native screenshot"),
            new Key("screenshot_quality", 70, 1, 100, "JPEG quality, 1 to 100"),
            new Key("command_timeout_ms", 120_000, 1, Integer.MAX_VALUE, "Longest that one action may take"),
            new Key(
                    "connect_timeout_ms",
                    15_000,
                    1,
                    Integer.MAX_VALUE,
                    "Longest that connecting to a desktop may take"),
            Key.text("sandbox_image", "", "Image of the sandbox that a bare start boots; empty boots none"),
            new Key(
                    "sandbox_width",
                    1280,
                    ComputerSettings.MIN_EDGE,
                    ComputerSettings.MAX_EDGE,
                    "Width of a sandbox's screen"),
            new Key(
                    "sandbox_height",
                    800,
                    ComputerSettings.MIN_EDGE,
                    ComputerSettings.MAX_EDGE,
                    "Height of a sandbox's screen"),
            Key.flag("sandbox_network", "Whether sandboxes may reach the network"),
            new Key(
                    "sandbox_idle_timeout_secs",
                    86_400,
                    0,
                    1L << 50,
                    "When the sandbox service may stop an unused guest"),
            Key.flag("screen_capture_preflight", "macOS: ask for Screen Recording at the start"));

    /** Keys of the worker's later revisions. They count only where they are given. */
    private static final List<Key> OPTIONAL = List.of(
            new Key("sandbox_memory_mb", 2048, 128, 1 << 20, "Memory of a sandbox"),
            new Key("sandbox_cpus", 2, 1, 1024, "Cores of a sandbox"),
            Key.text("judge_provider", "", "Provider that judge::evaluate is asked to use"));

    public static BusSettings defaults() {
        return of(Json.object());
    }

    /** Reads a value that is flat or wrapped in {@code computer}. Unknown keys are passed over. */
    public static BusSettings of(JsonNode stored) {
        JsonNode block = stored.has("computer") ? stored.path("computer") : stored;
        if (!block.isObject() && !block.isNull() && !block.isMissingNode()) {
            throw Failure.invalid("the settings are not keys with values", "write them like max_sessions: 2");
        }
        ObjectNode values = Json.object();
        KEYS.forEach(key -> values.set(
                key.name, key.read(block.hasNonNull(key.name) ? block.path(key.name) : Json.tree(key.usual))));
        OPTIONAL.stream()
                .filter(key -> block.hasNonNull(key.name))
                .forEach(key -> values.set(key.name, key.read(block.path(key.name))));
        return new BusSettings(values);
    }

    /** Reads the YAML file of {@code --config}. */
    public static BusSettings ofFile(Path file) {
        try {
            if (!Files.isRegularFile(file) || Files.size(file) > MAX_FILE_BYTES) {
                throw Failure.invalid("it is not a file of at most 1 MiB", "check the path");
            }
            return of(new YAMLMapper().readTree(Encoding.read(Files.readAllBytes(file))));
        } catch (IOException e) {
            throw Failure.invalid("it cannot be read (" + PrivateFiles.explain(e) + ")", "check the path");
        } catch (JacksonException e) {
            throw Failure.invalid(
                    "it is not valid YAML"
                            + (e.getLocation() == null
                                    ? ""
                                    : " near line " + e.getLocation().getLineNr()),
                    "correct it");
        }
    }

    static ObjectNode schema() {
        ObjectNode schema = Json.object()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        Stream.concat(KEYS.stream(), OPTIONAL.stream()).forEach(key -> {
            ObjectNode property = properties
                    .putObject(key.name)
                    .put("type", key.type())
                    .put("description", key.description)
                    .set("default", Json.tree(key.usual));
            if (key.usual instanceof Integer) {
                property.put("minimum", 0);
            }
        });
        return schema;
    }

    /** Lays these over this machine's {@code computer} block, whose default desktop and offline sandboxes they cannot undo. */
    ObjectNode over(ObjectNode local) {
        ObjectNode merged = Json.object().put("sandbox_provider", "iii").setAll(local);
        for (Key key : KEYS) {
            JsonNode value = values.path(key.name);
            if (!value.isString() || !value.stringValue().isBlank()) {
                merged.set(key.name, value);
            }
        }
        return local.path("sandbox_network").asBoolean(true) ? merged : merged.put("sandbox_network", false);
    }
}
