package dev.deskhand.codex.appserver;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One thing that was said or done in a turn. A status is {@code completed}, {@code failed}, {@code declined} or
 * {@code inProgress}.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type", defaultImpl = ThreadItem.Other.class)
public sealed interface ThreadItem {
    String id();

    @JsonTypeName("userMessage")
    record UserMessage(String id, List<Part> content) implements ThreadItem {}

    @JsonTypeName("agentMessage")
    record AgentMessage(String id, String text) implements ThreadItem {}

    @JsonTypeName("plan")
    record Plan(String id, String text) implements ThreadItem {}

    @JsonTypeName("reasoning")
    record Reasoning(String id, List<String> summary, List<String> content) implements ThreadItem {}

    @JsonTypeName("commandExecution")
    record Command(String id, String status, String command, String aggregatedOutput) implements ThreadItem {}

    @JsonTypeName("fileChange")
    record Patch(String id, String status, List<PatchedFile> changes) implements ThreadItem {}

    @JsonTypeName("mcpToolCall")
    record McpCall(
            String id,
            String status,
            String tool,
            JsonNode arguments,
            @Nullable Content result,
            @Nullable Problem error)
            implements ThreadItem {}

    @JsonTypeName("dynamicToolCall")
    record DynamicCall(String id, String status, String tool, JsonNode arguments, List<Part> contentItems)
            implements ThreadItem {}

    @JsonTypeName("webSearch")
    record WebSearch(String id, String query) implements ThreadItem {}

    @JsonTypeName("collabAgentToolCall")
    record SubAgentCall(String id, String status, String tool, String prompt) implements ThreadItem {}

    /** What is no message, such as a compaction, and whatever a newer Codex adds. */
    record Other(String id) implements ThreadItem {}

    /** @param startedAtMs threads of older Codex versions record none */
    record Entry(String turnId, ThreadItem item, @Nullable Long startedAtMs) {}

    /** @param text absent for a picture and the like */
    record Part(String type, Optional<String> text) {}

    record Content(List<Part> content) {}

    record Problem(String message) {}
}
