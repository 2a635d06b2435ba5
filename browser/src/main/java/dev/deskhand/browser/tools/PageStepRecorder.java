package dev.deskhand.browser.tools;

import dev.deskhand.browser.page.PageAccess;
import dev.deskhand.browser.page.PageTarget;
import dev.deskhand.browser.page.PageWords;
import dev.deskhand.browser.page.PicturedPoints;
import dev.deskhand.browser.page.PicturedPoints.Pixel;
import dev.deskhand.browser.page.TargetFinder;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.browser.session.OpenPages;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.flow.FlowStep;
import dev.deskhand.core.flow.StepRecorder;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.ToolTraits;
import dev.deskhand.ui.tree.SecretFields;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Records the {@code browse_*} calls that act or wait, with targets that hold on another day in place of refs. */
final class PageStepRecorder implements StepRecorder {
    private static final int LOOK_LIMIT_MS = 2500;
    private static final String COUNTED =
            "an element of the page has no name of its own, so it is found by its position among others";

    private static final String OPEN_BEFORE =
            "this page was open before the recording, and its state and logins are not part of the flow";
    private static final Set<PageTraits> ON_A_PAGE =
            EnumSet.of(PageTraits.ACTION, PageTraits.DRAG, PageTraits.TYPE, PageTraits.WAIT);

    /**
     * An element, as the page describes it for a recording.
     *
     * @param inWords whether the given target named only some words of its text
     */
    private record Located(String target, boolean counted, String label, boolean secret, boolean inWords) {}

    private final PageCalls calls;
    private boolean opened;

    PageStepRecorder(PageCalls calls) {
        this.calls = calls;
    }

    @Override
    public ToolTraits starter() {
        return PageTraits.OPEN;
    }

    @Override
    public Function<Result, List<FlowStep>> prepare(Call call) {
        String tool = call.tool().name();
        var traits = (PageTraits) call.tool().traits().orElseThrow();
        ObjectNode arguments = FlowStep.lasting(call.arguments(), Set.of("observe", "session_id"));
        boolean onRef = arguments.has("selector")
                && PageTarget.selector(arguments.path("selector").asString("")).isRef();
        if (traits == PageTraits.COMPOSITE
                || Set.of("list", "get").contains(arguments.path("action").asString(""))
                || (traits == PageTraits.WAIT && onRef)) {
            return _ -> List.of();
        } else if (traits == PageTraits.COOKIES || onRef) {
            return _ -> List.of(FlowStep.stop(
                    "a call of " + tool + " was left out, since it " + (onRef ? "named a ref" : "may hold a login")));
        }
        var steps = new ArrayList<FlowStep>();
        if (!opened && ON_A_PAGE.contains(traits)) {
            OpenPage page = calls.page(pageIn(arguments), call);
            ObjectNode open =
                    Json.object().put("url", calls.session(call).mask().apply(page.url()));
            steps.add(FlowStep.of(
                            "browse_open", page.name().equals(OpenPages.MAIN) ? open : open.put("page", page.name()))
                    .remarking(OPEN_BEFORE));
        }
        steps.add(stepOf(tool, traits, arguments, call));
        return _ -> {
            opened |= traits != PageTraits.CLOSE && traits != PageTraits.DIALOG && traits != PageTraits.ROUTE;
            return steps;
        };
    }

    private FlowStep stepOf(String tool, PageTraits traits, ObjectNode arguments, Call call) {
        FlowStep step = FlowStep.of(tool, arguments);
        if ((arguments.has("x") || arguments.has("path")) && ON_A_PAGE.contains(traits) && !arguments.has("origin")) {
            step = anchorPixels(tool, arguments, call) ? step.remarking(COUNTED) : step;
        }
        Optional<Located> field = Optional.empty();
        for (String key : traits == PageTraits.DRAG ? List.of("from", "to", "origin") : List.of("target", "at")) {
            if (arguments.has(key)) {
                PageTarget given = PageTarget.parse(arguments.path(key).asString(""));
                field = locate(given, pageIn(arguments), call);
                boolean keepsOwn = !given.isRef()
                        && (given.text().isEmpty()
                                || field.filter(found -> !found.counted && !found.inWords)
                                        .isEmpty());
                if (!keepsOwn) {
                    Located found = field.orElseThrow(() ->
                            new Failure(Code.ELEMENT_NOT_FOUND, "no target but its ref names the element", "use css="));
                    arguments.put(key, found.target);
                    step = found.counted ? step.remarking(COUNTED) : step;
                }
            }
        }
        if (traits == PageTraits.TYPE && arguments.has("text")) {
            return step.typing(
                    "text",
                    field.map(Located::label).orElse(""),
                    field.filter(found -> !found.secret).isPresent());
        }
        return arguments.has("prompt_text") ? step.typing("prompt_text", "answer", false) : step;
    }

    /** Puts the element under a screenshot's pixel in its place, and tells whether that has to be found by counting. */
    private boolean anchorPixels(String tool, ObjectNode arguments, Call call) {
        var pixels = new ArrayList<Pixel>();
        Stream.concat(
                        Stream.of(arguments).filter(own -> own.has("x")),
                        arguments.path("path").valueStream())
                .forEach(pixel -> pixels.add(
                        new Pixel(pixel.path("x").asDouble(0), pixel.path("y").asDouble(0))));
        if (pixels.isEmpty()) {
            return false;
        }
        return calls.look(pageIn(arguments), LOOK_LIMIT_MS, call, access -> {
            PicturedPoints at = PicturedPoints.of(access, pixels, !tool.equals("browse_scroll"));
            Located anchor = describe(access, at.first().element(), "")
                    .orElseThrow(() -> new Failure(
                            Code.ELEMENT_NOT_FOUND, "no target names the element under the point", "use css="));
            ArrayNode offsets = Json.array();
            at.points()
                    .forEach(point -> offsets.addObject()
                            .put("x", Math.round(point.x() - at.first().corner().x()))
                            .put("y", Math.round(point.y() - at.first().corner().y())));
            arguments.remove(List.of("x", "y"));
            switch (tool) {
                case "browse_drag" -> arguments.put("origin", anchor.target).set("path", offsets);
                case "browse_scroll" -> arguments.put("at", anchor.target).set("at_position", offsets.get(0));
                default -> arguments.put("target", anchor.target).set("position", offsets.get(0));
            }
            return anchor.counted;
        });
    }

    private Optional<Located> locate(PageTarget given, @Nullable String page, Call call) {
        try {
            return calls.look(
                    page,
                    LOOK_LIMIT_MS,
                    call,
                    access -> describe(
                            access, new TargetFinder(access).use(given, found -> found), PageWords.namedBy(given)));
        } catch (Failure _) {
            // The call itself may wait longer, or fail.
            return Optional.empty();
        }
    }

    private static Optional<Located> describe(PageAccess access, PageElement element, String words) {
        JsonNode facts = access.ask(element, "locate");
        String label = access.mask().cut(facts.path("label").asString(""), 80);
        boolean secret = facts.path("password").asBoolean(true) || SecretFields.isSecretName(label);
        boolean inWords =
                !words.isEmpty() && access.ask(element, "isPartOfText", words).asBoolean(false);
        return facts.path("targets")
                .valueStream()
                .map(JsonNode::asString)
                .filter(target -> access.mask().apply(target).equals(target)
                        && new TargetFinder(access).namesOnly(PageTarget.parse(target), element))
                .findFirst()
                .map(target -> new Located(target, target.contains(":nth-"), label, secret, inWords));
    }

    private static @Nullable String pageIn(JsonNode arguments) {
        return arguments.has("page") ? arguments.path("page").asString("").strip() : null;
    }
}
