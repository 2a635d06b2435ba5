package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.page.FieldKeyboard.Selection;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Chooses options in one combo box or list that the page draws itself, as a person does: open, search, click. */
public final class ComboBoxes {
    /** In a failure's metadata: the field has no such option, and keeps any text that it is given. */
    public static final String TAKES_TEXT = "takes_text";

    /** Longer than the pause in typing after which pages ask their servers. */
    private static final Duration CALM = Duration.ofMillis(900);

    private static final Duration FOR_OPTIONS = Duration.ofSeconds(5);
    private static final Duration FOR_CHOICE = Duration.ofSeconds(2);
    private static final int MOST_LIST_PAGES = 200;

    /** The text in the control's field, and the texts beside it. */
    private record Shown(String text, List<String> pieces) {
        static Shown of(JsonNode answer) {
            return new Shown(
                    answer.path("text").asString(""),
                    answer.path("pieces").valueStream().map(JsonNode::asString).toList());
        }

        boolean inPieces(String label) {
            return pieces.stream().anyMatch(piece -> names(piece, label));
        }

        /** A text that only resembles the label counts if it is new, since it may else be the earlier choice. */
        boolean has(String label, Shown before) {
            List<String> earlier = before.texts();
            return texts().stream()
                    .anyMatch(one -> one.equalsIgnoreCase(label) || (!earlier.contains(one) && names(one, label)));
        }

        private List<String> texts() {
            return Stream.concat(Stream.of(text, String.join(" ", pieces)), pieces.stream())
                    .toList();
        }

        /** A control may show a part of its option's label, or a list of labels. */
        private static boolean names(String shown, String label) {
            String some = words(shown);
            return !some.isBlank()
                    && (some.contains(words(label)) || words(label).contains(some));
        }

        private static String words(String text) {
            return (" " + text.toLowerCase(Locale.ROOT) + " ").replaceAll("[^\\p{L}\\p{N}]+", " ");
        }
    }

    private final PageAccess access;
    private final PageTarget target;
    private final PageElement control;
    private final JsonNode facts;
    private final List<String> chosen = new ArrayList<>();
    private final Shown before;

    /** The labels that were chosen before this call. */
    private final List<String> standing = new ArrayList<>();

    private String searched = "";

    ComboBoxes(PageAccess access, PageTarget target, PageElement named, JsonNode facts) {
        this.access = access;
        this.target = target;
        this.facts = facts;
        control = new PageElement(named.document(), facts.path("id").asInt(), named.frame());
        before = Shown.of(access.ask(control, "choiceShown"));
    }

    PageFields.Chosen choose() {
        List<String> values =
                facts.path("labels").valueStream().map(JsonNode::asString).toList();
        for (String value : values) {
            boolean stayed;
            try {
                stayed = chooseOne(value);
            } catch (Failure failure) {
                throw chosen.isEmpty() ? failure : failure.noting("after choosing " + quoted(chosen));
            }
            if (!stayed) {
                return new PageFields.Chosen(chosen, FieldOutcome.UNREAD);
            }
        }
        close();
        Optional<Shown> after = awaitShown(chosen);
        if (after.isEmpty()) {
            return new PageFields.Chosen(chosen, FieldOutcome.UNREAD);
        } else if (!showsAll(after.get(), chosen)) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    "the option was clicked, but " + target + " " + showing(after.get()),
                    chosen.size() > 1 ? "give one value, if it takes only one" : "see why with browse_snapshot");
        }
        List<String> kept = after.get().pieces.stream()
                .filter(piece ->
                        before.pieces.contains(piece) && chosen.stream().noneMatch(one -> Shown.names(piece, one)))
                .toList();
        FieldCheck check = FieldCheck.of(
                target, control, (again, element) -> showsAll(Shown.of(again.ask(element, "choiceShown")), chosen));
        FieldOutcome held = FieldOutcome.held(check);
        return new PageFields.Chosen(
                chosen, kept.isEmpty() ? held : held.remarking("It still shows " + quoted(kept) + " too."));
    }

    /** Tells whether the page is still there to be asked. */
    private boolean chooseOne(String value) {
        boolean editable = facts.path("editable").asBoolean(false);
        JsonNode offer = offer(value);
        if (editable) {
            offer = search(control, value, value);
        } else if (!offer.path("open").asBoolean(false)) {
            open();
            offer = awaitOffer(value, true);
        }
        if (!editable && !isFound(offer) && offer.hasNonNull("search")) {
            offer = search(element(offer.path("search")), value, value);
        }
        if (!isFound(offer)
                && before.pieces.stream().anyMatch(value::equalsIgnoreCase)
                && !facts.path("list").asBoolean(false)) {
            // Many lists leave out what is chosen already.
            restore();
            chosen.add(value);
            return true;
        }
        if (!isFound(offer) && offer.path("labels").isEmpty() && offer.hasNonNull("search") && value.length() > 3) {
            // The page may search for a name alone, and show it with more.
            String start =
                    value.matches("(?s)[^,(]{2,}[,(].*") ? value.split("[,(]", 2)[0].strip() : value.substring(0, 3);
            offer = search(element(offer.path("search")), start, value);
        }
        for (int turn = 0; !isFound(offer) && turn < MOST_LIST_PAGES; turn++) {
            if (!access.ask(control, "turnList", turn == 0).asBoolean(false)) {
                break;
            }
            JsonNode further = offer(value);
            offer = isFound(further) ? further : offer;
        }
        JsonNode option = onlyOption(offer, value);
        String label = option.path("label").asString();
        if (!(option.path("selected").asBoolean(false) && before.inPieces(label))) {
            access.retrying(() -> {
                // The list may have been drawn anew meanwhile.
                JsonNode now =
                        offer(value).path("matches").valueStream().findFirst().orElse(option);
                return new PagePointer(access).click(target, element(now.path("id")));
            });
        } else {
            standing.add(label);
            restore();
        }
        chosen.add(label);
        return awaitShown(List.of(label)).isPresent();
    }

    private JsonNode onlyOption(JsonNode offer, String value) {
        JsonNode matches = offer.path("matches");
        String wanted = access.mask().quote(value, 100);
        if (offer.path("labels").isEmpty() && !facts.path("declared").asBoolean(false)) {
            throw target.unfit("is a text field that offered no options" + giveUp(), "use browse_type for it");
        } else if (matches.isEmpty()) {
            boolean takesText = facts.path("editable").asBoolean(false) && keepsText();
            List<String> labels =
                    offer.path("labels").valueStream().map(JsonNode::asString).toList();
            String next = labels.isEmpty()
                    ? "click it and see its options with browse_snapshot"
                    : "it offered " + quoted(labels);
            throw new Failure(Code.ELEMENT_NOT_FOUND, target + " has no option " + wanted + giveUp(), next)
                    .with(TAKES_TEXT, takesText);
        }
        List<String> labels = matches.valueStream()
                .map(match -> match.path("label").asString())
                .distinct()
                .toList();
        if (labels.size() > 1) {
            throw new Failure(
                    Code.AMBIGUOUS_TARGET,
                    wanted + " fits several options of " + target + ": " + quoted(labels) + giveUp(),
                    "give the whole label of one");
        } else if (matches.path(0).path("disabled").asBoolean(false)) {
            throw new Failure(Code.NOT_ACTIONABLE, target + " has that option disabled" + giveUp(), "choose another");
        }
        return matches.path(0);
    }

    private boolean keepsText() {
        var _ = control.document().ask(access.deadline(), "leaveField", null, false);
        return awaitShownAs(Duration.ofMillis(250), now -> !now.text.equals(searched))
                .filter(now -> now.text.equals(searched))
                .isPresent();
    }

    /** Undoes the search, and words what is left changed. */
    private String giveUp() {
        restore();
        close();
        Shown now = Shown.of(access.ask(control, "choiceShown"));
        return now.equals(before) || !chosen.isEmpty() ? "" : ", and after the search it " + showing(now);
    }

    private void restore() {
        if (facts.path("editable").asBoolean(false)
                && !Shown.of(access.ask(control, "choiceShown")).text.equals(before.text)) {
            try (var keyboard = new FieldKeyboard(access, target, control, Selection.ALL, false)) {
                keyboard.write(before.text, TypingMode.INSERT);
            }
        }
    }

    private void open() {
        access.retrying(() -> new PagePointer(access).click(target, element(facts.path("surface"))));
    }

    /** Escape is pressed only while the list is open, since it would otherwise close a dialog around the control. */
    private void close() {
        if (facts.path("list").asBoolean(false) || access.interrupted()) {
            return;
        }
        var fields = new PageFields(access);
        if (facts.path("editable").asBoolean(false)) {
            var _ = access.askDocument(control.document(), "leaveField", null, false);
        }
        boolean open = FieldKeyboard.awaiting(
                        access,
                        Duration.ofMillis(300),
                        () -> fields.askUnlessGone(control, "isExpanded"),
                        now -> !now.asBoolean())
                .filter(JsonNode::asBoolean)
                .isPresent();
        if (open && !facts.path("editable").asBoolean(false)) {
            access.deliver(PageInput.tap(NamedKey.ESCAPE), control.document());
        }
        var _ = access.askDocument(control.document(), "animationsEnded");
    }

    private JsonNode search(PageElement field, String text, String value) {
        try (var keyboard = access.retrying(() -> new FieldKeyboard(access, target, field, Selection.ALL, false))) {
            searched = text;
            keyboard.write(text, TypingMode.KEYS);
        }
        return awaitOffer(value, false);
    }

    /** Waits until the option is there, or the list has stopped changing and the page has stopped asking its server. */
    private JsonNode awaitOffer(String value, boolean untilSearchable) {
        Deadline limit = access.deadline()
                .within(access.patient() ? access.deadline().remaining().dividedBy(3) : FOR_OPTIONS);
        Deadline calm = limit.within(CALM);
        JsonNode offer = offer(value);
        while (!(isFound(offer) && offer.path("exact").asBoolean(false)) && !calm.expired()) {
            if (untilSearchable && offer.hasNonNull("search")) {
                break;
            }
            limit.idle(Duration.ofMillis(25));
            JsonNode next = offer(value);
            boolean working =
                    next.path("loading").asBoolean(false) || access.page().isFetching();
            if (working || !next.path("labels").equals(offer.path("labels"))) {
                calm = limit.within(CALM);
            }
            offer = next;
        }
        return offer;
    }

    private JsonNode offer(String value) {
        return access.ask(control, "offered", value);
    }

    private static boolean isFound(JsonNode offer) {
        return !offer.path("matches").isEmpty();
    }

    private Optional<Shown> awaitShown(List<String> labels) {
        return awaitShownAs(FOR_CHOICE, now -> showsAll(now, labels));
    }

    private boolean showsAll(Shown now, List<String> labels) {
        return labels.stream()
                .allMatch(label -> standing.contains(label) ? now.inPieces(label) : now.has(label, before));
    }

    private Optional<Shown> awaitShownAs(Duration most, Predicate<Shown> wanted) {
        Supplier<Optional<Shown>> look = () ->
                new PageFields(access).askUnlessGone(control, "choiceShown").map(Shown::of);
        return FieldKeyboard.awaiting(access, most, look, wanted);
    }

    private PageElement element(JsonNode id) {
        return new PageElement(control.document(), id.asInt(), control.frame());
    }

    private String showing(Shown now) {
        List<String> all = new ArrayList<>(now.pieces);
        if (!now.text.isEmpty()) {
            all.add(now.text);
        }
        return all.isEmpty() ? "is empty" : "shows " + quoted(all);
    }

    private String quoted(List<String> texts) {
        return texts.stream()
                .limit(20)
                .map(text -> access.mask().quote(text, 60))
                .collect(Collectors.joining(", "));
    }
}
