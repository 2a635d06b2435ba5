package dev.deskhand.desktop.run;

import dev.deskhand.desktop.judge.Operation;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.Role;
import dev.deskhand.ui.tree.State;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The rows that a judge may choose from. They go by role and state, since asking each element costs a round trip. */
final class Candidates {
    private static final int MOST = 250;

    private static final Set<Role> PRESSED = EnumSet.of(
            Role.BUTTON,
            Role.CHECK_BOX,
            Role.RADIO_BUTTON,
            Role.SWITCH,
            Role.LINK,
            Role.MENU_ITEM,
            Role.TAB,
            Role.COMBO_BOX);

    private Candidates() {}

    /** By their refs, in document order. Where there are too many, those on screen are kept first. */
    static Map<String, Sheet.Row> of(Operation operation, Sheet sheet) {
        Optional<String> modal = sheet.tree().root().flattened().stream()
                .filter(element -> element.is(State.MODAL) && element.is(State.VISIBLE))
                .map(Element::id)
                .reduce((_, later) -> later);
        List<Sheet.Row> fitting = sheet.rows().stream()
                .filter(row -> row.element().is(State.ENABLED))
                .filter(row -> operation == Operation.TYPE_TEXT ? takesText(row.element()) : takesPress(row.element()))
                .filter(row -> row.ancestors().stream().noneMatch(above -> above.role() == Role.MENU_BAR))
                .filter(row -> modal.isEmpty()
                        || row.ancestors().stream().anyMatch(above -> above.id().equals(modal.get())))
                .toList();
        Set<String> kept = fitting.stream()
                .sorted(Comparator.comparing(row -> !row.element().is(State.VISIBLE)))
                .limit(MOST)
                .map(Sheet.Row::ref)
                .collect(Collectors.toSet());
        var byRef = new LinkedHashMap<String, Sheet.Row>();
        fitting.stream().filter(row -> kept.contains(row.ref())).forEach(row -> byRef.put(row.ref(), row));
        return byRef;
    }

    private static boolean takesText(Element element) {
        return element.role().isTextInput() && element.is(State.EDITABLE);
    }

    private static boolean takesPress(Element element) {
        Role role = element.role();
        if (role.isTextInput() || role.isRange() || role.isWindow()) {
            return false;
        }
        return PRESSED.contains(role)
                || element.is(State.CHECKABLE)
                || element.is(State.EXPANDABLE)
                || element.is(State.SELECTABLE)
                || (element.is(State.FOCUSABLE)
                        && role != Role.STATIC_TEXT
                        && element.children().isEmpty()
                        && !element.name().isEmpty());
    }
}
