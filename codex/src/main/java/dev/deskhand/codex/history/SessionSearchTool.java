package dev.deskhand.codex.history;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deskhand.codex.appserver.CodexThread;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code session_search}. */
record SessionSearchTool(
        @Arg(value = "Plain text", min = 1, max = 2000, verbatim = true)
        String query,

        @Arg(value = "Search only this session", min = 0, max = 200) @Nullable
        String sessionId,

        @Arg(orElse = "false") boolean caseSensitive,
        @Arg(orElse = "20", min = 1, max = 100) int limit,
        @Arg(orElse = "false") boolean includeToolOutput,
        @Arg(orElse = "markdown") Format format) {

    private static final int MAX_SESSIONS = 200;
    private static final int CONTEXT_CHARS = 80;

    enum Format {
        MARKDOWN,
        JSON
    }

    record Hit(
            @JsonProperty("sessionID") String sessionId,
            String sessionTitle,
            @JsonProperty("messageID") String messageId,
            String role,
            String text,
            String contextBefore,
            String contextAfter) {}

    Result run(ThreadHistory history) {
        Pattern pattern = Pattern.compile(
                query, Pattern.LITERAL | (caseSensitive ? 0 : Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE));
        Iterator<CodexThread> sessions =
                (sessionId == null ? history.sessions(100) : Stream.of(history.require(sessionId))).iterator();
        var hits = new ArrayList<Hit>();
        var omissions = new ArrayList<Omission>();
        int scanned = 0;
        for (; hits.size() < limit && scanned < MAX_SESSIONS && sessions.hasNext(); scanned++) {
            CodexThread session = sessions.next();
            try {
                history.messages(session)
                        .flatMap(message -> hit(pattern, session, message).stream())
                        .limit(limit - hits.size())
                        .forEach(hits::add);
            } catch (Failure failure) {
                if (failure.code() != Code.CODEX_REFUSED || sessionId != null) {
                    throw failure;
                }
                omissions.add(Omission.unread("Codex could not read " + session.id(), ""));
            }
        }
        if (hits.size() == limit) {
            omissions.add(new Omission(Omission.Kind.TRUNCATED, "stopped at " + limit + " matches", ""));
        } else if (sessions.hasNext()) {
            omissions.add(Omission.leftOut(
                    "only the " + MAX_SESSIONS + " last updated sessions were searched",
                    "name an older one in session_id"));
        }
        Result result = format == Format.JSON
                ? Result.of(Json.write(hits)).carrying(omissions)
                : Result.of(markdown(hits, scanned)).omitting(omissions);
        return result.with("matches", hits.size())
                .with("sessions_searched", scanned)
                .with("notes", omissions.stream().map(Omission::what).toList());
    }

    private Optional<Hit> hit(Pattern pattern, CodexThread session, SessionMessage message) {
        String text = includeToolOutput ? message.text() + "\n" + message.output() : message.text();
        Matcher match = pattern.matcher(text);
        if (!match.find()) {
            return Optional.empty();
        }
        String before = Texts.wellFormed(text.substring(Math.max(0, match.start() - CONTEXT_CHARS), match.start()));
        String after =
                Texts.wellFormed(text.substring(match.end(), Math.min(text.length(), match.end() + CONTEXT_CHARS)));
        return Optional.of(
                new Hit(session.id(), session.title(), message.id(), message.role(), match.group(), before, after));
    }

    private static String markdown(List<Hit> hits, int scanned) {
        var text = new StringBuilder(hits.isEmpty() ? "No matches in " + scanned + " session(s)." : Texts.UNTRUSTED);
        String session = "";
        for (Hit hit : hits) {
            if (!hit.sessionId().equals(session)) {
                session = hit.sessionId();
                text.append("\n## " + hit.sessionTitle() + " (" + session + ")");
            }
            String found = hit.contextBefore() + "**" + hit.text() + "**" + hit.contextAfter();
            String line = Texts.oneLine(hit.role() + " id=" + hit.messageId() + ": " + found);
            text.append("\n- ").append(line.strip());
        }

        return text.toString();
    }
}
