package dev.deskhand.codex.history;

import dev.deskhand.codex.identity.AttemptCredentials;
import dev.deskhand.core.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One Codex thread, without its messages. */
record CodexSession(JsonNode thread) {
    String id() {
        return text("id");
    }

    /** One line. */
    String title() {
        String title = text("name").isBlank() ? text("preview") : text("name");
        return title.isBlank()
                ? "(untitled)"
                : Texts.cut(Texts.oneLine(AttemptCredentials.hidden(title)).strip(), 80);
    }

    Instant created() {
        return Instant.ofEpochSecond(thread.path("createdAt").longValue(0));
    }

    Instant updated() {
        return Instant.ofEpochSecond(thread.path("updatedAt").longValue(0));
    }

    String duration() {
        return UtcDates.span(Duration.between(created(), updated()));
    }

    Optional<String> parent() {
        return Stream.of(text("parentThreadId"), text("forkedFromId"))
                .filter(id -> !id.isEmpty())
                .findFirst();
    }

    /** Older threads can only be read whole. */
    boolean paged() {
        return text("historyMode").equals("paginated");
    }

    String text(String field) {
        return thread.path(field).stringValue("");
    }
}
