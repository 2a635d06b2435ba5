package dev.deskhand.codex.history;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code session_diff}. */
record SessionDiffTool(
        @Arg(max = 200) String sessionId,

        @Arg(value = "Only through the turn of this message or turn id", min = 0, max = 200) @Nullable
        String messageId,

        @Arg(value = "Characters to skip", orElse = "0", min = 0)
        int offset,

        @Arg(orElse = "20000", min = 100, max = 500_000) int maxChars) {

    Result run(ThreadHistory history) {
        var patches = new ArrayList<RecordedPatch>();
        String lastTurn = null;
        Iterator<SessionMessage> messages =
                history.messages(history.require(sessionId)).iterator();
        while (messages.hasNext()) {
            SessionMessage message = messages.next();
            if (lastTurn != null && !message.turnId().equals(lastTurn)) {
                break;
            } else if (message.id().equals(messageId) || message.turnId().equals(messageId)) {
                lastTurn = message.turnId();
            }
            RecordedPatch.in(message).forEach(patches::add);
        }
        if (messageId != null && lastTurn == null) {
            throw unknownMessage(messageId);
        }
        String text = patches.isEmpty()
                ? "No patches are recorded. What shell commands changed is not tracked."
                : Texts.UNTRUSTED + "\n"
                        + TextExcerpt.of(
                                        patches.stream()
                                                .map(RecordedPatch::markdown)
                                                .collect(Collectors.joining("\n\n")),
                                        offset,
                                        maxChars)
                                .text();
        return Result.of(text)
                .with(
                        "files",
                        patches.stream().map(RecordedPatch::path).distinct().toList());
    }

    static Failure unknownMessage(String id) {
        return Failure.invalid(
                "the session has no message or turn " + Texts.quote(id), "session_read shows each message's id");
    }
}
