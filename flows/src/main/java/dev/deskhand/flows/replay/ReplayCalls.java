package dev.deskhand.flows.replay;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.toolbox.ToolConnection;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes one step's calls, and finds again what its windows, places and checks name. */
record ReplayCalls(ToolConnection connection, ObjectNode session, Deadline patience) {
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Set<Code> NOT_YET = EnumSet.of(
            Code.ELEMENT_NOT_FOUND, Code.NO_SUCH_APP, Code.NO_SUCH_WINDOW, Code.NO_TREE, Code.NOT_ACTIONABLE);

    /** A window, by its program and its whole title; either may be left out. */
    record WindowName(
            @Arg(min = 0, verbatim = true) @Nullable String app,
            @Arg(min = 0, verbatim = true) @Nullable String title) {}

    /** A point in an element, or with no selector in the step's window: pixels from its corner or a share like 40%, by default its middle. */
    record Place(
            @Arg @Nullable String appName,
            @Arg @Nullable String selector,
            @Arg(orElse = "50%") String x,
            @Arg(orElse = "50%") String y) {
        Place {
            if (!Stream.of(x, y).allMatch(offset -> offset.matches("\\d{1,5}|(100|\\d{1,2}(\\.\\d{1,3})?)%"))) {
                throw Failure.invalid("x and y are neither pixels nor a share", "write them like 120 or \"40%\"");
            }
        }
    }

    record Check(
            @Arg @Nullable String appName,
            @Arg String selector,
            @Arg(orElse = "false") boolean gone,
            @Arg @Nullable String sessionId,
            @Arg(min = 0, max = 120_000) @Nullable Integer timeoutMs) {}

    /** The result's metadata, or its failure thrown. */
    JsonNode call(String tool, ObjectNode arguments) {
        Result result = connection.call(tool, arguments.deepCopy().setAll(session));
        result.failure().ifPresent(failure -> {
            throw failure;
        });
        return Json.tree(result.metadata());
    }

    /** Tries again while the desktop may yet become ready, and only after a failure that says that nothing was sent. */
    <T> T retrying(Supplier<T> attempt) {
        while (true) {
            try {
                return attempt.get();
            } catch (Failure failure) {
                if (failure.sent() != Failure.Sent.NOTHING || !NOT_YET.contains(failure.code()) || patience.expired()) {
                    throw failure;
                }
            }
            patience.idle(POLL);
        }
    }

    void check(Check check) {
        ObjectNode search = Json.object()
                .put("app_name", check.appName)
                .put("selector", check.selector)
                .put("gone", check.gone);
        var _ = retrying(() -> {
            JsonNode found = call(
                    "computer_find",
                    search.put("timeout_ms", patience.remaining().toMillis()));
            if (!check.gone && found.path("matches").asInt(0) == 0) {
                throw notYet(Code.ELEMENT_NOT_FOUND, "nothing came to match");
            }
            return found;
        });
    }

    JsonNode window(WindowName named) {
        List<JsonNode> own = call("computer_windows", Json.object())
                .path("windows")
                .valueStream()
                .filter(window ->
                        named.app == null || window.path("app").asString("").equals(named.app))
                .toList();
        List<JsonNode> fitting = own.stream()
                .filter(window ->
                        named.title == null || window.path("title").asString("").equals(named.title))
                .toList();
        if (fitting.size() > 1) {
            throw new Failure(Code.AMBIGUOUS_TARGET, fitting.size() + " windows fit", "close all but one");
        } else if (fitting.isEmpty()) {
            String others = own.stream()
                    .limit(5)
                    .map(window -> Texts.quote(window.path("title").asString(""), 80))
                    .collect(Collectors.joining(", "));
            throw notYet(
                    Code.NO_SUCH_WINDOW,
                    own.isEmpty() ? "that program shows no window" : "no window has that title, only " + others);
        }
        return fitting.getFirst();
    }

    /** Puts a place's screen position into the arguments, under x and y with the prefix. */
    void locate(Place place, @Nullable JsonNode window, String prefix, ObjectNode arguments) {
        JsonNode bounds = place.selector != null
                ? boundsOf(place)
                : requireNonNull(window).path("bounds");
        int x = bounds.path("x").asInt() + offset(place.x, bounds.path("w").asInt());
        int y = bounds.path("y").asInt() + offset(place.y, bounds.path("h").asInt());
        arguments.put(prefix + "x", x).put(prefix + "y", y);
    }

    private JsonNode boundsOf(Place place) {
        JsonNode found = call(
                "computer_find", Json.object().put("app_name", place.appName).put("selector", place.selector));
        int matches = found.path("matches").asInt(0);
        if (matches > 1) {
            throw new Failure(Code.AMBIGUOUS_TARGET, matches + " elements match", "");
        } else if (!found.at("/elements/0/bounds").isObject()) {
            throw notYet(Code.ELEMENT_NOT_FOUND, matches == 0 ? "nothing matches" : "the element is not on screen");
        }
        return found.at("/elements/0/bounds");
    }

    private static Failure notYet(Code code, String reason) {
        return new Failure(code, reason, "").withSent(Failure.Sent.NOTHING);
    }

    private static int offset(String written, int length) {
        if (written.endsWith("%")) {
            return (int) Math.min(
                    length - 1, Double.parseDouble(written.substring(0, written.length() - 1)) * length / 100);
        } else if (Integer.parseInt(written) >= length) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    "the point is " + written + " pixels in, where there are now only " + length,
                    "make the window larger");
        }
        return Integer.parseInt(written);
    }
}
