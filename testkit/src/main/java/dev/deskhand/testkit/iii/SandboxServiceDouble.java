package dev.deskhand.testkit.iii;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A stand-in for iii-sandbox, whose guests are real bubblewrap sandboxes with no network. */
public final class SandboxServiceDouble {
    /** Where a guest sees the scratch user's workspace. */
    public static final String SHARED = "/shared";

    private static final String WALLS =
            "bwrap --unshare-all --unshare-user --uid 1000 --gid 1000 --cap-drop ALL --new-session --clearenv --ro-bind /usr /usr"
                    + " --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64 --proc /proc --dev /dev --tmpfs /tmp --perms 1777 --dir /tmp/.X11-unix"
                    + " --setenv HOME /tmp --setenv PATH /usr/bin --chdir /tmp";

    private static final List<String> SETTINGS = List.of(
            "/etc/alternatives",
            "/etc/fonts",
            "/etc/xdg",
            "/etc/X11",
            "/etc/ld.so.cache",
            "/etc/ImageMagick-6",
            "/etc/ImageMagick-7",
            "/var/cache/fontconfig");

    private final ScratchUser scratch;
    private final Map<String, JsonLinesChild> running = new ConcurrentHashMap<>();
    private final List<JsonNode> created = new CopyOnWriteArrayList<>();

    public SandboxServiceDouble(ScratchUser scratch, IiiSdkClient client) {
        this.scratch = scratch;
        client.serve("sandbox::create", this::create);
        client.serve(
                "sandbox::exec",
                request -> guestOf(request)
                        .send((ObjectNode) request.deepCopy())
                        .join()
                        .path("result"));
        client.serve("sandbox::stop", request -> {
            guestOf(request).close();
            running.remove(request.path("sandbox_id").asString());
            return Json.object().set("sandbox_id", request.path("sandbox_id")).put("stopped", true);
        });
    }

    public Set<String> running() {
        return Set.copyOf(running.keySet());
    }

    /** The requests to create one. */
    public List<JsonNode> created() {
        return created;
    }

    /** The image {@code bare} lacks xdotool. */
    private JsonNode create(JsonNode request) {
        created.add(request);
        String image = request.required("image").asString();
        if (!image.equals("desktop") && !image.equals("bare")) {
            throw new IiiSdkClient.Refusal("S100", "the image is not in the catalog");
        }
        var command = new ArrayList<>(List.of(WALLS.split(" ")));
        SETTINGS.forEach(path -> command.addAll(List.of("--ro-bind-try", path, path)));
        if (image.equals("bare")) {
            command.addAll(List.of("--ro-bind", "/dev/null", "/usr/bin/xdotool"));
        }
        command.addAll(List.of(
                "--bind",
                scratch.workspace().toString(),
                SHARED,
                "--ro-bind",
                JsonLinesChild.script("guest.js"),
                "/guest.mjs"));
        command.addAll(List.of("--ro-bind", nodePrefix(), "/node", "/node/bin/node", "/guest.mjs"));
        String id = UUID.randomUUID().toString();
        running.put(
                id,
                new JsonLinesChild(scratch.start(scratch.environment(), command.toArray(String[]::new)), (_, _) -> {}));
        return Json.object().put("sandbox_id", id).put("image", image);
    }

    /** Some builds of Node keep their libraries beside the folder of the program. */
    private String nodePrefix() {
        try {
            return scratch.environment()
                    .program("node")
                    .orElseThrow()
                    .toRealPath()
                    .resolve("../..")
                    .normalize()
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private JsonLinesChild guestOf(JsonNode request) {
        return Optional.ofNullable(running.get(request.path("sandbox_id").asString()))
                .orElseThrow(() -> new IiiSdkClient.Refusal("S002", "no such sandbox"));
    }
}
