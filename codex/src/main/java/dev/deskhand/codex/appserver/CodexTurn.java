package dev.deskhand.codex.appserver;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One turn of a thread. */
public record CodexTurn(
        String id,
        Status status,
        @Nullable Long completedAt,
        ThreadItem.@Nullable Problem error,
        List<ThreadItem> items) {
    public enum Status {
        @JsonProperty("completed")
        COMPLETED,
        @JsonProperty("interrupted")
        INTERRUPTED,
        @JsonEnumDefaultValue
        @JsonProperty("inProgress")
        IN_PROGRESS,
        @JsonProperty("failed")
        FAILED
    }

    /** Codex calls a turn that runs in another process interrupted, but gives it no time of ending. */
    public boolean hasEnded() {
        return status != Status.IN_PROGRESS && (status != Status.INTERRUPTED || completedAt != null);
    }

    public String lastAnswer() {
        return items.reversed().stream()
                .flatMap(item ->
                        item instanceof ThreadItem.AgentMessage answer ? Stream.of(answer.text()) : Stream.empty())
                .findFirst()
                .orElse("");
    }

    public Optional<String> problem() {
        return Optional.ofNullable(error).map(ThreadItem.Problem::message);
    }
}
