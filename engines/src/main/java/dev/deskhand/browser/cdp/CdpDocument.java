package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.PageScripts;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A document, reached through our script in a world that the page's scripts cannot see. */
final class CdpDocument implements FrameDocument {
    private final String frame;
    private final CdpSession session;
    private final CdpFrames frames;
    private final String agent;
    private volatile boolean gone;
    private volatile @Nullable String listenerEvent;

    private CdpDocument(String frame, CdpSession session, CdpFrames frames, String agent) {
        this.frame = frame;
        this.session = session;
        this.frames = frames;
        this.agent = agent;
    }

    static CdpDocument in(String frame, CdpSession session, CdpFrames frames, Deadline deadline) {
        int world = session.call(CdpCommand.createIsolatedWorld(frame), deadline)
                .path("executionContextId")
                .asInt();
        JsonNode agent = resultOf(session.call(CdpCommand.evaluate(PageScripts.AGENT, world), deadline));
        return new CdpDocument(frame, session, frames, agent.path("objectId").asString());
    }

    @Override
    public String answer(String request, Deadline deadline) {
        return invoke("function(request) { return this.answer(request); }", request, deadline)
                .path("value")
                .asString();
    }

    @Override
    public Optional<FrameDocument> inside(int frameElement, Deadline deadline) {
        JsonNode node =
                onElement(frameElement, deadline, CdpCommand::describeNode).path("node");
        return node.has("frameId")
                ? Optional.of(frames.document(node.path("frameId").asString(), session, deadline))
                : Optional.empty();
    }

    @Override
    public void setFiles(int input, List<Path> files, Deadline deadline) {
        onElement(input, deadline, object -> CdpCommand.setFileInputFiles(object, files));
    }

    @Override
    public void findListeners(Deadline deadline) {
        if (listenerEvent == null) {
            listenerEvent = invoke("function() { return this.listenerEvent; }", 0, deadline)
                    .path("value")
                    .asString();
        }
        // The session runs commands in order, so the outline that follows need not wait for this answer.
        frames.pageWorld(frame, session)
                .ifPresent(world -> session.tell(CdpCommand.evaluateWithConsoleApi(
                        PageScripts.LISTENERS + "('" + listenerEvent + "', getEventListeners)", world)));
    }

    @Override
    public void runInPage(String expression, Deadline deadline) {
        frames.pageWorld(frame, session).ifPresent(world -> session.tell(CdpCommand.evaluate(expression, world)));
    }

    @Override
    public boolean gone() {
        return gone;
    }

    void retire() {
        gone = true;
    }

    private JsonNode onElement(int number, Deadline deadline, Function<String, CdpCommand> command) {
        JsonNode element = invoke("function(n) { try { return this.elementAt(n); } catch {} }", number, deadline);
        if (!element.has("objectId")) {
            throw BrowserFailures.destroyed();
        }
        try {
            return session.call(command.apply(element.path("objectId").asString()), deadline);
        } finally {
            session.tell(CdpCommand.releaseObject(element.path("objectId").asString()));
        }
    }

    private JsonNode invoke(String function, Object argument, Deadline deadline) {
        if (gone) {
            throw BrowserFailures.destroyed();
        }
        try {
            return resultOf(session.call(CdpCommand.callFunctionOn(agent, function, argument), deadline));
        } catch (Failure failure) {
            // A cancellation with this code only means that a navigation began, and it may yet be called off.
            if (failure.code() == Code.EXECUTION_CONTEXT_DESTROYED
                    && deadline.cancellation().reason().isEmpty()) {
                retire();
            }
            throw failure;
        }
    }

    private static JsonNode resultOf(JsonNode answer) {
        if (answer.has("exceptionDetails")) {
            String thrown = answer.at("/exceptionDetails/exception/description").asString("");
            throw BrowserFailures.protocol(thrown.lines().findFirst().orElse("a script of ours was stopped"));
        }
        return answer.path("result");
    }
}
