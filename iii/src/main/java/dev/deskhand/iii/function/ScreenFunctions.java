package dev.deskhand.iii.function;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.run.TreeListing;
import dev.deskhand.desktop.screenshot.DesktopScreenshot;
import dev.deskhand.iii.bus.BusError;
import dev.deskhand.iii.session.BusSession;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.ui.imaging.EncodedPicture;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Screenshots, outlines and the screencast. */
record ScreenFunctions(BusSessions sessions, BusTools tools) {
    /** The walk stops by itself after five seconds, which the tool allows four fifths of its time. */
    private static final int OUTLINE_MS = 6250;

    private static final Set<String> PICTURE_STILL_HELPS =
            Set.of("unsupported_session", "permission_denied", "backend_error", "busy");

    record Observe(
            @Inline SessionRequest of,
            @Arg(orElse = "true") boolean includeImage,

            @Arg(value = "Add a program's tree, with refs; native only", orElse = "false")
            boolean includeA11y,

            @Inline TreeScope within) {}

    record Frame(
            @Inline SessionRequest of,

            @Arg(value = "Leave the image out if it is still this one", min = 0) @Nullable
            Long sinceFrame) {}

    void offerAt(ComputerFunctions functions) {
        functions.offer("computer::screenshot", SessionRequest.class, of -> screenshot(sessions.named(of.sessionId())));
        functions.offer("computer::observe", Observe.class, BusErrorMapping.ELEMENTS, (observe, _) -> {
            check(observe);
            return observe(observe, sessions.named(observe.of.sessionId()));
        });
        functions.offer("computer::screencast::start", SessionRequest.class, of -> {
            BusSession session = sessions.named(of.sessionId());
            // Only who may take a screenshot may watch.
            var _ = capture(session);
            session.setScreencast(true);
            return Map.of("ok", true);
        });
        functions.offer("computer::screencast::stop", SessionRequest.class, of -> {
            sessions.find(of.sessionId()).ifPresent(session -> session.setScreencast(false));
            return Map.of("ok", true);
        });
        functions.offer(
                "computer::frame",
                Frame.class,
                frame -> sessions.named(frame.of.sessionId()).screencast().fetch(frame.sinceFrame));
    }

    private JsonNode screenshot(BusSession session) {
        EncodedPicture shot = capture(session);
        ObjectNode reply = blocks(session, shot, "");
        reply.withObjectProperty("details")
                .put("width", shot.size().width())
                .put("height", shot.size().height());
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

    private JsonNode observe(Observe observe, BusSession session) {
        EncodedPicture shot = observe.includeImage ? BusErrorMapping.PLAIN.around(() -> capture(session)) : null;
        TreeListing listing = null;
        String tree = "";
        try {
            if (observe.includeA11y) {
                listing = session.asOnlyAccessibilityCall(() -> outline(observe.within, session));
                tree = "\n" + listing.text();
            }
        } catch (Failure failure) {
            BusError error = BusErrorMapping.ELEMENTS.of(failure);
            boolean emptyForeground = BusErrorMapping.isAbsence(failure)
                    && observe.within.appName() == null
                    && observe.within.appPid() == null;
            if (shot == null || !(emptyForeground || PICTURE_STILL_HELPS.contains(error.code()))) {
                throw failure;
            }
            tree = "\na11y tree unavailable: " + error.line();
        }
        ObjectNode reply = blocks(session, shot, tree);
        ObjectNode details = reply.withObjectProperty("details")
                .set("screen", Json.tree(shot == null ? session.screen() : shot.size()));
        if (listing != null) {
            details.put("truncated", BusListings.isTruncated(listing.tree()));
        }
        return reply;
    }

    private TreeListing outline(TreeScope within, BusSession session) {
        BooleanSupplier disturbed = session.gestures().watch();
        ObjectNode arguments =
                within.toArguments(session).put("include_offscreen", true).put("timeout_ms", OUTLINE_MS);
        ElementTree tree = BusTools.valueOf(tools.call("computer_observe", session, arguments), ElementTree.class);
        return session.refs().replace(BusListings.outline(tree), within.rootRef(), disturbed);
    }

    private EncodedPicture capture(BusSession session) {
        Result result = tools.call(
                "computer_screenshot",
                session,
                BusTools.on(session).put("format", "jpeg").put("max_dimension", session.longEdge()));
        return BusTools.valueOf(result, DesktopScreenshot.class).picture();
    }

    private static ObjectNode blocks(BusSession session, @Nullable EncodedPicture shot, String more) {
        String id = session.id();
        ObjectNode reply = Json.object();
        ArrayNode content = reply.putArray("content");
        ObjectNode details = reply.putObject("details").put("session_id", id);
        String heading = "Accessibility tree of session " + id;
        if (shot != null) {
            content.addObject()
                    .put("type", "image")
                    .put("mime", shot.format().mime())
                    .put("data", Base64.getEncoder().encodeToString(shot.bytes()));
            details.put("mime", shot.format().mime());
            heading = "Desktop of session " + id + " (" + shot.size() + ", " + shot.bytes().length + " bytes)";
        }
        content.addObject().put("type", "text").put("text", heading + more);
        return reply;
    }
}
