package dev.deskhand.desktop.element;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The windows of a program that its user can work in now.
 *
 * @param tree with the active window first, and without those that a modal dialog blocks
 */
public record FrontWindows(ElementTree tree, List<Element> blocked) {
    private static final int NAME_CHARS = 60;

    public static FrontWindows of(ElementTree tree) {
        Element root = tree.root();
        if (root.role() != ElementRole.APPLICATION) {
            return new FrontWindows(tree, List.of());
        }
        List<Element> windows = root.children().stream()
                .sorted(Comparator.comparing(window -> !window.is(ElementState.ACTIVE)))
                .toList();
        Optional<Element> modal = modalAmong(root.children());
        Map<Boolean, List<Element>> byBlocked = windows.stream()
                .collect(Collectors.partitioningBy(window ->
                        modal.isPresent() && !window.id().equals(modal.get().id()) && !isPopUp(window)));
        return new FrontWindows(
                tree.withRoot(root.withChildren(requireNonNull(byBlocked.get(false)))),
                requireNonNull(byBlocked.get(true)));
    }

    public Optional<Omission> omission() {
        String names = blocked.stream()
                .map(window -> Texts.quote(window.name(), NAME_CHARS))
                .collect(Collectors.joining(", "));
        return blocked.isEmpty()
                ? Optional.empty()
                : Optional.of(Omission.leftOut(names + ", behind the modal dialog", "window_id shows a window anyway"));
    }

    /** A dialog may block only its own document, so none counts while another window is the active one. */
    private static Optional<Element> modalAmong(List<Element> windows) {
        List<Element> open = windows.stream()
                .filter(window -> window.is(ElementState.VISIBLE) && !isPopUp(window))
                .toList();
        return open.stream()
                .filter(window -> window.is(ElementState.ACTIVE))
                .reduce((_, later) -> later)
                .or(() -> open.stream()
                        .filter(window -> window.is(ElementState.MODAL))
                        .reduce((_, later) -> later))
                .filter(window -> window.is(ElementState.MODAL));
    }

    /** A menu, or the list of a combo box. */
    private static boolean isPopUp(Element top) {
        return !top.role().isWindow()
                || (top.role() == ElementRole.WINDOW && top.name().isEmpty());
    }
}
