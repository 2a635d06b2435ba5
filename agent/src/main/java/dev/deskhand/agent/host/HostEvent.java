package dev.deskhand.agent.host;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Something that happened in one session of a host. */
public sealed interface HostEvent {
    default boolean ofTool() {
        return this instanceof BeforeTool || this instanceof AfterTool;
    }

    /** The session has begun, or its history has been replaced. */
    record Started() implements HostEvent {}

    record UserMessage(String text) implements HostEvent {}

    /** The model has finished a message, which need not end its turn. */
    record AssistantMessage(String text) implements HostEvent {}

    record BeforeTool(String tool, JsonNode arguments) implements HostEvent {
        /** The first of these arguments that is a string, else nothing. Hosts have different names for the same one. */
        public String text(String... names) {
            return Stream.of(names)
                    .flatMap(name -> arguments.path(name).stringValueOpt().stream())
                    .findFirst()
                    .orElse("");
        }
    }

    record AfterTool(String tool, JsonNode arguments, HostPayload output, boolean failed) implements HostEvent {}

    /** A model request is about to go out with this system prompt. */
    record SystemPrompt(List<String> parts) implements HostEvent {}

    /** The model has ended its turn with this text. */
    record Idle(String lastText) implements HostEvent {}

    /**
     * A model request has failed, and the host has given up.
     *
     * @param tried the strategies, such as {@code retry} and {@code compact}, that the host has already applied itself
     */
    record Failed(HostPayload error, Set<String> tried) implements HostEvent {}

    /** The user has stopped the turn. */
    record Aborted() implements HostEvent {}

    /** The host waits for the user to allow something. */
    record PermissionAsked(String what) implements HostEvent {}

    /** The session is gone: deleted by the user, or only closed. */
    record Ended(boolean deleted) implements HostEvent {}

    /** Any other event of the host, for hooks to see. */
    record Other(String type, JsonNode properties) implements HostEvent {}
}
