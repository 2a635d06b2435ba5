package dev.deskhand.browser.page;

import static dev.deskhand.browser.page.TypingMode.INSERT;
import static dev.deskhand.browser.page.TypingMode.KEYS;
import static dev.deskhand.browser.page.TypingMode.PASTE;

import dev.deskhand.browser.page.FieldKeyboard.Selection;
import dev.deskhand.browser.page.FieldOutcome.Verdict;
import dev.deskhand.browser.page.PageTyping.Job;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Types into code editors, rich text editors and terminals, which keep a document of their own. */
record EditorTyping(PageAccess access) {
    /** A terminal is sent a longer text as a paste. */
    private static final int MOST_KEYS = 2000;

    private static final Duration FOR_DOCUMENT = Duration.ofSeconds(1);
    private static final FieldOutcome UNSEEN =
            FieldOutcome.doubtful(Verdict.UNSEEN, "The page does not show it as text, so it was not read back.");

    /** A paste is the one input that such an editor neither indents nor completes, and a copy gives all that it holds. */
    FieldOutcome code(Job job) {
        try (FieldKeyboard keyboard = access.retrying(() -> job.focus(access, job.field(), Selection.KEPT))) {
            int drawnBefore = job.clear() ? 0 : timesDrawn(keyboard, job);
            if (job.clear()) {
                keyboard.selectAll();
            } else {
                keyboard.toEndOfDocument();
            }
            if (job.clear() || !job.text().isEmpty()) {
                keyboard.write(job.text(), job.modesOr(PASTE).getFirst());
            }
            return readBack(keyboard, job, drawnBefore);
        }
    }

    /** Pastes into an empty text area, in case it stands for an editor. Empty if the page has no use for a paste. */
    Optional<FieldOutcome> appendIfEditor(FieldKeyboard keyboard, Job job) {
        int drawnBefore = timesDrawn(keyboard, job);
        return keyboard.paste(job.text()) ? Optional.of(readBack(keyboard, job, drawnBefore)) : Optional.empty();
    }

    private FieldOutcome readBack(FieldKeyboard keyboard, Job job, int drawnBefore) {
        Predicate<JsonNode> shown =
                near -> job.clear() ? isWhole(near) && !job.text().isEmpty() : times(near) > drawnBefore;
        if (drawn(keyboard, job).filter(shown).isPresent()) {
            return FieldOutcome.held(FieldCheck.of(
                    job.target(),
                    job.field(),
                    (again, field) -> shown.test(again.ask(field, "drawnNear", job.text()))));
        }
        // With nothing selected, editors copy the line of the caret.
        Predicate<String> right = held -> job.clear()
                ? held.equals(job.text()) || (job.text().isEmpty() && held.equals("\n"))
                : held.endsWith(job.text());
        Optional<JsonNode> copy = FieldKeyboard.awaiting(
                access, FOR_DOCUMENT, () -> copyAll(keyboard), held -> held.isNull() || right.test(textOf(held)));
        if (copy.isEmpty()) {
            return FieldOutcome.UNREAD;
        } else if (copy.get().isNull()) {
            return byDrawing(keyboard, job);
        } else if (!right.test(textOf(copy.get()))) {
            throw differs(job, textOf(copy.get()));
        }
        return FieldOutcome.held(
                FieldCheck.of(job.target(), job.field(), (again, field) -> stillHolds(again, job, field, right)));
    }

    private static boolean stillHolds(PageAccess access, Job job, PageElement field, Predicate<String> right) {
        JsonNode focused = field.document().ask(access.deadline(), "focusedNumber");
        try (FieldKeyboard keyboard = job.focus(access, field, Selection.KEPT)) {
            return copyAll(keyboard).map(EditorTyping::textOf).filter(right).isPresent();
        } finally {
            var _ = access.askDocument(field.document(), "focus", focused);
        }
    }

    private static Optional<JsonNode> copyAll(FieldKeyboard keyboard) {
        keyboard.selectAll();
        Optional<JsonNode> copy = keyboard.askDocument("copiedText");
        keyboard.tap(NamedKey.RIGHT);
        return copy;
    }

    private static String textOf(JsonNode copy) {
        return copy.asString("").replace("\r\n", "\n");
    }

    /** For an editor that offers no copy. */
    private FieldOutcome byDrawing(FieldKeyboard keyboard, Job job) {
        Predicate<JsonNode> right = near -> isWhole(near) || job.text().isEmpty();
        return FieldKeyboard.awaiting(access, Duration.ofMillis(300), () -> drawn(keyboard, job), right)
                .map(near -> right.test(near) ? FieldOutcome.held(FieldCheck.NONE) : UNSEEN)
                .orElse(FieldOutcome.UNREAD);
    }

    private static Failure differs(Job job, String held) {
        String where = job.clear()
                ? " differ from it at line " + Texts.lineAt(job.text(), FieldTexts.commonStart(job.text(), held))
                : " do not end with it";
        return new Failure(
                Code.NOT_ACTIONABLE,
                job + " was given the text, but its " + Texts.count(Texts.length(held), "character") + where
                        + "; it may be read-only, or format what it gets",
                "see what it holds with browse_snapshot, or try another mode");
    }

    /** Nothing is cleared, since a terminal has no document that keys could replace. */
    FieldOutcome terminal(Job job) {
        try (FieldKeyboard keyboard = access.retrying(() -> job.focus(access, job.field(), Selection.KEPT))) {
            if (job.text().isEmpty()) {
                return FieldOutcome.held(FieldCheck.NONE);
            }
            String lastLine = FieldTexts.linesOf(job.text()).stream().reduce("", (_, later) -> later);
            int before =
                    keyboard.ask("drawnNear", lastLine).map(EditorTyping::times).orElse(0);
            switch (job.modesOr(job.text().length() > MOST_KEYS ? PASTE : KEYS).getFirst()) {
                case KEYS -> keyboard.keys(job.text(), true);
                case INSERT -> keyboard.write(job.text(), INSERT);
                // A terminal takes a paste without saying so.
                case PASTE -> keyboard.paste(job.text());
            }
            Predicate<JsonNode> echoed = near -> times(near) > before;
            return FieldKeyboard.awaiting(
                            access,
                            FOR_DOCUMENT,
                            () -> keyboard.ask("drawnNear", lastLine),
                            echoed.or(near -> !near.path("drawsText").asBoolean(false)))
                    .map(near -> echoed.test(near) ? FieldOutcome.held(FieldCheck.NONE) : UNSEEN)
                    .orElse(FieldOutcome.UNREAD);
        }
    }

    FieldOutcome rich(Job job) {
        if (job.facts().path("words").asBoolean(false) && job.clear()) {
            return inPlaceOfWords(job);
        }
        BiPredicate<String, String> agree = job.facts().path("indented").asBoolean(false)
                ? FieldTexts::agreeByIndentedLines
                : FieldTexts::agreeByLines;
        String wanted = job.clear() ? job.text() : job.before().replaceFirst("\n+$", "") + job.text();
        // The caret may stand in an empty last paragraph.
        Predicate<String> right =
                held -> agree.test(wanted, held) || (!job.clear() && agree.test(job.before() + job.text(), held));
        boolean whole = job.facts().path("whole").asBoolean(false);
        List<TypingMode> modes = job.text().contains("\n") ? job.modesOr(PASTE, INSERT) : job.modesOr(INSERT, PASTE);
        Optional<String> held = Optional.empty();
        for (TypingMode mode : modes) {
            Selection selection = whole ? Selection.KEPT : job.clear() ? Selection.ALL : Selection.END;
            try (FieldKeyboard keyboard = access.retrying(() -> job.focus(access, job.field(), selection))) {
                if (whole && job.clear()) {
                    keyboard.selectAll();
                } else if (whole) {
                    keyboard.toEndOfDocument();
                }
                // Backspace in an empty block would remove the block.
                if (!job.text().isEmpty() || (job.clear() && !job.before().isBlank())) {
                    keyboard.write(job.text(), mode);
                }
                held = keyboard.content(right);
            }
            if (held.filter(now -> !right.test(now) && (job.clear() || now.equals(job.before())))
                    .isEmpty()) {
                break;
            }
        }
        return PageTyping.judge(job, held.filter(right).orElse(wanted), held, agree);
    }

    private FieldOutcome inPlaceOfWords(Job job) {
        String words = PageWords.namedBy(job.target());
        new PageWords(access).select(job.target(), job.field(), words);
        String wanted =
                access.ask(job.field(), "contentWithSelectionAs", job.text()).asString("");
        try (FieldKeyboard keyboard = job.focus(access, job.field(), Selection.KEPT)) {
            keyboard.write(job.text(), job.modesOr(INSERT).getFirst());
            Optional<String> held = keyboard.content(now -> FieldTexts.agreeByLines(wanted, now));
            return PageTyping.judge(job, wanted, held, FieldTexts::agreeByLines).remarking("It replaced those words.");
        }
    }

    private static Optional<JsonNode> drawn(FieldKeyboard keyboard, Job job) {
        return keyboard.ask("drawnNear", job.text());
    }

    private static int timesDrawn(FieldKeyboard keyboard, Job job) {
        return drawn(keyboard, job).map(EditorTyping::times).orElse(0);
    }

    private static boolean isWhole(JsonNode near) {
        return near.path("whole").asBoolean(false);
    }

    private static int times(JsonNode near) {
        return near.path("times").asInt(0);
    }
}
