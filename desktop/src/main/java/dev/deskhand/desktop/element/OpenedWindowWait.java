package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.ui.tree.Element;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Notices the window that an action opens. It must be made before the action. */
public final class OpenedWindowWait {
    /** For a dialog that is to be expected; a plug-in's may have to start a process first. */
    private static final Duration PROMISED = Duration.ofSeconds(6);

    private static final Duration POLL = Duration.ofMillis(100);

    private final ElementReader reader;
    private final Deadline deadline;
    private final List<Window> before;

    public OpenedWindowWait(ElementReader reader, Deadline deadline) {
        this.reader = reader;
        this.deadline = deadline;
        before = windows();
    }

    /** The one that has opened by now, the one with the focus if there are several. */
    Optional<Window> now() {
        return windows().stream()
                .filter(window ->
                        window.visible() && before.stream().noneMatch(old -> old.id() == window.id() && old.visible()))
                .min(Comparator.comparing(window -> !window.focused()));
    }

    /** The one that a chosen menu item opens. */
    public Optional<Window> after(Element item, ElementScope program) {
        if (now().isEmpty()) {
            new SettleWait(reader.desktop(), deadline).await(POLL, deadline);
            // A program answers only when it has done building the dialog.
            var _ = Failure.tolerating(() -> reader.read(TreeQuery.of(program).limitedTo(1, 1), half()));
        }
        Deadline patience = half().within(MenuEntries.promisesDialog(item) ? PROMISED : Duration.ZERO);
        while (true) {
            CompletableFuture<?> change = reader.desktop().windows().nextChange(deadline);
            Optional<Window> opened = now();
            if (opened.filter(Window::focused).isPresent() || patience.expired()) {
                return opened;
            }
            patience = opened.isPresent() ? patience.within(POLL.multipliedBy(5)) : patience;
            var _ = patience.within(POLL).completes(change);
        }
    }

    private Deadline half() {
        return deadline.within(deadline.remaining().dividedBy(2));
    }

    private List<Window> windows() {
        return Failure.tolerating(
                        Set.of(Code.NOT_SUPPORTED),
                        () -> reader.desktop().windows().list(deadline).windows())
                .orElse(List.of());
    }
}
