package dev.deskhand.iii.settings;

import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaField;
import dev.deskhand.desktop.session.ComputerSettings;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;
import tools.jackson.databind.node.ObjectNode;

/**
 * The value stored under {@code computer}. Policy, tokens and the sandbox provider are not among its keys: those stay
 * with this machine's own file. The last three belong to the worker's later revisions, and count only where given.
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record BusSettings(
        @Arg(value = "Executor of a remote desktop; empty drives this machine", verbatim = true) @Nullable
        String defaultEndpoint,

        @Arg(value = "Label recorded on remote sessions", verbatim = true, orElse = "linux")
        String os,

        @Arg(value = "Sessions at a time", min = 0, orElse = "2")
        long maxSessions,

        @Arg(value = "Stop a session after this long unused; 0 never does", min = 0, orElse = "300000")
        long idleStopMs,

        @Arg(value = "Most frames a second in the live view", min = 0, orElse = "15")
        long screencastFps,

        @Arg(value = "Long edge of a native screenshot", min = 0, orElse = "1280")
        long maxScreenshotDimension,

        @Arg(value = "JPEG quality, 1 to 100", min = 0, orElse = "70")
        long screenshotQuality,

        @Arg(value = "Longest that one action may take", min = 0, orElse = "120000")
        long commandTimeoutMs,

        @Arg(value = "Longest that connecting to a desktop may take", min = 0, orElse = "15000")
        long connectTimeoutMs,

        @Arg(value = "Image of the sandbox that a bare start boots; empty boots none", verbatim = true) @Nullable
        String sandboxImage,

        @Arg(value = "Width of a sandbox's screen", min = 0, orElse = "1280")
        long sandboxWidth,

        @Arg(value = "Height of a sandbox's screen", min = 0, orElse = "800")
        long sandboxHeight,

        @Arg(value = "Whether sandboxes may reach the network", orElse = "true")
        boolean sandboxNetwork,

        @Arg(value = "When the sandbox service may stop an unused guest", min = 0, orElse = "86400")
        long sandboxIdleTimeoutSecs,

        @Arg(value = "macOS: ask for Screen Recording at the start", orElse = "true")
        boolean screenCapturePreflight,

        @Arg(value = "Memory of a sandbox", min = 0) @Nullable
        Long sandboxMemoryMb,

        @Arg(value = "Cores of a sandbox", min = 0) @Nullable
        Long sandboxCpus,

        @Arg(value = "Provider that judge::evaluate is asked to use", verbatim = true) @Nullable
        String judgeProvider) {
    private static final int MAX_FILE_MIB = 1;
    private static final long LARGEST = 1L << 50;
    private static final RecordSchema<BusSettings> SCHEMA = RecordSchema.of(BusSettings.class);
    /** The later revisions' keys, with what the bus's form suggests for them. */
    private static final Map<String, Object> SUGGESTED =
            Map.of("sandbox_memory_mb", 2048, "sandbox_cpus", 2, "judge_provider", "");

    /** A number is brought within its bounds, as the worker's callers expect. */
    public BusSettings {
        defaultEndpoint = Objects.requireNonNullElse(defaultEndpoint, "");
        maxSessions = Math.min(maxSessions, 1000);
        screencastFps = Math.clamp(screencastFps, 1, 120);
        maxScreenshotDimension = Math.clamp(maxScreenshotDimension, 320, Short.MAX_VALUE);
        screenshotQuality = Math.clamp(screenshotQuality, 1, 100);
        commandTimeoutMs = Math.clamp(commandTimeoutMs, 1, Integer.MAX_VALUE);
        connectTimeoutMs = Math.clamp(connectTimeoutMs, 1, Integer.MAX_VALUE);
        sandboxImage = Objects.requireNonNullElse(sandboxImage, "");
        sandboxWidth = Math.clamp(sandboxWidth, ComputerSettings.MIN_EDGE, ComputerSettings.MAX_EDGE);
        sandboxHeight = Math.clamp(sandboxHeight, ComputerSettings.MIN_EDGE, ComputerSettings.MAX_EDGE);
        sandboxMemoryMb = sandboxMemoryMb == null ? null : Math.clamp(sandboxMemoryMb, 128L, 1L << 20);
        sandboxCpus = sandboxCpus == null ? null : Math.clamp(sandboxCpus, 1L, 1024L);
    }

    public static BusSettings defaults() {
        return of(Json.object());
    }

    /** Reads a value that is flat or wrapped in {@code computer}. Unknown keys are passed over. */
    public static BusSettings of(JsonNode stored) {
        JsonNode block = stored.has("computer") ? stored.path("computer") : stored;
        if (!block.isObject() && !block.isNull() && !block.isMissingNode()) {
            throw Failure.invalid("the settings are not keys with values", "write them like max_sessions: 2");
        }
        ObjectNode known = Json.object();
        for (SchemaField field : SCHEMA.fields()) {
            JsonNode value = block.path(field.name());
            // The binder forgives a number for a text and the reverse, which the schema on the bus does not.
            String type = field.schema().path("type").asString();
            if ((type.equals("string") && value.isNumber()) || (type.equals("integer") && value.isString())) {
                throw Failure.invalid(
                        field.name() + " is not a " + (value.isNumber() ? "string" : "whole number"),
                        value.isNumber() ? "put it in quotes" : "write digits alone");
            }
            known.set(field.name(), value.longValue(0) > LARGEST ? known.numberNode(LARGEST) : value);
        }
        return SCHEMA.bind(known);
    }

    /** Reads the YAML file of {@code --config}. */
    public static BusSettings ofFile(Path file) {
        try {
            return of(Documents.yaml(file, Documents.bytes(file, MAX_FILE_MIB)).json());
        } catch (DocumentException e) {
            throw e.toFailure();
        }
    }

    /** As the bus stores them. */
    public ObjectNode values() {
        return ((ObjectNode) Json.tree(this)).removeNulls();
    }

    static ObjectNode schema() {
        ObjectNode usual = of(Json.tree(SUGGESTED)).values();
        ObjectNode schema = Json.object()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("type", "object");
        for (SchemaField field : SCHEMA.fields()) {
            ObjectNode property = field.schema().put("description", field.summary());
            schema.withObjectProperty("properties")
                    .set(field.name(), property.set("default", usual.path(field.name())));
        }
        return schema;
    }

    /** Lays these over this machine's {@code computer} block, whose default desktop and offline sandboxes they cannot undo. */
    ObjectNode over(ObjectNode local) {
        ObjectNode given = values().remove(SUGGESTED.keySet())
                .removeIf(value -> value.asString().isBlank());
        ObjectNode merged =
                Json.object().put("sandbox_provider", "iii").setAll(local).setAll(given);
        return local.path("sandbox_network").asBoolean(true) ? merged : merged.put("sandbox_network", false);
    }
}
