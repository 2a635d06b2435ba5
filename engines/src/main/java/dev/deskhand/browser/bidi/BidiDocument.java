package dev.deskhand.browser.bidi;

import dev.deskhand.browser.bidi.BidiCommand.World;
import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.PageScripts;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A document, reached through our script in a world that the page's scripts cannot see. */
final class BidiDocument implements FrameDocument {
    /** Firefox tells of a navigation only once it has begun, which is later than the answer about the click that caused it. */
    private static final String AGENT = "(agent => { globalThis.navigation?.addEventListener('navigate', event => {"
            + " if (!event.destination.sameDocument && event.downloadRequest === null) agent.leaving = event; });"
            + " return agent; })(" + PageScripts.AGENT + ")";

    private static final String ANSWER = "async (agent, request) => { const answer = await agent.answer(request);"
            + " const leaving = agent.leaving && !agent.leaving.defaultPrevented; agent.leaving = null;"
            + " return (leaving ? '!' : ' ') + answer; }";

    private final BidiConnection connection;
    private final BidiTab tab;
    private final String context;
    private final Map<String, String> agent;
    private volatile boolean gone;

    private BidiDocument(BidiConnection connection, BidiTab tab, String context, String handle) {
        this.connection = connection;
        this.tab = tab;
        this.context = context;
        agent = Map.of("handle", handle);
    }

    static BidiDocument in(BidiConnection connection, BidiTab tab, String context, Deadline deadline) {
        JsonNode agent = resultOf(connection.call(BidiCommand.evaluate(context, World.OURS, AGENT), deadline));
        return new BidiDocument(connection, tab, context, agent.path("handle").asString());
    }

    @Override
    public String answer(String request, Deadline deadline) {
        long attempts = tab.navigation().attempts();
        long moves = tab.navigation().moves();
        String answer = invoke(ANSWER, BidiCommand.text(request), deadline)
                .path("value")
                .asString();
        if (answer.startsWith("!")
                && context.equals(tab.id())
                && attempts == tab.navigation().attempts()
                && moves == tab.navigation().moves()) {
            tab.navigation().requested();
        }
        return answer.substring(1);
    }

    @Override
    public Optional<FrameDocument> inside(int frameElement, Deadline deadline) {
        JsonNode window = onElement("element.contentWindow", frameElement, deadline);
        return Optional.of(window.at("/value/context").asString(""))
                .filter(frame -> !frame.isEmpty())
                .map(frame -> tab.documentOf(frame, deadline));
    }

    @Override
    public void setFiles(int input, List<Path> files, Deadline deadline) {
        connection.call(
                BidiCommand.setFiles(
                        context,
                        onElement("element", input, deadline).path("sharedId").asString(),
                        files),
                deadline);
    }

    @Override
    public void runInPage(String expression, Deadline deadline) {
        connection.call(
                BidiCommand.callFunction(context, World.PAGE, "() => { " + expression + "; }", List.of()), deadline);
    }

    @Override
    public boolean gone() {
        return gone;
    }

    void retire() {
        gone = true;
    }

    private JsonNode onElement(String wanted, int number, Deadline deadline) {
        String function =
                "(agent, n) => { try { const element = agent.elementAt(n); return " + wanted + "; } catch {} }";
        JsonNode found = invoke(function, Map.of("type", "number", "value", number), deadline);
        if (found.path("type").asString("").equals("undefined")) {
            throw BrowserFailures.destroyed();
        }
        return found;
    }

    private JsonNode invoke(String function, Object argument, Deadline deadline) {
        if (gone) {
            throw BrowserFailures.destroyed();
        }
        try {
            return resultOf(connection.call(
                    BidiCommand.callFunction(context, World.OURS, function, List.of(agent, argument)), deadline));
        } catch (Failure failure) {
            // A cancellation with this code only means that a navigation began, and it may yet be called off.
            if (failure.code() == Code.EXECUTION_CONTEXT_DESTROYED
                    && deadline.cancellation().reason().isEmpty()) {
                retire();
            }
            throw failure;
        }
    }

    /** The value of one of our own scripts. */
    static JsonNode resultOf(JsonNode answer) {
        if (answer.has("exceptionDetails")) {
            throw BrowserFailures.protocol(
                    answer.at("/exceptionDetails/text").asString("a script of ours was stopped"));
        }
        return answer.path("result");
    }
}
