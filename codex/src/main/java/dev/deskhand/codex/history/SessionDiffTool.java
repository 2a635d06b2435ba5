package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.PatchedFile;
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
        var patches = new ArrayList<PatchedFile>();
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
            patches.addAll(message.applied());
        }
        if (messageId != null && lastTurn == null) {
            throw ThreadHistory.unknownMessage(messageId);
        }
        String whole = patches.stream().map(SessionDiffTool::markdown).collect(Collectors.joining("\n\n"));
        Result result = patches.isEmpty()
                ? Result.of("No patches are recorded. What shell commands changed is not tracked.")
                : Result.of(Texts.UNTRUSTED, TextExcerpt.of(whole, offset, maxChars));
        return result.with(
                "files", patches.stream().map(PatchedFile::path).distinct().toList());
    }

    private static String markdown(PatchedFile file) {
        return "### " + Texts.oneLine(file.title()) + "\n" + Texts.fenced("diff", String.join("\n", file.lines()));
    }
}
