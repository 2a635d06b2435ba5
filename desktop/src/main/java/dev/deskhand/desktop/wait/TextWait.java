package dev.deskhand.desktop.wait;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.content.ScreenText;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.ScopeArguments;
import dev.deskhand.desktop.element.UnexposedParts;
import dev.deskhand.desktop.screenshot.CaptureTarget;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.reading.TextSearch;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Waits for some words to show, or to go: in a program's elements, or else in its pixels. */
public final class TextWait {
    private static final Set<Code> NO_ELEMENTS =
            Set.of(Code.NO_TREE, Code.NO_SUCH_APP, Code.NOT_SUPPORTED, Code.TIMEOUT);
    private static final Set<Code> SCOPE_GONE = Set.of(Code.NO_SUCH_WINDOW, Code.STALE_REF);
    private static final Duration LOOK_AGAIN = Duration.ofMillis(250);
    private static final Duration LEAST_PAUSE = Duration.ofMillis(30);

    /** Recognising is costly, so a program whose elements seem complete gets this long to say it through them. */
    private static final Duration ELEMENTS_ONLY = Duration.ofSeconds(2);

    private final DesktopSession session;
    private final ElementReader reader;
    private final ScreenText screenText;
    private final ScopeArguments within;
    private final Deadline patience;
    private final Deadline deadline;
    private final Deadline elementsOnly = Deadline.after(ELEMENTS_ONLY);
    private ScreenText.@Nullable Seen seen;
    private CompletableFuture<?> drawnSinceSeen = CompletableFuture.completedFuture(true);

    /**
     * One look.
     *
     * @param found nothing if the words were not seen
     * @param gaps what it could not see
     * @param certain whether not seeing the words shows that they are not there
     */
    private record Look(Optional<Result> found, List<Omission> gaps, boolean certain) {}

    public TextWait(
            DesktopSession session,
            ElementReader reader,
            ScreenText screenText,
            ScopeArguments within,
            Deadline patience,
            Deadline deadline) {
        this.session = session;
        this.reader = reader;
        this.screenText = screenText;
        this.within = within;
        this.patience = patience;
        this.deadline = deadline;
    }

    /** {@code window} gives the window whose pixels are read, if there is one. */
    public Result await(String words, boolean gone, Supplier<Optional<Window>> window) {
        while (true) {
            CompletableFuture<?> change = nextDrawing().orElseGet(CompletableFuture::new);
            boolean last = patience.expired();
            Look look = Failure.tolerating(gone ? SCOPE_GONE : Set.of(), () -> look(words, gone, last, window))
                    .orElse(new Look(Optional.empty(), List.of(), true));
            if (!gone && look.found().isPresent()) {
                return look.found().get();
            } else if (gone && look.found().isEmpty() && look.certain()) {
                return Result.of("The text is not shown.").with("gone", true).omitting(look.gaps());
            } else if (last) {
                String gaps = look.gaps().stream().map(gap -> " " + gap).collect(Collectors.joining());
                throw WaitTimeouts.after(
                        patience,
                        look.found().isPresent()
                                ? "the text is still shown"
                                : (gone ? "it is not certain that the text has gone" : "the text has not been seen")
                                        + gaps);
            }
            patience.idle(LEAST_PAUSE);
            var _ = patience.within(LOOK_AGAIN).completes(change);
        }
    }

    private Look look(String words, boolean gone, boolean last, Supplier<Optional<Window>> window) {
        TreeQuery usual = within.query(false, reader.refs(), deadline);
        TreeQuery query = usual.withValues(usual.valued(), TreeQuery.WHOLE_VALUE);
        ElementTree tree = Failure.tolerating(NO_ELEMENTS, () -> reader.read(query, deadline))
                .orElse(null);
        Optional<Result> inTree = tree == null ? Optional.empty() : inElements(tree, TextSearch.patternOf(words));
        boolean complete = tree != null
                && tree.cuts().isEmpty()
                && UnexposedParts.drawnAreas(tree).isEmpty()
                && tree.root().stream()
                        .skip(1)
                        .anyMatch(element -> !element.role().isWindow());
        if (inTree.isPresent()
                || within.rootRef() != null
                || (complete && (gone || !(last || elementsOnly.expired())))) {
            return new Look(
                    inTree, List.of(), complete || (tree != null && tree.cuts().isEmpty()));
        }
        Optional<Window> target = window.get();
        if (target.isEmpty() && !(query.scope() instanceof ElementScope.Foreground)) {
            return new Look(Optional.empty(), List.of(), true);
        }
        try {
            ScreenText.Seen now = recognise(target);
            Optional<Result> found = Optional.of(Result.of("The text is shown, as recognised from pixels.")
                            .with("recognised", true))
                    .filter(_ -> now.text().contains(words));
            var gaps = new ArrayList<>(now.omissions());
            gaps.add(Omission.unread("pixels were searched, where characters may be misread", ""));
            return new Look(found, gaps, now.omissions().isEmpty());
        } catch (Failure failure) {
            deadline.checkCancelled();
            if (tree == null && failure.code() == Code.NOT_SUPPORTED && (last || elementsOnly.expired())) {
                throw failure;
            }
            return new Look(Optional.empty(), List.of(Omission.unread(failure.reason(), failure.nextStep())), false);
        }
    }

    private Optional<Result> inElements(ElementTree tree, Pattern sought) {
        Predicate<@Nullable String> holds =
                text -> text != null && sought.matcher(text).find();
        return tree.root().stream()
                .filter(element -> element.role() != ElementRole.APPLICATION)
                .filter(element -> holds.test(element.name()) || holds.test(element.value()))
                .reduce((_, inner) -> inner)
                .map(element -> Result.of(
                                "The text is shown in " + reader.refs().label(element) + ".")
                        .with("ref", reader.refs().of(element)))
                // It may run across several elements, as a sentence with a link does.
                .or(() -> Optional.of(Result.of("The text is shown."))
                        .filter(_ -> holds.test(ElementText.of(tree.root()).text())));
    }

    private ScreenText.Seen recognise(Optional<Window> window) {
        if (seen == null || drawnSinceSeen.isDone()) {
            seen = null;
            drawnSinceSeen = nextDrawing().orElseGet(() -> CompletableFuture.completedFuture(true));
            CaptureTarget target = window.filter(one -> one.bounds().hasArea())
                    .<CaptureTarget>map(one -> new CaptureTarget.OfWindow(one.id()))
                    .orElseGet(CaptureTarget.Main::new);
            seen = screenText.read(session, target, deadline);
        }
        return seen;
    }

    private Optional<CompletableFuture<?>> nextDrawing() {
        return session.desktop().screen().damage().map(damage -> damage.next(deadline));
    }
}
