package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.engine.PageScripts;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The keyboard while one field has the focus. Until it is closed, keys that would land on anything else are swallowed. */
final class FieldKeyboard implements AutoCloseable {
    /** What is selected when typing begins. */
    enum Selection {
        ALL,
        END,
        KEPT
    }

    private static final boolean MAC = System.getProperty("os.name", "").startsWith("Mac");
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(20);

    private final PageAccess access;
    private final PageElement field;
    private final String report;

    FieldKeyboard(PageAccess access, PageTarget target, PageElement field, Selection selection, boolean secret) {
        this.access = access;
        this.field = field;
        String wanted = selection == Selection.ALL ? "all" : selection == Selection.END ? "end" : "kept";
        JsonNode begun = access.unobstructed(access.ask(field, "beginTyping", wanted, secret), target);
        report = begun.path("report").asString();
        if (begun.has("needsEndKey")) {
            tap(NamedKey.END);
        }
    }

    /** Whether the page looks at the keys that are pressed here; true where that cannot be told. */
    boolean heedsKeys() {
        field.document().runInPage(PageScripts.KEY_PROBE + "('" + report + "')", access.deadline());
        return seen("heedsKeys");
    }

    /** Whether the page has moved the focus away under the keys. */
    boolean strayed() {
        return seen("strayed");
    }

    /** Presses the keys for "select all", and tells whether the page made that selection itself. */
    boolean selectAll() {
        access.deliver(
                PageInput.holding(List.of(MAC ? NamedKey.META : NamedKey.CTRL), PageInput.tap(new Key.Symbol('a'))),
                field.document());
        return seen("ownSelection");
    }

    void toEndOfDocument() {
        access.deliver(
                MAC
                        ? PageInput.holding(List.of(NamedKey.META), PageInput.tap(NamedKey.DOWN))
                        : PageInput.holding(List.of(NamedKey.CTRL), PageInput.tap(NamedKey.END)),
                field.document());
    }

    void tap(Key key) {
        if (!access.interrupted()) {
            access.deliver(PageInput.tap(key), field.document());
        }
    }

    /** Puts the text in place of the selection. An empty one deletes it. */
    void write(String text, TypingMode mode) {
        if (text.isEmpty()) {
            tap(NamedKey.BACKSPACE);
        } else if (mode == TypingMode.KEYS) {
            keys(text, false);
        } else if (mode == TypingMode.INSERT || !paste(text)) {
            // Pages that filter a list when a key comes up never ask which key that was.
            access.deliver(List.of(new PageInput.Insert(text), new PageInput.KeyUp(NamedKey.SHIFT)), field.document());
        }
    }

    /** @param tabIsKey whether a tab is pressed, which anywhere but in a terminal would move the focus */
    void keys(String text, boolean tabIsKey) {
        var strokes = new ArrayList<PageInput>();
        text.codePoints()
                .forEach(character -> strokes.addAll(
                        switch (character) {
                            case '\n', '\r' -> PageInput.tap(NamedKey.ENTER);
                            case ' ' -> PageInput.tap(NamedKey.SPACE);
                            case '\t' -> tabIsKey ? PageInput.tap(NamedKey.TAB) : List.of(new PageInput.Insert("\t"));
                            default ->
                                Character.isISOControl(character) || !Character.isBmpCodePoint(character)
                                        ? List.of(new PageInput.Insert(Character.toString(character)))
                                        : PageInput.tap(new Key.Symbol(character));
                        }));
        access.deliver(strokes, field.document());
    }

    /** Tells whether the page took the paste itself, or has moved on. */
    boolean paste(String text) {
        Optional<JsonNode> taken = access.sent().send(() -> askDocument("paste", text), _ -> true);
        if (!access.interrupted()) {
            access.deliver(List.of(), field.document());
        }
        return taken.map(JsonNode::asBoolean).orElse(true);
    }

    /** The field's text once it is as wanted, or when the page has had a moment to make it so. */
    Optional<String> content(Predicate<String> wanted) {
        return awaiting(access, Duration.ofMillis(150), () -> ask("contentOf").map(JsonNode::asString), wanted);
    }

    /** Empty if the page has moved on. */
    Optional<JsonNode> ask(String request, Object... values) {
        return access.interrupted() ? Optional.empty() : new PageFields(access).askUnlessGone(field, request, values);
    }

    Optional<JsonNode> askDocument(String request, @Nullable Object... values) {
        return access.askDocument(field.document(), request, values);
    }

    /** Looks until the answer is as wanted or the time is over, and gives the last; empty once the page has moved on. */
    static <T> Optional<T> awaiting(PageAccess access, Duration most, Supplier<Optional<T>> look, Predicate<T> wanted) {
        Deadline limit = access.deadline().within(most);
        while (true) {
            boolean last = limit.expired();
            Optional<T> seen = access.interrupted() ? Optional.empty() : look.get();
            if (last || seen.isEmpty() || wanted.test(seen.get())) {
                return seen;
            }
            limit.idle(BETWEEN_LOOKS);
        }
    }

    private boolean seen(String what) {
        return askDocument("typingSeen").orElse(Json.object()).path(what).asBoolean(false);
    }

    @Override
    public void close() {
        var _ = Failure.tolerating(() -> askDocument("endTyping"));
    }
}
