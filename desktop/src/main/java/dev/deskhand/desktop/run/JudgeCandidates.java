package dev.deskhand.desktop.run;

import dev.deskhand.desktop.judge.JudgeOperation;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The rows that a judge may choose from. They go by role and state, since asking each element costs a round trip. */
final class JudgeCandidates {
    private static final int MOST = 250;

    private JudgeCandidates() {}

    /** By their refs, in document order. Where there are too many, those on screen are kept first. */
    static Map<String, TreeListing.Row> of(JudgeOperation operation, TreeListing listing) {
        Optional<String> modal = listing.tree().root().stream()
                .filter(element -> element.is(ElementState.MODAL) && element.is(ElementState.VISIBLE))
                .map(Element::id)
                .reduce((_, later) -> later);
        List<TreeListing.Row> fitting = listing.rows().stream()
                .filter(row -> row.element().is(ElementState.ENABLED))
                .filter(row ->
                        operation == JudgeOperation.TYPE_TEXT ? takesText(row.element()) : takesPress(row.element()))
                .filter(row -> !row.entry().isInMenuBar())
                .filter(row -> modal.isEmpty()
                        || row.entry().ancestors().stream()
                                .anyMatch(above -> above.id().equals(modal.get())))
                .toList();
        Set<String> kept = fitting.stream()
                .sorted(Comparator.comparing(row -> !row.element().is(ElementState.VISIBLE)))
                .limit(MOST)
                .map(TreeListing.Row::ref)
                .collect(Collectors.toSet());
        var byRef = new LinkedHashMap<String, TreeListing.Row>();
        fitting.stream().filter(row -> kept.contains(row.ref())).forEach(row -> byRef.put(row.ref(), row));
        return byRef;
    }

    private static boolean takesText(Element element) {
        return element.role().isTextInput() && element.is(ElementState.EDITABLE);
    }

    private static boolean takesPress(Element element) {
        ElementRole role = element.role();
        if (role.isTextInput() || role.isRange() || role.isWindow()) {
            return false;
        }
        return role.isPressed()
                || role == ElementRole.COMBO_BOX
                || element.is(ElementState.CHECKABLE)
                || element.is(ElementState.EXPANDABLE)
                || element.is(ElementState.SELECTABLE)
                || (element.is(ElementState.FOCUSABLE)
                        && role != ElementRole.STATIC_TEXT
                        && element.children().isEmpty()
                        && !element.name().isEmpty());
    }
}
