package dev.deskhand.browser.page;

import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Types, presses keys, chooses options and uploads, and reads back what the page took. */
public record PageFields(PageAccess access) {
    /** What to type: a text, or else the secret of that name. */
    public record Entry(@Nullable String text, @Nullable String secret) {}

    /** What came of typing. */
    public enum Typed {
        /** The field holds exactly the text. */
        EXACT,
        /** The page reshaped it, as a length limit or a mask does. */
        ALTERED,
        /** The field went away, or a dialog came, before it could be read. */
        UNREAD
    }

    /** A field that has the focus, and what is to go into it. */
    private record Ready(
            PageElement field, String text, String before, boolean picked, boolean rich, boolean needsEndKey) {}

    public Typed type(PageTarget target, Entry entry, boolean clear) {
        Ready ready = new TargetFinder(access).use(target, element -> ready(element, target, entry, clear));
        PageElement field = ready.field;
        if (ready.picked) {
            Optional<JsonNode> set = change(field, "pick", ready.text);
            if (set.filter(answer -> answer.has("refusedBy")).isPresent()) {
                throw Failure.invalid(
                        "the " + set.get().path("refusedBy").asString() + " field does not take that text",
                        "write it as HTML does, like 2024-12-31, 23:59, 2024-12-31T23:59, #ff0000, or a number in range");
            }
        } else {
            var strokes = new ArrayList<PageInput>();
            if (ready.needsEndKey) {
                strokes.addAll(PageInput.tap(NamedKey.END));
            }
            if (!ready.text.isEmpty()) {
                strokes.add(new PageInput.Insert(ready.text));
            } else if (clear) {
                strokes.addAll(PageInput.tap(NamedKey.DELETE));
            }
            access.deliver(strokes, field.document());
        }
        String after = access.interrupted()
                ? null
                : askUnlessGone(field, "contentOf").map(JsonNode::asString).orElse(null);
        if (after == null) {
            return Typed.UNREAD;
        }
        String wanted = clear || ready.picked ? ready.text : ready.before + ready.text;
        if (after.equals(wanted)
                || (ready.picked && after.equalsIgnoreCase(wanted))
                || (ready.rich && squeezed(after).equals(squeezed(wanted)))) {
            return Typed.EXACT;
        } else if (after.equals(ready.before)) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    target + " holds what it held before: the page refused the text, or moved it elsewhere",
                    "see the page with browse_snapshot");
        }
        return Typed.ALTERED;
    }

    /** An editor's text has no exact white space. */
    private static String squeezed(String text) {
        return text.replaceAll("[\\s\\u00a0]+", "");
    }

    private Ready ready(PageElement element, PageTarget target, Entry entry, boolean clear) {
        JsonNode found = access.unobstructed(access.ask(element, "fieldFor"), target);
        if (found.has("unfit")) {
            throw target.unfit("is not a text field", "use browse_select, browse_click or browse_upload for it");
        }
        var field = new PageElement(element.document(), found.path("id").asInt(), element.frame());
        String secret = entry.secret();
        String text = secret == null
                ? requireNonNull(entry.text()).replace("\r\n", "\n")
                : access.session().policy().secret(secret, found.path("origin").asString(""));
        if (secret == null && found.path("password").asBoolean()) {
            access.mask().hidePassword(text);
        }
        boolean picked = found.path("picked").asBoolean();
        JsonNode begun =
                picked ? found : access.unobstructed(access.ask(field, "beginTyping", clear, secret != null), target);
        return new Ready(
                field,
                text,
                found.path("content").asString(""),
                picked,
                found.path("rich").asBoolean(),
                begun.has("needsEndKey"));
    }

    public void press(@Nullable PageTarget target, KeyChord chord) {
        FrameDocument document = target == null
                ? access.retrying(access::document)
                : new TargetFinder(access).use(target, element -> {
                    access.unobstructed(access.ask(element, "focus"), target);
                    return element.document();
                });
        access.deliver(PageInput.holding(chord.held(), PageInput.tap(chord.key())), document);
    }

    /** The values that are selected afterwards; empty if the page moved on before they could be read. */
    public Optional<List<String>> select(PageTarget target, List<String> values) {
        Optional<JsonNode> made = new TargetFinder(access).use(target, element -> {
            JsonNode offer = access.unobstructed(access.ask(element, "choose", values, false), target);
            if (offer.has("unfit")) {
                throw target.unfit("is not a select element", "click it, and then click the option");
            } else if (offer.has("single")) {
                throw Failure.invalid(target + " takes one value", "give one");
            } else if (offer.has("missing")) {
                String labels = offer.path("labels")
                        .valueStream()
                        .map(label -> access.mask().quote(label.asString(), 60))
                        .collect(Collectors.joining(", "));
                String missing =
                        access.mask().quote(values.get(offer.path("missing").asInt()), 100);
                throw new Failure(
                        Code.ELEMENT_NOT_FOUND,
                        target + " has no option " + missing,
                        "its first options are " + labels);
            }
            Optional<JsonNode> chosen = change(element, "choose", values, true);

            if (!access.interrupted()) {
                access.deliver(List.of(), element.document());
            }
            return chosen;
        });
        if (made.filter(answer -> !answer.path("kept").asBoolean(false)).isPresent()) {
            throw new Failure(
                    Code.NOT_ACTIONABLE, "the page undid the choice in " + target, "see why with browse_snapshot");
        }
        return made.map(answer ->
                answer.path("values").valueStream().map(JsonNode::asString).toList());
    }

    /** Gives the files to a file input, or to the chooser that a click on the target opens. */
    public void upload(PageTarget target, List<Path> files) {
        record Found(PageElement near, JsonNode input) {}
        Found found = new TargetFinder(access)
                .use(
                        target,
                        element ->
                                new Found(element, access.unobstructed(access.ask(element, "fileInputFor"), target)));
        FrameDocument document = found.near.document();
        TabEvent.ChooserOpened chooser = !found.input.has("id")
                ? chooserOf(target)
                : new TabEvent.ChooserOpened(
                        found.input.path("multiple").asBoolean(false),
                        (chosen, limit) ->
                                document.setFiles(found.input.path("id").asInt(), chosen, limit));
        if (files.size() > 1 && !chooser.multiple()) {
            throw Failure.invalid(target + " takes one file", "give one path");
        }

        access.unlessInterrupted(() -> {
            access.sent().send(() -> chooser.choose().accept(files, access.deadline()));
            return access.deliver(List.of(), document);
        });
    }

    private TabEvent.ChooserOpened chooserOf(PageTarget button) {
        new PagePointer(access).click(new PagePointer.Aim(button, null, false), PagePointer.Click.PLAIN);
        return access.page()
                .awaitChooser(access.deadline().within(Duration.ofSeconds(3)))
                .orElseThrow(() ->
                        button.unfit("was clicked and opened no file chooser", "name the file input or its button"));
    }

    /** Makes a request that runs the page's handlers, which may navigate or open a dialog. */
    private Optional<JsonNode> change(PageElement element, String request, Object... values) {
        return access.sent().send(() -> askUnlessGone(element, request, values), _ -> true);
    }

    private Optional<JsonNode> askUnlessGone(PageElement element, String request, Object... values) {
        return access.unlessInterrupted(
                () -> access.unlessLeaving(limit -> access.until(limit).ask(element, request, values)));
    }
}
