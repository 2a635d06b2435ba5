package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.PageScripts;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Has the page describe the objects in a console message whose previews hide something. */
final class CdpLoggedObjects {
    /** A page that logs without pause keeps the previews for most of its messages. */
    private static final int MOST_AT_ONCE = 8;

    private final AtomicInteger underWay = new AtomicInteger();

    /** The whole message, unless the previews are all that there is to say or to be had. */
    Optional<CompletableFuture<String>> describe(CdpSession session, JsonNode arguments) {
        if (underWay.get() >= MOST_AT_ONCE
                || arguments.size() > MOST_AT_ONCE
                || arguments.valueStream().noneMatch(CdpLoggedObjects::hidesSomething)) {
            return Optional.empty();
        }
        underWay.incrementAndGet();
        List<CompletableFuture<String>> parts =
                arguments.valueStream().map(value -> textOf(session, value)).toList();
        return Optional.of(CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new))
                .thenApply(_ -> {
                    underWay.decrementAndGet();
                    return parts.stream().map(CompletableFuture::join).collect(Collectors.joining(" "));
                }));
    }

    private static CompletableFuture<String> textOf(CdpSession session, JsonNode value) {
        String preview = CdpEventTranslator.textOf(value);
        if (!hidesSomething(value)) {
            return CompletableFuture.completedFuture(preview);
        }
        String function = "function() { return " + PageScripts.LOGGED + "(this); }";
        return session.send(CdpCommand.callFunctionOn(value.path("objectId").asString(""), function, 0))
                .handle((answer, failure) ->
                        failure == null ? answer.at("/result/value").asString(preview) : preview);
    }

    private static boolean hidesSomething(JsonNode value) {
        JsonNode preview = value.path("preview");
        return value.path("subtype").asString("array").equals("array")
                && (preview.path("overflow").asBoolean(false)
                        || preview.path("properties")
                                .valueStream()
                                .anyMatch(property ->
                                        property.path("type").asString("").equals("object")
                                                && !property.path("subtype")
                                                        .asString("")
                                                        .equals("null")));
    }
}
