package dev.deskhand.browser.cdp;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** A tab's frames: which session serves each, and the document that each shows now. */
final class CdpFrames {
    /** The world that a frame's own scripts run in. */
    private record World(CdpSession session, int id) {}

    private final Set<String> known = ConcurrentHashMap.newKeySet();
    private final Map<String, CdpSession> ownSessions = new ConcurrentHashMap<>();
    private final Map<String, World> pageWorlds = new ConcurrentHashMap<>();
    private final Map<String, CdpDocument> documents = new ConcurrentHashMap<>();

    CdpFrames(String mainFrame, CdpSession main) {
        ownSessions.put(mainFrame, main);
    }

    boolean has(String frame) {
        return known.contains(frame) || ownSessions.containsKey(frame) || pageWorlds.containsKey(frame);
    }

    List<CdpSession> sessions() {
        return List.copyOf(ownSessions.values());
    }

    /** The frame's document. Unless it has a process of its own, its parent's session serves it. */
    CdpDocument document(String frame, CdpSession parents, Deadline deadline) {
        CdpDocument document = documents.get(frame);
        if (document != null && !document.gone()) {
            return document;
        }
        CdpDocument made = CdpDocument.in(frame, ownSessions.getOrDefault(frame, parents), this, deadline);
        return requireNonNull(documents.merge(frame, made, (other, _) -> other.gone() ? made : other));
    }

    Optional<Integer> pageWorld(String frame, CdpSession session) {
        return Optional.ofNullable(pageWorlds.get(frame))
                .filter(world -> world.session.equals(session))
                .map(World::id);
    }

    void onEvent(CdpSession from, String method, JsonNode event) {
        switch (method) {
            case "Page.frameAttached" -> known.add(event.path("frameId").asString());
            case "Page.frameNavigated" -> {
                if (event.path("frame").has("parentId")) {
                    retire(event.path("frame").path("id").asString());
                } else {
                    List.copyOf(documents.keySet()).forEach(this::retire);
                    known.clear();
                }
            }
            case "Page.frameDetached" -> {
                String frame = event.path("frameId").asString();
                retire(frame);
                if (event.path("reason").asString("").equals("remove")) {
                    known.remove(frame);
                }
            }
            case "Target.attachedToTarget" -> {
                String frame = event.path("targetInfo").path("targetId").asString();
                ownSessions.put(frame, from.named(event));
                retire(frame);
            }
            case "Target.detachedFromTarget" -> {
                ownSessions.values().remove(from.named(event));
                pageWorlds.values().removeIf(world -> world.session.equals(from.named(event)));
                retire(event.path("targetId").asString(""));
            }
            case "Runtime.executionContextCreated" -> {
                JsonNode context = event.path("context");
                if (context.path("auxData").path("isDefault").asBoolean(false)) {
                    pageWorlds.put(
                            context.path("auxData").path("frameId").asString(""),
                            new World(from, context.path("id").asInt()));
                }
            }
            case "Runtime.executionContextDestroyed" ->
                pageWorlds
                        .values()
                        .remove(new World(from, event.path("executionContextId").asInt(0)));
            case "Runtime.executionContextsCleared" ->
                pageWorlds.values().removeIf(world -> world.session.equals(from));
            default -> {}
        }
    }

    private void retire(String frame) {
        CdpDocument document = documents.remove(frame);
        if (document != null) {
            document.retire();
        }
    }
}
