package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.keys.KeyChord;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Presses keys, chooses options and uploads, and reads back what the page took. */
public record PageFields(PageAccess access) {
    /** The values of the options of a select element, or the labels of those that a page draws itself. */
    public record Chosen(List<String> values, FieldOutcome outcome) {}

    public void press(@Nullable PageTarget target, KeyChord chord) {
        FrameDocument document = target == null
                ? access.retrying(access::document)
                : new TargetFinder(access).use(target, element -> {
                    access.unobstructed(access.ask(element, "focus"), target);
                    return element.document();
                });
        access.deliver(PageInput.holding(chord.held(), PageInput.tap(chord.key())), document);
    }

    public Chosen select(PageTarget target, List<String> values) {
        Supplier<Chosen> choosing = new TargetFinder(access).use(target, element -> {
            JsonNode offer = access.unobstructed(access.ask(element, "choose", values, false), target);
            if (offer.has("unfit")) {
                JsonNode facts = access.unobstructed(access.ask(element, "beginChoosing", values), target);
                if (facts.has("unfit")) {
                    throw target.unfit(
                            "is no select element, combo box or list", "click it, and then click the option");
                }
                return () -> new ComboBoxes(access, target, element, facts).choose();
            } else if (offer.has("single")) {
                throw Failure.invalid(target + " takes one value", "give one");
            } else if (offer.has("missing")) {
                throw noOption(target, values.get(offer.path("missing").asInt()), offer);
            }
            return () -> SecondLook.after(
                    access, element, () -> selectNatively(target, element, values), Chosen::outcome, (chosen, loss) -> {
                        if (loss == SecondLook.Loss.CHANGED) {
                            throw undone(target);
                        }
                        return chosen;
                    });
        });
        return choosing.get();
    }

    /** The ref of the radio button with that label or value in the group. */
    public String radioIn(PageTarget group, String value) {
        return new TargetFinder(access).use(group, element -> {
            JsonNode offer = access.ask(element, "radioFor", value);
            if (!offer.has("id")) {
                throw noOption(group, value, offer);
            }
            return access.page()
                    .refs()
                    .of(new PageElement(element.document(), offer.path("id").asInt(), element.frame()));
        });
    }

    private Failure noOption(PageTarget target, String value, JsonNode offer) {
        String labels = offer.path("labels")
                .valueStream()
                .map(label -> access.mask().quote(label.asString(), 60))
                .collect(Collectors.joining(", "));
        return new Failure(
                Code.ELEMENT_NOT_FOUND,
                target + " has no option " + access.mask().quote(value, 100),
                "its first options are " + labels);
    }

    static Failure undone(PageTarget target) {
        return new Failure(
                Code.NOT_ACTIONABLE, "the page undid the choice in " + target, "see why with browse_snapshot");
    }

    private Chosen selectNatively(PageTarget target, PageElement select, List<String> values) {
        Optional<JsonNode> made = change(select, "choose", values, true);
        if (!access.interrupted()) {
            access.deliver(List.of(), select.document());
        }
        if (made.isEmpty()) {
            return new Chosen(values, FieldOutcome.UNREAD);
        } else if (!made.get().path("kept").asBoolean(false)) {
            throw undone(target);
        }
        JsonNode selected = made.get().path("values");
        FieldCheck check = FieldCheck.of(
                target,
                select,
                (again, element) -> again.ask(element, "selectedValues").equals(selected));
        return new Chosen(selected.valueStream().map(JsonNode::asString).toList(), FieldOutcome.held(check));
    }

    /**
     * Takes the focus from the field that has it, so that the page does to it now what it would do at the click.
     *
     * @param click null gives the focus back afterwards
     */
    public void leave(PageTarget lastField, @Nullable PageTarget click) {
        var finder = new TargetFinder(access);
        PageTarget near = click == null ? lastField : click;
        List<PageElement> found =
                finder.visible(near).map(TargetFinder.Parts::read).orElse(List.of());
        FrameDocument document =
                found.isEmpty() ? access.document() : found.getFirst().document();
        Integer next =
                click == null || found.isEmpty() ? null : found.getFirst().id();
        var _ = access.askDocument(document, "leaveField", next, click == null);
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
    Optional<JsonNode> change(PageElement element, String request, Object... values) {
        return access.sent().send(() -> askUnlessGone(element, request, values), _ -> true);
    }

    Optional<JsonNode> askUnlessGone(PageElement element, String request, Object... values) {
        return access.unlessInterrupted(
                () -> access.unlessLeaving(limit -> access.until(limit).ask(element, request, values)));
    }
}
