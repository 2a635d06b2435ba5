package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a piece of text in a field, a document or a window, and selects it so that keys and commands apply to it. */
public final class PhraseSelection {
    private static final int MOST_CHARS = 4_000_000;

    /** How far the caret is moved by keys, where nothing else selects. */
    private static final int MOST_KEYS = 400;

    /** One occurrence. {@code earlier} counts those before it in the same element. */
    private record Place(Element holder, int earlier, int index) {}

    private final LiveElement live;
    private final String phrase;
    private final Place place;

    /**
     * Sends nothing yet.
     *
     * @param occurrence from 1; null if there must be only one
     */
    public PhraseSelection(
            ElementReader reader, ElementScope scope, String phrase, @Nullable Integer occurrence, Deadline deadline) {
        TreeQuery query = TreeQuery.of(scope)
                .withOffscreen(true)
                .limitedTo(ScopeArguments.WHOLE_TREE_NODES, TreeQuery.DEEPEST)
                .within(deadline.remaining().dividedBy(2))
                .withValues(EnumSet.allOf(ElementRole.class), MOST_CHARS);
        ElementTree tree = reader.readWhenReady(query, deadline);
        Element root = OnlyMatch.windowInUse(tree.root());
        this.phrase = phrase;
        List<Place> places = placesIn(
                root,
                element -> element.is(ElementState.EDITABLE) || element.role().isTextInput());
        if (places.isEmpty()) {
            places = placesIn(
                    root,
                    element -> !MenuEntries.isEntry(element) && !element.role().isWindow());
        }
        place = chosen(
                places,
                occurrence,
                TreeText.cuts(tree, query).map(note -> " " + note).orElse(""));
        live = new LiveElement(reader, place.holder.id(), deadline);
    }

    /** The ref, role and name of the element that holds the text. */
    public String label() {
        return live.label();
    }

    public ElementScope program() {
        return live.program();
    }

    public ElementActionResult perform() {
        return live.sent.reporting(() -> {
            var input = new ElementInput(live);
            input.raiseWindow();
            boolean editable = live.element().is(ElementState.EDITABLE);
            // A field may select all its text when it gets the focus, so that comes first.
            if (editable && !live.refresh().is(ElementState.FOCUSED) && !live.ask(Verb.FOCUS, "")) {
                input.focus();
            }
            Elements elements = live.desktop().elements();
            Optional<Boolean> selected = Failure.tolerating(
                    Set.of(Code.NOT_SUPPORTED),
                    () -> live.soon(
                            () -> elements.selectText(place.holder.id(), phrase, place.earlier, live.deadline)));
            if (selected.orElse(false)) {
                return new ElementActionResult(live.shown(), Way.ACCESSIBILITY, true, "it is selected");
            } else if (selected.isPresent() || !editable) {
                throw new Failure(
                        Code.NOT_SUPPORTED,
                        label() + " did not select the text",
                        "select it with computer_drag or the keys");
            }
            byKeys(input);
            return new ElementActionResult(live.shown(), Way.KEYS, false, "the selection cannot be read back here");
        });
    }

    private void byKeys(ElementInput input) {
        int skipped = characters(textOf(place.holder).substring(0, place.index));
        if (skipped + characters(phrase) > MOST_KEYS) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "text is selected by keys on this desktop, and this lies too far into " + label(),
                    "use the program's own search, which selects what it finds");
        }
        input.focus();
        input.press(input.commandKey(), input.commandKey().equals("meta") ? "up" : "home");
        IntStream.range(0, skipped).forEach(_ -> input.press("right"));
        IntStream.range(0, characters(phrase)).forEach(_ -> input.press("shift", "right"));
    }

    /** As the caret counts them. */
    private static int characters(String text) {
        return (int) Pattern.compile("\\X").matcher(text).results().count();
    }

    /** An element counts only if nothing inside it holds the phrase, since a container may repeat its children's text. */
    private List<Place> placesIn(Element element, Predicate<Element> searched) {
        var places = new ArrayList<Place>();
        element.children().forEach(child -> places.addAll(placesIn(child, searched)));
        if (places.isEmpty() && searched.test(element) && !element.is(ElementState.SECRET)) {
            String text = textOf(element);
            for (int at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + phrase.length())) {
                places.add(new Place(element, places.size(), at));
            }
        }
        return places;
    }

    private static String textOf(Element element) {
        return element.value() != null ? element.value() : element.name();
    }

    private static Place chosen(List<Place> places, @Nullable Integer occurrence, String unread) {
        if (places.isEmpty()) {
            throw new Failure(
                    Code.ELEMENT_NOT_FOUND,
                    "no one field or paragraph holds that text" + unread,
                    "give it exactly as computer_read shows it, within one paragraph");
        } else if (occurrence == null ? places.size() > 1 : occurrence > places.size()) {
            throw new Failure(
                            occurrence == null ? Code.AMBIGUOUS_TARGET : Code.ELEMENT_NOT_FOUND,
                            "that text occurs " + Texts.count(places.size(), "time") + unread,
                            "give occurrence, from 1 to " + places.size() + ", or more of the text")
                    .with("matches", places.size());
        }
        return places.get(occurrence == null ? 0 : occurrence - 1);
    }
}
