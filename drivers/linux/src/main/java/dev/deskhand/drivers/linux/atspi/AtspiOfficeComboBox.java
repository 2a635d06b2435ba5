package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.ui.tree.ElementRole;
import java.util.function.Consumer;

/**
 * LibreOffice builds a combo box as a plain container of three: a field that shows if the box is editable, GTK's own box,
 * which has the label and is never shown, and a nameless button that opens the list.
 */
final class AtspiOfficeComboBox {
    private static final int COMBO_BOX = 11;
    private static final int FILLER = 20;
    private static final int PUSH_BUTTON = 43;
    private static final int TOGGLE_BUTTON = 62;

    private AtspiOfficeComboBox() {}

    /** Queues the questions that turn such a container into a combo box. {@code labelOf} names it after another node. */
    static void recognise(AtspiRequests requests, AtspiNode node, Consumer<AtspiAddress> labelOf) {
        if (!requests.program.isLibreOffice()) {
            return;
        } else if (!isCandidate(node)) {
            handNameDown(node);
            return;
        }
        requests.ask(
                node.address.call("Accessible", "GetChildAtIndex", "i", 1),
                child -> AtspiAddress.of(child)
                        .ifPresent(inner -> requests.ask(inner.call("GetRole"), role -> {
                            if (role.number() == COMBO_BOX) {
                                merge(node, inner);
                                labelOf.accept(inner);
                            }
                        })));
    }

    private static boolean isCandidate(AtspiNode node) {
        return node.kind == FILLER && node.childCount == 3;
    }

    /** In a toolbar the name is that of an item, which wraps the box in several containers. */
    private static void handNameDown(AtspiNode item) {
        AtspiNode inner = item;
        while (inner.role() == ElementRole.GROUP && inner.childCount == 1 && inner.children.size() == 1) {
            inner = inner.children.getFirst();
        }
        if (item.offers("Action") && !item.name.isEmpty() && isCandidate(inner) && inner.name.isEmpty()) {
            inner.name = item.name;
            item.name = "";
        }
    }

    static boolean isOne(AtspiRequests requests, AtspiNode node) {
        recognise(requests, node, _ -> {});
        requests.require();
        return node.kind == COMBO_BOX;
    }

    private static void merge(AtspiNode box, AtspiAddress inner) {
        box.kind = COMBO_BOX;
        // A part that is no deeper than the box is the one that the read is about.
        box.children.removeIf(
                part -> part.depth > box.depth && (part.address.equals(inner) || (!part.shown && box.shown)));
        boolean editable = box.children.stream().anyMatch(part -> part.kind != TOGGLE_BUTTON);
        box.children.removeIf(part -> part.kind == TOGGLE_BUTTON && !editable && part.depth > box.depth);
        box.children.stream().filter(part -> part.kind == TOGGLE_BUTTON).forEach(part -> part.kind = PUSH_BUTTON);
    }
}
