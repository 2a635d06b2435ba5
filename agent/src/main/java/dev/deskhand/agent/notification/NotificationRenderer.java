package dev.deskhand.agent.notification;

import dev.deskhand.agent.role.Role;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns a notification into the message that channels get. */
final class NotificationRenderer {
    static final int MAX_TITLE = 256;
    static final int MAX_BODY = 4000;

    private static final int MAX_VALUE = 20_000;
    /** Each holds the variable of the same name in snake case. */
    private static final List<String> FIELDS = List.of(
            "sessionId", "eventType", "agent", "roleName", "timestamp", "lastUserMessage", "lastAssistantMessage");

    private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}");
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private NotificationRenderer() {}

    static JsonNode message(
            Notification notification, Optional<Role> role, NotificationSettings.Rule rule, Instant now) {
        var values = new HashMap<String, String>();
        List.of("session_title", "last_user_message", "last_assistant_message", "graph_id", "node_id")
                .forEach(name -> values.put(name, ""));
        values.put("agent", Optional.ofNullable(notification.role()).orElse(""));
        values.put("role_name", role.map(Role::name).orElse(""));
        values.putAll(notification.variables());
        values.compute(
                "session_title", (_, title) -> title == null || title.isBlank() ? notification.session() : title);
        values.put("session_id", notification.session());
        values.put("event_type", notification.event());
        values.put("timestamp", STAMP.format(now));
        values.replaceAll((_, value) -> within(value, MAX_VALUE));
        String body =
                render(rule.body(), values) + (notification.detail().isBlank() ? "" : "\n\n" + notification.detail());
        ObjectNode message = Json.object()
                .put("title", within(render(rule.title(), values), MAX_TITLE))
                .put("body", within(body, MAX_BODY));
        for (String field : FIELDS) {
            String value = values.getOrDefault(field.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT), "");
            if (!value.isEmpty()) {
                message.put(field, value);
            }
        }
        return message;
    }

    /** One pass, so that braces in a value stay as they are. */
    static String render(String template, Map<String, String> values) {
        return VARIABLE.matcher(template)
                .replaceAll(found -> Matcher.quoteReplacement(values.getOrDefault(found.group(1), found.group())));
    }

    private static String within(String text, int max) {
        return Texts.wellFormed(Texts.length(text) <= max ? text : Texts.cut(text, max - 1));
    }
}
