package dev.deskhand.iii.function;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.control.InputGuard;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.run.TreeListing;
import dev.deskhand.desktop.screenshot.CaptureTarget;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.iii.bus.BusError;
import dev.deskhand.iii.function.FunctionRegistrar.Audience;
import dev.deskhand.iii.function.FunctionRegistrar.Route;
import dev.deskhand.iii.session.BusSession;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.ui.imaging.EncodedPicture;
import java.time.Duration;
import java.util.Base64;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Screenshots, outlines and searches. */
record ObserveFunctions(BusSessions stations, InputGuard guard, ScreenCapturer camera) {
    private static final int LONGEST_WAIT_MS = 30_000;
    private static final Duration BETWEEN_SEARCHES = Duration.ofMillis(100);

    record Observe(
            @Inline SessionRequest of,
            @Arg(orElse = "true") boolean includeImage,

            @Arg(value = "Add a program's tree, with refs; native only", orElse = "false")
            boolean includeA11y,

            @Inline TreeScope within) {}

    record Find(
            @Inline SessionRequest of,

            @Arg(value = "Like dialog > button[name='Save']", verbatim = true)
            String selector,

            @Inline TreeScope within,

            @Arg(value = "Wait this long for a match, at most 30000", min = 0, orElse = "0")
            long timeoutMs) {}

    void offerAt(FunctionRegistrar registrar) {
        registrar.offer(
                "computer::screenshot",
                Audience.AGENTS,
                "See the screen. Its pixels are the coordinates of computer::act.",
                SessionRequest.class,
                _ -> new Route("computer_screenshot", BusErrorMapping.PLAIN),
                (of, call, _) -> look(of, call, this::screenshot));
        registrar.offer(
                "computer::observe",
                Audience.AGENTS,
                "A screenshot, a program's accessibility tree with refs, or both.",
                Observe.class,
                _ -> new Route("computer_observe", BusErrorMapping.READING),
                (observe, call, _) -> {
                    check(observe);
                    return look(observe.of, call, (station, deadline) -> observe(observe, station, deadline));
                });
        registrar.offer(
                "computer::find",
                Audience.AGENTS,
                "Find elements by selector, with refs for computer::act; native only.",
                Find.class,
                _ -> new Route("computer_find", BusErrorMapping.READING),
                (find, call, _) -> {
                    check(find);
                    Selector selector = Selector.parse(find.selector);
                    return look(find.of, call, (station, deadline) -> find(find, selector, station, deadline));
                });
    }

    /** Counts as the fresh look that an agent owes after a person has had the desktop. */
    private JsonNode look(SessionRequest of, Call call, BiFunction<BusSession, Deadline, JsonNode> work) {
        return stations.use(of.sessionId(), call, (station, deadline) -> {
            var reply = new AtomicReference<JsonNode>();
            var _ = guard.look(station.session(), () -> {
                reply.set(work.apply(station, deadline));
                return Result.of("");
            });
            return requireNonNull(reply.get());
        });
    }

    private JsonNode screenshot(BusSession station, Deadline deadline) {
        EncodedPicture picture = picture(station, deadline);
        ObjectNode reply = blocks(station, picture, "");
        reply.withObjectProperty("details")
                .put("width", picture.size().width())
                .put("height", picture.size().height());
        return reply;
    }

    private static void check(Observe observe) {
        if (!observe.includeA11y && !observe.includeImage) {
            throw Failure.invalid("neither an image nor a tree is asked for", "set include_a11y");
        } else if (!observe.includeA11y && !observe.within.equals(TreeScope.USUAL)) {
            throw Failure.invalid("the scope fields describe a tree", "set include_a11y");
        }
        observe.within.check();
    }

    private JsonNode observe(Observe observe, BusSession station, Deadline deadline) {
        EncodedPicture picture = observe.includeImage ? picture(station, deadline) : null;
        TreeListing sheet = null;
        String tree = "";
        try {
            if (observe.includeA11y) {
                sheet = new Trees(station, observe.within).outline(deadline);
                tree = "\n" + sheet.text();
            }
        } catch (Failure failure) {
            BusError error = BusErrorMapping.READING.of(failure);
            boolean emptyForeground =
                    isAbsence(failure) && observe.within.appName() == null && observe.within.appPid() == null;
            if (picture == null
                    || !(emptyForeground
                            || Set.of("unsupported_session", "permission_denied", "backend_error", "busy")
                                    .contains(error.code()))) {
                throw failure;
            }
            tree = "\na11y tree unavailable: " + error.line();
        }
        ObjectNode reply = blocks(station, picture, tree);
        ObjectNode details = reply.withObjectProperty("details")
                .set("screen", Json.tree(picture == null ? station.screen() : picture.size()));
        if (sheet != null) {
            details.put("truncated", Trees.isTruncated(sheet.tree()));
        }
        return reply;
    }

    private static void check(Find find) {
        find.within.check();
        if (find.timeoutMs > LONGEST_WAIT_MS) {
            throw Failure.invalid("timeout_ms is " + find.timeoutMs, "give 0 to " + LONGEST_WAIT_MS);
        } else if (find.timeoutMs > 0 && find.within.rootRef() != null) {
            throw Failure.invalid("timeout_ms does not go with root_ref", "wait in the whole program instead");
        }
    }

    private static JsonNode find(Find find, Selector selector, BusSession station, Deadline deadline) {
        long startNanos = System.nanoTime();
        Deadline patience = deadline.within(Duration.ofMillis(find.timeoutMs));
        Trees.Search last = null;
        while (true) {
            try {
                last = new Trees(station, find.within).search(selector, deadline);
            } catch (Failure failure) {
                boolean passing =
                        failure.code() == Code.RATE_LIMITED || (isAbsence(failure) && find.within.appPid() == null);
                if (!passing || (last == null && patience.expired())) {
                    throw failure;
                }
            }
            if (last != null && (last.matches() > 0 || patience.expired())) {
                return Json.object()
                        .put("tree", last.sheet().text())
                        .put("matches", last.matches())
                        .put("truncated", Trees.isTruncated(last.sheet().tree()))
                        .put(
                                "waited_ms",
                                Duration.ofNanos(System.nanoTime() - startNanos).toMillis());
            }
            patience.idle(BETWEEN_SEARCHES);
        }
    }

    private static boolean isAbsence(Failure failure) {
        return failure.code() == Code.NO_SUCH_APP
                || (failure.code() == Code.NO_TREE && !failure.details().containsKey(Elements.UNREACHABLE));
    }

    private EncodedPicture picture(BusSession station, Deadline deadline) {
        try {
            return camera.take(
                            station.session(),
                            new CaptureTarget.Main(),
                            station.film(),
                            deadline.within(station.commandLimit()))
                    .picture();
        } catch (Failure failure) {
            throw failure.with(BusErrorMapping.OF_DRIVER, true);
        }
    }

    private static ObjectNode blocks(BusSession station, @Nullable EncodedPicture picture, String more) {
        String id = station.session().id();
        ObjectNode reply = Json.object();
        ArrayNode content = reply.putArray("content");
        ObjectNode details = reply.putObject("details").put("session_id", id);
        String heading = "Accessibility tree of session " + id;
        if (picture != null) {
            content.addObject()
                    .put("type", "image")
                    .put("mime", picture.format().mime())
                    .put("data", Base64.getEncoder().encodeToString(picture.bytes()));
            details.put("mime", picture.format().mime());
            heading = "Desktop of session " + id + " (" + picture.size() + ", " + picture.bytes().length + " bytes)";
        }
        content.addObject().put("type", "text").put("text", heading + more);
        return reply;
    }
}
